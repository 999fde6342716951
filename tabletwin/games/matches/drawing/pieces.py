"""Each component of the table, as its template draws it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tabletwin.games.engine.events import Event
from tabletwin.games.engine.offers import Unseen
from tabletwin.games.engine.table import family_label, item_label
from tabletwin.games.engine.views import CardView, SpotView
from tabletwin.games.language import flow
from tabletwin.games.language.model import Board, Card, Counter, Dice, Marker, Model, Pile, Sheet
from tabletwin.games.matches.drawing import boards
from tabletwin.games.matches.drawing.controls import Controls, is_stack
from tabletwin.games.reading.pictures import PIPS as PIPS
from tabletwin.games.reading.pictures import RED_SUITS as RED_SUITS

Drawn = dict[str, Any]

MOST_BACKS = 5
MOST_CANDIDATES = 3


def card(face: Card | None) -> Drawn:
    suit = str(face.properties.get("suit", "")) if face else ""
    is_bare = face and not (face.text or face.rank_label)
    facts = boards.facts(face, set(face.properties) - {"sign"}) if face and is_bare else ""
    return {"face": face, "suit": suit, "is_red": suit.lower() in RED_SUITS, "facts": facts}


def piece(spot: SpotView, controls: Controls, events: Sequence[Event]) -> Drawn:
    component = spot.component
    drawn: Drawn = {"kind": component.kind, "label": component.label, "spot": spot}
    if isinstance(component, Pile):
        return drawn | _pile(component, _without_counting_cards(component, spot, events), controls)
    here = [e for e in events if e.target == (component, spot.owner)]
    if isinstance(component, Dice):
        return drawn | _dice(component, spot, controls, len(here), events)
    if isinstance(component, Board):
        return drawn | boards.board(spot, controls, here[-1].values[-1] if here else None)
    return drawn


def _without_counting_cards(pile: Pile, spot: SpotView, events: Sequence[Event]) -> SpotView:
    """A hidden hand that starts full can be worked out, but only what was shown lies face up."""
    if not (pile.is_hand and pile.cards and spot.is_hidden) or pile.seen_by == "others":
        return spot
    here = (pile, spot.owner)
    shown = {
        value
        for event in events
        if (event.target if event.kind == "moved" else event.source) == here
        for value in event.values
    }
    cards = (each if each.face in shown else CardView(each.back, None) for each in spot.value)
    return replace(spot, value=tuple(cards))


def _pile(pile: Pile, spot: SpotView, controls: Controls) -> Drawn:
    faces = [each.face for each in spot.value]
    if pile.seen_by == "others":
        cards = [
            _facing_away(each, place, spot, controls) for place, each in enumerate(spot.value, 1)
        ]
        return {"cards": cards, "faces_away": True}
    if is_stack(pile):
        shown = faces[-1:]
    else:
        known = sorted(filter(None, faces), key=lambda f: f.index if pile.is_hand else 0)
        shown = [*known, *[None] * min(len(faces) - len(known), MOST_BACKS)]
    cards = [
        card(face) | {"taps": controls.on(spot, face), "can_keep": controls.can_keep(spot, face)}
        for face in shown
    ]
    count = len(faces) if is_stack(pile) or len(faces) > len(shown) else None
    return {"cards": cards, "count": count, "is_stack": is_stack(pile)}


def _facing_away(view: CardView, place: int, spot: SpotView, controls: Controls) -> Drawn:
    taps = controls.on(spot, Unseen(place)) or controls.on(spot, view.face)
    return card(view.face) | {"taps": taps, "clue": clue(view.could_be)}


def clue(kinds: Sequence[Card]) -> str:
    """What some cards have in common: their few suits or ranks, or else their few names."""
    suits, ranks = (
        list(dict.fromkeys(filter(None, values)))
        for values in ((k.properties.get("suit") for k in kinds), (k.rank_label for k in kinds))
    )
    names = [] if ranks else [kind.label for kind in kinds]
    few = (each for each in (suits, ranks, names) if 0 < len(each) <= MOST_CANDIDATES)
    return " ".join("/".join(map(str, each)) for each in few)


def ledgers(spots: Sequence[SpotView], names: Sequence[str]) -> list[Drawn]:
    """A row for each counter, flag, note or marker that is `per` a list, with a cell an item."""
    rows = defaultdict(list)
    for spot in spots:
        component, value = spot.component, spot.value
        if isinstance(component, boards.SMALL) and component.item is not None:
            if isinstance(value, bool):
                value = component.sign or "yes" if value else "–"
            elif isinstance(component, Marker) and not spot.is_hidden:
                value = "–" if value is None else names[value]
            rows[family_label(component)].append((item_label(component.item), value))
    return [{"label": label, "cells": cells} for label, cells in rows.items()]


def _dice(
    dice: Dice, spot: SpotView, controls: Controls, rolls: int, events: Sequence[Event]
) -> Drawn:
    chosen = next((e for e in reversed(events) if e.kind == "chose"), None)
    kept = [face for v in (chosen.values if chosen else ()) if isinstance(v, tuple) for face in v]
    faces = []
    for face in spot.value if rolls else [None] * (dice.count or spot.dice):
        pips = PIPS.get(face or 0, "") if dice.sides <= len(PIPS) else ""
        faces.append(
            {
                "face": face,
                "pips": [(6 + 6 * (int(pip) % 3), 6 + 6 * (int(pip) // 3)) for pip in pips],
                "is_kept": face in kept,
                "can_keep": controls.can_keep(spot, face),
            }
        )
        if face in kept:
            kept.remove(face)
    return {"dice": faces, "rolls": rolls}


def look_of_boards(model: Model) -> str:
    """A board looks like what is done on it."""
    if "drops" in model.functions_used:
        return "rack"
    return "chequered" if model.every(flow.MovePiece) else "ruled"


def tracks(table: Sequence[SpotView]) -> Iterator[Drawn]:
    """Counters that name the same track are pawns on one row of spaces."""
    pawns = defaultdict(list)
    for spot in table:
        if isinstance(spot.component, Counter) and spot.component.track:
            pawns[spot.component.track].append(spot)
    for label, spots in pawns.items():
        numbers = sorted({n for s in spots for n in range(s.least or 0, (s.most or 0) + 1)})
        spaces = [(number, [s for s in spots if s.value == number]) for number in numbers]
        yield {"label": label, "spaces": spaces}


def sheet(component: Sheet, spots: Sequence[SpotView], controls: Controls) -> Drawn:
    """All the players' sheets side by side, each bonus under the last box that counts for it."""
    rows: list[Drawn] = []
    for box in component.boxes:
        cells = [
            {
                "written": spot.value.written[box.index],
                "worth": spot.value.worth[box.index],
                "taps": controls.on(spot, box),
            }
            for spot in spots
        ]
        rows.append({"label": box.label, "cells": cells})
        rows += [
            {"label": bonus.label, "bonus": bonus, "cells": [s.value.bonuses[i] for s in spots]}
            for i, bonus in enumerate(component.bonuses)
            if box.index == max(each.index for each in bonus.boxes)
        ]
    return {
        "label": component.label,
        "rows": rows,
        "totals": ["?" if s.is_hidden else s.value.total for s in spots],
    }

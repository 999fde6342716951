"""Each component of the table, as its template draws it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tabletwin.games.engine.boards import Square
from tabletwin.games.engine.events import Event
from tabletwin.games.engine.views import SpotView
from tabletwin.games.language import flow
from tabletwin.games.language.model import Board, Card, Counter, Dice, Model, Pile, Sheet
from tabletwin.games.matches.drawing.controls import Controls, is_stack

Drawn = dict[str, Any]

RED_SUITS = {"♥", "♦", "♡", "♢", "hearts", "diamonds"}
MOST_BACKS = 5
# Where each face has its pips, on a grid of three by three.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def card(face: Card | None) -> Drawn:
    suit = str(face.properties.get("suit", "")) if face else ""
    return {"face": face, "suit": suit, "is_red": suit.lower() in RED_SUITS}


def piece(spot: SpotView, controls: Controls, events: Sequence[Event]) -> Drawn:
    component = spot.component
    drawn: Drawn = {"kind": component.kind, "label": component.label, "spot": spot}
    if isinstance(component, Pile):
        return drawn | _pile(component, spot, controls)
    here = [e for e in events if e.target == (component, spot.owner)]
    if isinstance(component, Dice):
        return drawn | _dice(component, spot, controls, len(here), events)
    if isinstance(component, Board):
        return drawn | _board(component, spot, controls, here[-1].values[-1] if here else None)
    return drawn


def _pile(pile: Pile, spot: SpotView, controls: Controls) -> Drawn:
    faces = [each.face for each in spot.value]
    if is_stack(pile):
        shown = faces[-1:]
    else:
        known = sorted(filter(None, faces), key=lambda f: f.index if pile.seen_by == "owner" else 0)
        shown = [*known, *[None] * min(len(faces) - len(known), MOST_BACKS)]
    cards = [
        card(face) | {"taps": controls.on(spot, face), "can_keep": controls.can_keep(spot, face)}
        for face in shown
    ]
    count = len(faces) if is_stack(pile) or len(faces) > len(shown) else None
    return {"cards": cards, "count": count, "is_stack": is_stack(pile)}


def _dice(
    dice: Dice, spot: SpotView, controls: Controls, rolls: int, events: Sequence[Event]
) -> Drawn:
    chosen = next((e for e in reversed(events) if e.kind == "chose"), None)
    kept = [face for v in (chosen.values if chosen else ()) if isinstance(v, tuple) for face in v]
    faces = []
    for face in spot.value if rolls else [None] * dice.count:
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


def _board(board: Board, spot: SpotView, controls: Controls, last: object) -> Drawn:
    def square(square: Square, seat: int | None, kind: str) -> Drawn:
        mark = board.marks[seat] if seat is not None and seat < len(board.marks) else ""
        return {
            "name": square.name,
            "number": None if seat is None else seat + 1,
            "kind": kind.replace("_", " "),
            "sign": board.kinds.get(kind) or mark,
            "is_dark": (square.column + square.row) % 2 == 0,
            "is_last": square is last,
            "taps": controls.on(spot, square),
        }

    columns = [[square(*each) for each in column] for column in zip(*spot.value, strict=True)]
    return {"columns": columns, "board": board, "row_numbers": range(board.rows, 0, -1)}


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
    return {"label": component.label, "rows": rows, "totals": [s.value.total for s in spots]}

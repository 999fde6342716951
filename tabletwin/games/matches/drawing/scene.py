"""The whole player for one viewer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from tabletwin.games.engine.boards import Square
from tabletwin.games.engine.events import Event
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.scope import Figure
from tabletwin.games.engine.views import SpotView, View
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Type
from tabletwin.games.language.model import (
    Board,
    Card,
    Counter,
    Flag,
    Marker,
    Model,
    Note,
    Sheet,
    Value,
)
from tabletwin.games.matches.drawing import boards, pieces, story
from tabletwin.games.matches.drawing.controls import Controls
from tabletwin.games.matches.drawing.costs import priced
from tabletwin.games.matches.drawing.picking import lay_out
from tabletwin.games.matches.drawing.pieces import Drawn
from tabletwin.games.matches.drawing.track import repetition, shapes_of, track
from tabletwin.games.matches.drawing.words import arguments, verdict, word_for
from tabletwin.games.matches.seating import Seat
from tabletwin.games.reading.clauses import Voice
from tabletwin.games.reading.components import properties_that_matter
from tabletwin.games.reading.english import listed
from tabletwin.games.reading.naming import name_of

LOGGED_EVENTS = 120
MOST_SHOWN = 8


def scene(
    match: Match,
    seats: Sequence[Seat],
    own: tuple[int, ...],
    *,
    closed: str = "",
    is_replay: bool = False,
) -> Drawn:
    model, view, events = match.game.model, match.view(own), match.events(own)
    names = [seat.name for seat in seats]
    offered = Controls() if is_replay else lay_out(view, names, closed)
    offered.bar = [priced(control, match, offered.seat) for control in offered.bar]
    places = [_place(match, view, seat, offered, events, names) for seat in seats]
    shared = [spot for spot in view.table if spot.owner is None]
    node = view.path[-1].node if view.path else None
    log_pages = story.log_pages(events, names, LOGGED_EVENTS)
    is_covert, mattering = isinstance(node, flow.Step) and node.hides_actor, _mattering(model)
    return {
        "view": view,
        "own": own,
        "roles": [about_role(role, model) for place in places for role in place["roles"]],
        "agreed": [
            (model.options[name].label, values[0].label)
            for name, values in match.game.setup.chosen.items()
            if not (model.options[name].per_player or name == "players")
        ],
        "scenario": _scenario(match, view),
        "boards": _boards(match, view, own, offered, events, names),
        "roster": list(boards.roster(view.table, mattering)),
        "controls": offered,
        "closed": closed,
        "mover": None if offered.seat is None else seats[offered.seat],
        "awaited": "everyone" if is_covert else listed([names[seat] for seat in view.waiting]),
        "step": node,
        "step_marks": shapes_of(node, model) if node else (),
        "repetition": repetition(view.path),
        "is_window": isinstance(node, flow.Window),
        "is_skill": isinstance(node, flow.Skill),
        "is_secret": isinstance(node, flow.Step) and (node.secret or node.at_once),
        "committed": [
            arguments(c.action, c.arguments, names) or c.action.label
            for c in view.committed
            if isinstance(c.action, flow.Action)
        ],
        "named": [
            (variable.label, word_for(value, variable.type, names), getattr(value, "text", ""))
            for variable, value in view.named
            if variable.type is not Type.PLAYER and name_of(variable) == variable.label
        ],
        "track": track(model, view.path),
        "far": [place for place in places if place["seat"].index not in own],
        "near": [place for place in places if place["seat"].index in own],
        "middle": _zone(shared, offered, events, names),
        "tracks": list(pieces.tracks(view.table)),
        "look_of_boards": pieces.look_of_boards(model),
        "sheets": list(_sheets(view, seats, offered)),
        "lately": story.lately(events, own, names)[-MOST_SHOWN:],
        "last_roll": story.last_roll(events, own, names),
        "log": [line for page in log_pages for line in page],
        "log_pages": log_pages,
        "verdict": view.outcome and verdict(view.outcome, model, names),
        "scores": list(zip(names, view.outcome.scores or (), strict=False)) if view.outcome else [],
    }


_mattering = lru_cache(maxsize=64)(properties_that_matter)


def about_role(role: Value, model: Model) -> Drawn:
    """The words and the numbers of a chosen hero, or of any other item of a list."""
    if not isinstance(card := role.value, Card):
        return {"label": role.label}
    return {"label": role.label, "text": card.text, "facts": boards.facts(card, _mattering(model))}


def _scenario(match: Match, view: View) -> Drawn | None:
    """The scenario of a campaign that is being played, with its author's words."""
    model = match.game.model
    for outer, inner in pairwise(crumb.node for crumb in view.path):
        if isinstance(outer, flow.Campaign) and isinstance(inner, flow.Run) and inner in outer.body:
            subflow, voice = (
                model.subflows[inner.subflow],
                Voice(model=replace(model, agreed=match.game.options)),
            )
            return {"label": subflow.label, "text": voice.own(subflow.text)}
    return None


def _boards(
    match: Match,
    view: View,
    own: tuple[int, ...],
    offered: Controls,
    events: Sequence[Event],
    names: Sequence[str],
) -> list[Drawn]:
    """All lie in the middle. The viewer's own come last, and small unless they can be tapped."""
    homes, drawn = boards.homes(match.game.layout), []
    spots = [spot for spot in view.table if isinstance(spot.component, Board)]
    for spot in sorted(spots, key=lambda spot: spot.owner in own):
        here = (e for e in reversed(events) if e.target == (spot.component, spot.owner))
        last = next((event.values[-1] for event in here), None)
        board = boards.board(spot, offered, last, view.table, homes)
        label = spot.component.label
        if spot.owner is not None:
            board["caption"] = label = f"{names[spot.owner]}’s {label}"
        is_aside = spot.owner in own and len(own) < match.game.seats and not board["has_taps"]
        drawn.append({"kind": "board", "label": label, "is_aside": is_aside, **board})
    return boards.in_use(drawn, match.game.model)


def _zone(
    spots: Sequence[SpotView], offered: Controls, events: Sequence[Event], names: Sequence[str]
) -> Drawn:
    spots = [spot for spot in spots if spot.component.shown and not boards.is_on_a_board(spot)]
    single = [spot for spot in spots if spot.component.item is None]
    return {
        "counters": [
            s for s in single if isinstance(s.component, Counter | Note) and s.value != ""
        ],
        "flags": [s.component.label for s in single if isinstance(s.component, Flag) and s.value],
        "ledgers": pieces.ledgers(spots, names),
        "pieces": [
            pieces.piece(spot, offered, events)
            for spot in spots
            if not isinstance(spot.component, (*boards.SMALL, Sheet, Board))
            and (spot.value or not isinstance(spot.component.item, Square | Figure))
        ],
    }


def _place(
    match: Match,
    view: View,
    seat: Seat,
    offered: Controls,
    events: Sequence[Event],
    names: Sequence[str],
) -> Drawn:
    game, index = match.game, seat.index
    zone = _zone([spot for spot in view.table if spot.owner == index], offered, events, names)
    markers = (
        spot
        for spot in view.table
        if isinstance(spot.component, Marker) and spot.component.item is None
    )
    zone["flags"] += [s.component.label for s in markers if s.value == index and s.component.shown]
    signs = (getattr(component, "marks", ()) for component in game.model.table.values())
    roles = [
        values[index]
        for name, values in game.setup.chosen.items()
        if game.model.options[name].per_player
    ]
    return {
        "seat": seat,
        "zone": zone,
        "is_acting": index == offered.seat,
        "abouts": [about_role(role, game.model) for role in roles] if index == offered.seat else [],
        "sign": next((marks[index] for marks in signs if index < len(marks)), "")
        or boards.own_sign(view.table, index),
        "roles": roles,
        "said": story.last_said(events, index, names),
        "is_awaited": index in view.waiting,
        "has_won": bool(view.outcome and index in view.outcome.winners),
    }


def _sheets(view: View, seats: Sequence[Seat], offered: Controls) -> Iterator[Drawn]:
    for component in dict.fromkeys(spot.component for spot in view.table):
        if isinstance(component, Sheet):
            spots = [spot for spot in view.table if spot.component is component]
            owners = [None if spot.owner is None else seats[spot.owner] for spot in spots]
            yield pieces.sheet(component, spots, offered) | {"owners": owners}

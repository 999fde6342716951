"""The whole player for one viewer."""

from collections.abc import Iterator, Sequence

from tabletwin.games.engine.events import Event
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.views import SpotView, View
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Type
from tabletwin.games.language.model import Counter, Flag, Marker, Note, Sheet
from tabletwin.games.matches.drawing import pieces, story
from tabletwin.games.matches.drawing.controls import Controls
from tabletwin.games.matches.drawing.picking import lay_out
from tabletwin.games.matches.drawing.pieces import Drawn
from tabletwin.games.matches.drawing.track import shapes_of, track
from tabletwin.games.matches.drawing.words import arguments, verdict, word_for
from tabletwin.games.matches.seating import Seat
from tabletwin.games.reading.english import listed
from tabletwin.games.reading.nouns import name_of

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
    places = [_place(match, view, seat, offered, events, names) for seat in seats]
    shared = [spot for spot in view.table if spot.owner is None]
    node = view.path[-1].node if view.path else None
    return {
        "view": view,
        "own": own,
        "roles": [role for place in places for role in place["roles"]],
        "controls": offered,
        "closed": closed,
        "mover": None if offered.seat is None else seats[offered.seat],
        "awaited": listed([names[seat] for seat in view.waiting]),
        "step": node,
        "step_marks": shapes_of(node, model) if node else (),
        "is_window": isinstance(node, flow.Window),
        "is_skill": isinstance(node, flow.Skill),
        "is_secret": isinstance(node, flow.Step) and (node.secret or node.at_once),
        "committed": [
            arguments(c.action, c.arguments, names) or c.action.label
            for c in view.committed
            if isinstance(c.action, flow.Action)
        ],
        "named": [
            (variable.label, word_for(value, variable.type, names))
            for variable, value in view.named
            if variable.type is not Type.PLAYER and name_of(variable) == variable.label
        ],
        "track": track(model, view.path),
        "far": [place for place in places if place["seat"].index not in own],
        "near": [place for place in places if place["seat"].index in own],
        "middle": _zone(shared, offered, events),
        "tracks": list(pieces.tracks(view.table)),
        "look_of_boards": pieces.look_of_boards(model),
        "sheets": list(_sheets(view, seats, offered)),
        "lately": story.lately(events, own, names)[-MOST_SHOWN:],
        "log": list(story.log(events[-LOGGED_EVENTS:], names)),
        "verdict": view.outcome and verdict(view.outcome, model, names),
        "scores": list(zip(names, view.outcome.scores or (), strict=False)) if view.outcome else [],
    }


def _zone(spots: Sequence[SpotView], offered: Controls, events: Sequence[Event]) -> Drawn:
    small = Counter | Note | Flag | Marker | Sheet
    spots = [spot for spot in spots if spot.component.shown]
    return {
        "counters": [s for s in spots if isinstance(s.component, Counter | Note) and s.value != ""],
        "flags": [s.component.label for s in spots if isinstance(s.component, Flag) and s.value],
        "pieces": [
            pieces.piece(spot, offered, events)
            for spot in spots
            if not isinstance(spot.component, small)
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
    zone = _zone([spot for spot in view.table if spot.owner == index], offered, events)
    markers = (spot for spot in view.table if isinstance(spot.component, Marker))
    zone["flags"] += [s.component.label for s in markers if s.value == index and s.component.shown]
    signs = (getattr(component, "marks", ()) for component in game.model.table.values())
    return {
        "seat": seat,
        "zone": zone,
        "sign": next((marks[index] for marks in signs if index < len(marks)), ""),
        "roles": [
            values[index]
            for name, values in game.setup.chosen.items()
            if game.model.options[name].per_player
        ],
        "said": story.last_said(events, index, names),
        "is_awaited": index in view.waiting,
        "has_won": bool(view.outcome and index in view.outcome.winners),
    }


def _sheets(view: View, seats: Sequence[Seat], offered: Controls) -> Iterator[Drawn]:
    for component in dict.fromkeys(spot.component for spot in view.table):
        if isinstance(component, Sheet):
            spots = [spot for spot in view.table if spot.component is component]
            heads = ["Points" if s.owner is None else seats[s.owner].name for s in spots]
            yield pieces.sheet(component, spots, offered) | {"heads": heads}

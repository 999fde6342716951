"""Lays a model's components out in the state."""

from typing import Any

from tabletwin.games.engine.boards import Grid
from tabletwin.games.engine.events import Spot
from tabletwin.games.engine.scope import Layout, Scope
from tabletwin.games.engine.state import EVERYONE, FUEL, exhausted
from tabletwin.games.engine.values import fixed, maybe
from tabletwin.games.language import limits
from tabletwin.games.language.model import (
    Board,
    Component,
    Counter,
    Dice,
    Flag,
    Marker,
    Note,
    Pile,
    Sheet,
)
from tabletwin.games.language.problems import error


def lay_out(layout: Layout) -> None:
    """A component's second slot says who has been shown it. Piles and boards have their own."""
    contents, bounds = {}, {}
    for component in layout.model.table.values():
        for owner in range(layout.seats) if component.per_player else [None]:
            scope = Scope(layout, None if owner is None else layout.slots(owner))
            contents[Spot(component, owner)] = _contents(component, scope)
            if isinstance(component, Counter):
                bounds[Spot(component, owner)] = _bounds(component, scope)
    for spot, slots in contents.items():
        address = layout.addresses[spot] = layout.slots(*slots)
        layout.spots[address] = spot
        layout.bounds[address] = bounds.get(spot, (None, None))
        seen_by = {"everyone": EVERYONE, "owner": 1 << (spot.owner or 0), "nobody": 0}
        layout.viewers[address] = seen_by[spot.component.seen_by]
        layout.has_secrets |= spot.component.seen_by != "everyone"
        if isinstance(spot.component, Board):
            layout.grids[spot.component] = Grid(spot.component, address, layout.seats)
    _check_size(layout)


def _check_size(layout: Layout) -> None:
    cards = squares = 0
    for address, (component, _) in layout.spots.items():
        cards += len(layout.start[address]) if isinstance(component, Pile) else 0
        squares += component.columns * component.rows if isinstance(component, Board) else 0
        if cards > limits.CARDS or squares > limits.SQUARES:
            most = (
                f"{limits.CARDS:,} cards" if cards > limits.CARDS else f"{limits.SQUARES:,} squares"
            )
            raise error(component.at, f"There are more than {most} on the table.", "Use fewer.")


def _contents(component: Component, scope: Scope) -> tuple[Any, ...]:
    match component:
        case Flag() | Note():
            return component.start, 0
        case Counter() | Marker():
            return fixed(component.start, scope), 0
        case Pile():
            return _pile(component, scope)
        case Dice():
            return (), 0
        case Sheet():
            return (None,) * len(component.boxes), 0
    assert isinstance(component, Board)
    return (0,) * (1 + scope.layout.seats + len(component.kinds))


def _bounds(counter: Counter, scope: Scope) -> tuple[int | None, int | None]:
    least, most = (fixed(e, scope) if e else None for e in (counter.least, counter.most))
    start = fixed(counter.start, scope)
    if (least is not None and start < least) or (most is not None and start > most):
        raise error(
            counter.at, f"This starts at {start}, outside its limits.", "Check min and max."
        )
    if counter.track and (most or 0) - (least or 0) > limits.TRACK:
        raise error(counter.at, f"This track is longer than {limits.TRACK}.", "Shorten it.")
    return least, most


def _pile(pile: Pile, scope: Scope) -> tuple[Any, ...]:
    slot, s, cards = scope.bind(pile.variable), scope.layout.start, []
    before = scope.layout.cost
    only = maybe(pile.only, scope)
    for card in pile.cards.cards if pile.cards else ():
        s[slot] = card
        s[FUEL] -= 1 + scope.layout.cost - before
        if s[FUEL] < 0:
            raise exhausted(pile.at)
        if only is None or only(s):
            cards.extend([card] * card.copies)
    if pile.shuffled:
        return tuple(cards), (0,) * len(cards), 0, len(cards)
    # The first card in the model lies on top of a stack.
    return tuple(reversed(cards) if pile.stacked else cards), (EVERYONE,) * len(cards), 0, 0

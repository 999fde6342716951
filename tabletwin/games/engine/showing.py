"""Compiles revealing, to everyone or to some, and telling which cards match."""

from collections.abc import Callable
from typing import Any

from tabletwin.games.engine import piles
from tabletwin.games.engine.cards import is_ordered, learn, locate, named_cards
from tabletwin.games.engine.compiling import audience, compile_node, doing, seat_of
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.piles import CLUES, KNOWN
from tabletwin.games.engine.scope import Scope
from tabletwin.games.engine.secrets import is_public, require_seen
from tabletwin.games.engine.state import EVERYONE, FUEL, LOG, Link, State, exhausted
from tabletwin.games.engine.templates import statements
from tabletwin.games.engine.values import address, value
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import ITEM_OF, Local, Me, Place, Type, Variable
from tabletwin.games.language.model import Card, Pile

# Shows something to the seats of a mask, and gives the address and the values of each thing shown.
Show = Callable[[State, int], list[tuple[int | None, tuple[Any, ...]]]]
_LAYING_OPEN = """
    cards = s[pile := where(s)]
    if is_hand and len(cards) > 1: s[pile] = cards = in_order(cards)
    s[pile + KNOWN] = (EVERYONE,) * len(cards)
    if s[LOG] is not None: tell(s, [(pile, cards)], None, EVERYONE)
"""
_REVEALING = """
    seats, mask = viewers(s)
    shown = show(s, mask)
    if s[LOG] is not None: tell(s, shown, seats, mask)
"""


@compile_node.register
def _reveal(node: flow.Reveal, scope: Scope) -> Link:
    what, layout, viewers = node.what, scope.layout, audience(node.to, scope)
    if what.type in (Type.SQUARE, Type.SQUARES, Type.BOARD):
        show = _squares(node, scope)
    elif what.type in (Type.FIGURE, Type.FIGURES):
        show = _figures(node, scope)
    elif isinstance(what, Local):
        show = _cards(node, what.variable, scope)
    else:
        assert isinstance(what, Place)
        show = _component(what, scope)
    # The others learn that something was shown only if they could tell anyway what, and to whom.
    which = [getattr(what, "owner", None), getattr(what, "item", None), node.to]
    is_seen = not scope.sealed and all(is_public(each, scope) for each in which if each)
    is_seen &= isinstance(what, Place | Local) and what.type is not Type.FIGURES

    def tell(s: State, shown: list[tuple[int | None, Any]], seats: Any, mask: int) -> None:
        for at, values in shown:
            spot = None if at is None else layout.spots[at]
            known = mask | (0 if at is None else layout.sight(s, at))
            event = Event("revealed", node, source=spot, values=values, to=seats)
            s[LOG].append(Logged(event, (known,) * len(values), EVERYONE if is_seen else mask))

    if isinstance(what, Place) and what.type is Type.CARDS and node.to is None:
        is_hand = what.component.seen_by in ("owner", "some")
        values = {"where": address(what, scope), "is_hand": is_hand, "in_order": _in_order}
        return doing(statements(_LAYING_OPEN, tell=tell, **values))
    return doing(statements(_REVEALING, viewers=viewers, show=show, tell=tell))


def _in_order(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=piles.in_order))


def _component(place: Place, scope: Scope) -> Show:
    where, is_pile = address(place, scope), isinstance(place.component, Pile)

    def show(s: State, mask: int) -> list[tuple[int | None, tuple[Any, ...]]]:
        slot = where(s)
        if not is_pile:
            s[slot + 1] |= mask
        else:
            cards = list(zip(s[slot], s[slot + KNOWN], strict=True))
            if not is_ordered(slot, scope.layout):
                cards.sort(key=lambda each: each[0].index)
            s[slot] = tuple([card for card, _ in cards])
            s[slot + KNOWN] = tuple([known | mask for _, known in cards])
        return [(slot, s[slot] if isinstance(s[slot], tuple) else (s[slot],))]

    return show


def _cards(node: flow.Reveal, variable: Variable, scope: Scope) -> Show:
    binding = scope.variables[variable]
    if node.to is None or isinstance(node.to, Me):
        learn(variable, scope.actor(node.at) if node.to else EVERYONE, scope)

    def show(s: State, mask: int) -> list[tuple[int | None, tuple[Any, ...]]]:
        cards, (known, pile) = named_cards(s, binding.slot), s[binding.slot + 1 : binding.slot + 3]
        if known == EVERYONE:
            return []
        s[binding.slot + 1] |= mask
        for card in cards:
            if (position := locate(s, card, pile, binding, scope.layout)) is not None:
                piles.show(s, pile, position, mask)
        return [(pile, cards)]

    return show


def _several(node: flow.Reveal, scope: Scope) -> Callable[[State], list[Any]]:
    get, boards = value(node.what, scope), scope.layout.boards
    if node.what.type is Type.BOARD:
        return lambda s: list(boards[get(s)].squares)
    is_list = node.what.type in ITEM_OF
    return lambda s: list(filter(None, get(s) if is_list else [get(s)]))


def _squares(node: flow.Reveal, scope: Scope) -> Show:
    """Each value is a square, with the seat whose piece is there."""
    get = _several(node, scope)

    def show(s: State, mask: int) -> list[tuple[int | None, tuple[Any, ...]]]:
        by_board: dict[int | None, list[Any]] = {}
        for square in get(s):
            grid = square.grid
            if grid.board.seen_by != "everyone":
                s[FUEL] -= len(grid.squares) // 10
                grid.show(s, square, s[grid.shown][square.number - 1] | mask)
                by_board.setdefault(grid.address, []).append((square, grid.owner(s, square)))
        return [(board, tuple(squares)) for board, squares in by_board.items()]

    return show


def _figures(node: flow.Reveal, scope: Scope) -> Show:
    get = _several(node, scope)

    def show(s: State, mask: int) -> list[tuple[int | None, tuple[Any, ...]]]:
        figures = get(s)
        for figure in figures:
            s[figure.address + 1] |= mask
        return [(figure.address, (s[figure.address],)) for figure in figures]

    return show


@compile_node.register
def _tell(node: flow.Tell, scope: Scope) -> Link:
    layout, where, inner = scope.layout, address(node.hand, scope), scope.inner()
    slot, before = inner.bind(node.card), layout.cost
    matches, sets = value(node.which, inner), layout.model.card_sets
    require_seen(node.which, inner, by_me=False, hint="Everyone is told what the cards match.")
    cost = layout.cost - before

    def tell(s: State) -> None:
        hand, matching, others = where(s), list[Card](), list[Card]()
        for back in dict.fromkeys(card.back for card in s[hand]):
            for kind in sets[back].cards:
                s[FUEL] -= cost
                if s[FUEL] < 0:
                    raise exhausted(node.at)
                s[slot] = kind
                (matching if matches(s) else others).append(kind)
        s[slot] = None
        clues = [sum(1 << CLUES + kind.index for kind in kinds) for kinds in (matching, others)]
        for position, card in enumerate(s[hand]):
            piles.show(s, hand, position, clues[card in matching])
        if s[LOG] is not None:
            places = tuple(place for place, card in enumerate(s[hand], 1) if card in matching)
            seat, values = seat_of(s, scope.named_me), (places, tuple(matching))
            s[LOG].append(Logged(Event("told", node, seat, layout.spots[hand], None, values)))

    return doing(tell)

"""Compiles moving and shuffling cards."""

from dataclasses import replace
from functools import partial
from typing import Any

from tabletwin.games.engine import piles
from tabletwin.games.engine.compiling import compile_node, doing
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.piles import HIGH, KNOWN
from tabletwin.games.engine.scope import NOBODY, Binding, Layout, Scope
from tabletwin.games.engine.secrets import knower
from tabletwin.games.engine.state import EVERYONE, FUEL, LOG, Link, State
from tabletwin.games.engine.templates import statements
from tabletwin.games.engine.values import address
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Place, Variable
from tabletwin.games.language.model import Card
from tabletwin.games.language.problems import error, quoted

_MOVING_ALL = """
    source, target = giver(s), receiver(s)
    if source != target and (cards := s[source]):
        shuffles = is_face_down and s[source + HIGH] - s[source + LOW] > 1
        if is_open: known = (EVERYONE,) * len(cards)
        else: cards, known = picked_up(s, source, target)
        s[source] = s[source + KNOWN] = ()
        s[source + LOW] = s[source + HIGH] = 0
        s[FUEL] -= len(cards)
        if goes_under:
            s[target], s[target + KNOWN] = cards + s[target], known + s[target + KNOWN]
            s[target + LOW] += len(cards)
            s[target + HIGH] += len(cards)
        else:
            s[target] += cards
            s[target + KNOWN] += known
        if s[LOG] is not None: log_move(s, node, layout, (source, target), cards, known)
        if shuffles: shuffle(s, node, layout, target)
"""
_MOVING_NAMED = """
    chooser, source = s[slot + 1], s[slot + 2]
    for card in named_cards(s, slot):
        if (position := locate(s, card, source, binding, layout)) is not None:
            target, was_on_top = where(s), position == len(s[source]) - 1
            had_known = take(s, source, position)
            known = chooser | viewers[source] | viewers[target]
            if known != EVERYONE: known = known_after(s, source, known, had_known, was_on_top)
            put(s, target, card, known)
            s[slot + 1] = known if card is s[slot] else chooser | viewers[target]
            s[slot + 2] = target
            if place: s[place] = None
            if s[LOG] is not None: log_move(s, node, layout, (source, target), [card], [known])
"""


def is_ordered(pile: int, layout: Layout) -> bool:
    """Whether everyone can tell its cards' places apart. In an ordinary hand only its owner can."""
    return layout.spots[pile].component.seen_by in ("everyone", "nobody", "others")


def log_move(s: State, node: flow.Node, layout: Layout, ends: Any, cards: Any, known: Any) -> None:
    """Cards that go the same way one after another make one event."""
    source, target = (layout.spots[end] for end in ends)
    if layout.watchers:
        known = [each | layout.sight(s, ends[0]) | layout.sight(s, ends[1]) for each in known]
    last = s[LOG][-1].event if s[LOG] and len(s[LOG][-1].knowers) < limits.CARDS else None
    if last and (last.kind, last.node, last.source, last.target) == ("moved", node, source, target):
        cards, known = (*last.values, *cards), (*s[LOG].pop().knowers, *known)
    s[LOG].append(Logged(Event("moved", node, None, source, target, tuple(cards)), tuple(known)))


def shuffle(s: State, node: flow.Node, layout: Layout, pile: int) -> None:
    piles.shuffle(s, pile)
    s[FUEL] -= len(s[pile])
    if s[LOG] is not None:
        s[LOG].append(Logged(Event("shuffled", node, target=layout.spots[pile])))


def _moving_all(node: flow.Move, pile: Place, scope: Scope) -> Link:
    layout = scope.layout

    def picked_up(s: State, source: int, target: int) -> tuple[Any, Any]:
        """The cards of a pile that not everyone sees, and who will know each."""
        seen = layout.viewers[source] | layout.viewers[target]
        if is_ordered(source, layout):
            return s[source], tuple([each | seen for each in s[source + KNOWN]])
        # The order in which a hand was dealt is its owner's secret.
        return tuple(sorted(s[source], key=piles.in_order)), (seen,) * len(s[source])

    move = statements(
        _MOVING_ALL,
        receiver=address(node.target, scope),
        giver=address(pile, scope),
        is_open=pile.component.seen_by == "everyone",
        picked_up=picked_up,
        node=node,
        layout=layout,
        goes_under=node.bottom,
        is_face_down=node.target.component.seen_by == "nobody",
        log_move=log_move,
        shuffle=shuffle,
    )
    return doing(move)


def better(one: int, other: int) -> int:
    return EVERYONE if EVERYONE in (one, other) else other if one == NOBODY else one


def learn(variable: Variable, who: int, scope: Scope) -> None:
    binding = scope.variables[variable]
    scope.variables[variable] = replace(binding, knower=better(binding.knower, who))


@compile_node.register
def _shuffle_pile(node: flow.Shuffle, scope: Scope) -> Link:
    pile = address(node.pile, scope)
    return doing(lambda s: shuffle(s, node, scope.layout, pile(s)))


def named_cards(s: State, slot: int) -> tuple[Card, ...]:
    """The cards that a name stands for: one, none, or those chosen with `some_of`."""
    named = s[slot]
    return named if isinstance(named, tuple) else (named,) if named else ()


def locate(s: State, card: Card, pile: int | None, name: Binding, layout: Layout) -> int | None:
    """Where in its pile a named card lies, unless it has gone."""
    if pile is None:
        return None
    picked: int | None = s[name.position] if name.position else None
    if picked is not None and s[pile][picked : picked + 1] == (card,):
        return picked
    s[FUEL] -= len(s[pile])
    if s[pile].count(card) == 1:
        position: int | None = s[pile].index(card)
    else:
        position = piles.find(s, pile, card, ordered=is_ordered(pile, layout))
    if position is not None and s[pile + HIGH] and piles.is_shuffled_at(s, pile, position):
        return None
    return position


@compile_node.register
def _move(node: flow.Move, scope: Scope) -> Link:
    if isinstance(node.what, Place):
        return _moving_all(node, node.what, scope)
    layout, where = scope.layout, address(node.target, scope)
    binding = scope.variables[node.what.variable]
    if not binding.in_pile:
        message = f"It is not known where {quoted(node.what.variable.name)} lies."
        raise error(node.at, message, "Choose or draw it from a single pile.")
    learn(node.what.variable, knower(node.target, scope), scope)

    def known_after(s: State, source: int, known: int, had_known: int, was_on_top: bool) -> int:
        """For a move that not everyone sees. It may leave them unsure of the cards that stay."""
        faces_away = layout.spots[source].component.seen_by == "others"
        if not s[source] or faces_away or (was_on_top and not layout.viewers[source]):
            return known | had_known
        piles.forget(s, source, known)
        return known

    move = statements(
        _MOVING_NAMED,
        slot=binding.slot,
        named_cards=named_cards,
        binding=binding,
        place=binding.position,
        where=where,
        locate=locate,
        take=piles.take,
        viewers=layout.viewers,
        known_after=known_after,
        put=partial(piles.put, bottom=True) if node.bottom else piles.put,
        log_move=log_move,
        node=node,
        layout=layout,
    )
    return doing(move)

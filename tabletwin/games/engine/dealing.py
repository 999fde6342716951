"""Compiles drawing, peeking and taking, where chance settles the next card."""

from collections.abc import Sequence
from typing import Any

from tabletwin.games.engine import piles
from tabletwin.games.engine.cards import better, is_ordered, log_move, shuffle
from tabletwin.games.engine.compiling import chain, compile_node, consulting
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.piles import HIGH, KNOWN, LOW
from tabletwin.games.engine.scope import Scope
from tabletwin.games.engine.secrets import is_public, knower
from tabletwin.games.engine.state import (
    EVERYONE,
    FUEL,
    LOG,
    Link,
    Op,
    Point,
    State,
    exhausted,
)
from tabletwin.games.engine.templates import Later, expression, raising, routine, routine_of_a_move
from tabletwin.games.engine.values import address, maybe, value
from tabletwin.games.language import flow
from tabletwin.games.language.model import Card, Pile

COST = 20
_STARTING = """
    s[left], s[left + 1], s[left + 2] = count(s), giver(s), receiver(s)
    if named: s[named : named + 3] = no_card
    return go_on
"""
_GOING_ON = """
    if s[left] <= 0 or not (s[source := s[left + 1]] or point.refill(s, source)):
        return after
    top = len(s[source]) - 1
    if top if at_random else s[source + LOW] < top < s[source + HIGH]:
        s[POINT] = point
        return None
    point.deal(s, top)
    return go_on
"""
_DEALING = """
    s[left] -= 1
    s[FUEL] = fuel = s[FUEL] - cost
    if fuel < 0: out_of_fuel()
    card, known, target = s[source][position], take(s, source, position), s[left + 2]
    if at_random:
        known = viewers[source] | viewers[target] | (0 if s[source] else known)
        forget(s, source, known)
    known |= viewers[source] | viewers[target]
    s[target] += (card,)
    s[target + KNOWN] += (known,)
    if named: s[named : named + 3] = card, known, target
    if s[LOG] is not None: log_move(s, point.node, point.layout, (source, target), [card], [known])
"""
_DEALT_FROM_A_PLACE = f"""
    source, position = s[left + 1], move
    {_DEALING.strip()}
    return None
"""
_DEALT_BY_CHANCE = f"""
    source = s[left + 1]
    position = in_hand(s, source, move) if at_random else s[source].index(move, s[source + LOW])
    {_DEALING.strip()}
    return go_on
"""


def _place_in_hand(s: State, hand: int, card: Card) -> int:
    return piles.find(s, hand, card, ordered=False) or 0


class Drawing(Point):
    """Draws card after card, waiting for chance wherever the next one is not settled."""

    def __init__(self, node: flow.Draw, scope: Scope) -> None:
        pile, layout = node.source.component, scope.layout
        assert isinstance(pile, Pile)
        self.node, self.layout, self.count = node, layout, value(node.count, scope)
        self.source, self.target = address(node.source, scope), address(node.target, scope)
        self.keep, self.at_random, self.left = pile.keep, pile.is_hand, layout.slots(0, None, None)
        self.refills = {}
        if refill := layout.model.table.get(pile.refill):
            for each in layout.instances(pile):
                member, owner = layout.spots[each]
                key = layout.key(refill, owner, member.item if refill.per else None)
                self.refills[each] = layout.members[refill][key]
        who = better(knower(node.source, scope), knower(node.target, scope))
        self.named = scope.bind(node.variable, who, in_pile=True) if node.variable else 0

    def link(self, after: Op) -> Op:
        self.after = after
        values = {
            "point": self,
            "left": self.left,
            "named": self.named,
            "at_random": self.at_random,
            "viewers": self.layout.viewers,
            "cost": COST,
            "out_of_fuel": raising(exhausted, self.node.at),
            "take": piles.take,
            "forget": piles.forget,
            "log_move": log_move,
            "go_on": Later(lambda: self._go_on),
        }
        self._go_on: Op = routine(_GOING_ON, after=after, **values)
        self._deal = routine_of_a_move(_DEALT_FROM_A_PLACE, **values)
        ends = {"giver": self.source, "receiver": self.target, "no_card": (None, EVERYONE, None)}
        self._start = routine(_STARTING, count=self.count, **ends, **values)
        cards = "s[s[left + 1]] if at_random else s[source := s[left + 1]][s[source + LOW] :]"
        apply = routine_of_a_move(_DEALT_BY_CHANCE, in_hand=_place_in_hand, **values)
        self.plays_by(moves=expression(cards, **values), apply=apply)
        return self._start

    def start(self, s: State) -> Any:
        return self._start(s)

    def go_on(self, s: State) -> Any:
        return self._go_on(s)

    def refill(self, s: State, source: int) -> bool:
        if (other := self.refills.get(source)) and (spare := len(s[other]) - self.keep) > 0:
            s[source] = s[other][:spare]
            s[other : other + 4] = s[other][spare:], s[other + KNOWN][spare:], 0, 0
            shuffle(s, self.node, self.layout, source)
        return bool(s[source])

    def deal(self, s: State, position: int) -> None:
        self._deal(s, position)


class Peeking(Point):
    """Settles the top cards of a pile, and shows them to one player."""

    def __init__(self, node: flow.Peek, scope: Scope) -> None:
        self.node, self.spots, self.me = node, scope.layout.spots, scope.actor(node.at)
        self.is_hidden = scope.hides_actor
        self.count, self.pile = value(node.count, scope), address(node.pile, scope)
        self.named = scope.bind(node.variable, self.me, in_pile=True) if node.variable else 0

    def link(self, after: Op) -> Op:
        self.after = after
        return self.look

    def look(self, s: State) -> Op:
        pile, me = self.pile(s), 1 << s[self.me]
        top = len(s[pile]) - 1
        positions = range(top, max(top - self.count(s), -1), -1)
        s[FUEL] -= COST * len(positions)
        if s[FUEL] < 0:
            raise exhausted(self.node.at)
        if any(piles.is_shuffled_at(s, pile, position) for position in positions):
            return self.wait
        for position in positions:
            piles.show(s, pile, position, me)
        cards = tuple(s[pile][position] for position in positions)
        known = tuple(s[pile + KNOWN][position] for position in positions)
        if self.named:
            s[self.named : self.named + 3] = (
                (*cards, *known, pile) if cards else (None, EVERYONE, None)
            )
        if s[LOG] is not None:
            event = Event("peeked", self.node, s[self.me], self.spots[pile], None, cards)
            s[LOG].append(Logged(event, known, me if self.is_hidden else EVERYONE))
        return self.after

    def moves(self, s: State) -> Sequence[Card]:
        pile = self.pile(s)
        cards: Sequence[Card] = s[pile][s[pile + LOW] : s[pile + HIGH]]
        return cards

    def apply(self, s: State, move: Card) -> Op:
        piles.fix_next(s, self.pile(s), move)
        return self.look


class _Taking(Point):
    """Takes cards by their description: from a face-up pile the topmost, from any other at random.

    A face-down pile that has been searched is shuffled.
    """

    def __init__(self, node: flow.Take, scope: Scope) -> None:
        self.node, self.layout, inner = node, scope.layout, scope.inner()
        self.count, self.of = maybe(node.count, scope), maybe(node.of, scope)
        self.source, self.target = address(node.source, scope), address(node.target, scope)
        self.card, self.left = inner.bind(node.card), scope.layout.slots(0, None, None)
        before = scope.layout.cost
        self.which = maybe(node.which, inner)
        self.cost = 1 + scope.layout.cost - before
        self.is_open = node.source.component.seen_by == "everyone"
        is_said = bool(node.of and is_public(node.of, scope)) and not scope.sealed
        self.told = EVERYONE if is_said else 0
        who = better(knower(node.source, scope), knower(node.target, scope))
        self.named = 0
        if node.variable:
            self.named = scope.bind(node.variable, self.told or who, in_pile=True)

    def link(self, after: Op) -> Op:
        self.after = after
        return self.start

    def start(self, s: State) -> Op:
        source, target = self.source(s), self.target(s)
        count = min(self.count(s), len(s[source])) if self.count else len(s[source])
        s[self.left : self.left + 3] = 0 if source == target else count, source, target
        if self.named:
            s[self.named : self.named + 3] = None, EVERYONE, None
        return self.go_on

    def go_on(self, s: State) -> Op:
        while s[self.left] > 0 and (cards := self.moves(s)):
            takes_all = s[self.left] >= len(cards)
            if not (self.is_open or takes_all or len(set(cards)) == 1):
                return self.wait
            self.apply(s, cards[-1] if self.is_open else min(cards, key=piles.in_order))
        if not self.layout.viewers[source := s[self.left + 1]]:
            shuffle(s, self.node, self.layout, source)
        return self.after

    def moves(self, s: State) -> Sequence[Card]:
        cards, wanted = s[s[self.left + 1]], self.of(s) if self.of else None
        s[FUEL] -= self.cost * len(cards)
        if s[FUEL] < 0:
            raise exhausted(self.node.at)
        found = []
        for card in cards:
            s[self.card] = card
            if self.which(s) if self.which else card is wanted:
                found.append(card)
        s[self.card] = None
        return found

    def apply(self, s: State, move: Card) -> Op:
        layout, (left, source, target) = self.layout, s[self.left : self.left + 3]
        s[self.left] = left - 1
        piles.take(s, source, piles.find(s, source, move, ordered=is_ordered(source, layout)) or 0)
        known = self.told | layout.viewers[source] | layout.viewers[target]
        piles.forget(s, source, known)
        piles.put(s, target, move, known)
        if self.named:
            s[self.named : self.named + 3] = move, known, target
        if s[LOG] is not None:
            log_move(s, self.node, layout, (source, target), [move], [known])
        return self.go_on


@compile_node.register
def _take(node: flow.Take, scope: Scope) -> Link:
    link = _Taking(node, scope).link
    return chain([*consulting(node, scope, node.source, node.count, node.of), link])


@compile_node.register
def _draw(node: flow.Draw, scope: Scope) -> Link:
    return Drawing(node, scope).link


@compile_node.register
def _peek(node: flow.Peek, scope: Scope) -> Link:
    return Peeking(node, scope).link

"""Suggests which card each unseen move of a card was, so that an imagined past is likely to fit.

It deals the unseen cards as they might lie now, and takes every move of a card back to the start.
Where a past then fails, it finds out which cards a hand cannot have held, such as a suit that was
not followed, and keeps them out of it from then on.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, takewhile
from random import Random
from typing import Any

from tabletwin.games.computer.counting_cards import CardCount
from tabletwin.games.computer.evidence import Evidence, Fact, refill_of
from tabletwin.games.computer.guessing import Guesser, Place
from tabletwin.games.engine.dealing import Peeking
from tabletwin.games.engine.decisions import Decision
from tabletwin.games.engine.events import Spot
from tabletwin.games.engine.piles import CLUES, HIGH, KNOWN
from tabletwin.games.engine.state import POINT, State
from tabletwin.games.language import flow
from tabletwin.games.language.model import Card, Pile, walk
from tabletwin.games.language.problems import Fault


class CardPlanner:
    def __init__(
        self,
        evidence: Evidence,
        count: CardCount,
        guesser: Guesser,
        random: Random,
        may_go_on: Callable[[], bool],
    ) -> None:
        self.evidence, self.guesser, self.random = evidence, guesser, random
        self.layout, self.facts = evidence.layout, evidence.facts
        self.cards: dict[int, Card] = {}  # By the number of the fact that tells of their move.
        self.lacked: dict[tuple[Spot, int], set[Card]] = {}  # By a hand, at the time of a fact.
        self.seen_in, self.may_go_on = count.seen_before, may_go_on

    @property
    def applies(self) -> bool:
        return bool(self.seen_in)

    def plan(self) -> None:
        s = self.guesser.guess(self.random, self._clues())
        spots = self.layout.spots.items()
        piles = {spot: list(s[at]) for at, spot in spots if isinstance(spot.component, Pile)}
        self.cards = {}
        for number, fact in reversed(list(enumerate(self.facts))):
            if fact.kind == "renewed":
                break
            is_refill = fact.kind == "shuffled" and isinstance(fact.node, flow.Draw)
            if is_refill and fact.target and (discards := refill_of(fact.target, piles)):
                piles[discards] += piles[fact.target]
                piles[fact.target] = []
            if fact.kind == "moved" and fact.source and fact.target:
                card = fact.values[0] or self._unseen_card(number, fact.source, fact.target, piles)
                if card is None or card not in piles[fact.target]:
                    self.cards = {}  # No past leads to this deal.
                    break
                piles[fact.target].remove(card)
                piles[fact.source].append(card)
                self.cards[number] = card

    def _clues(self) -> dict[Place, int]:
        """A hand still lacks what it lacked, but for as many cards as it has since got unseen."""
        clues: dict[Place, int] = defaultdict(int)
        for (hand, then), lacked in self.lacked.items():
            address, bits = self.layout.addresses[hand], sum(1 << CLUES + c.index for c in lacked)
            got = sum(self.facts[n].target == hand for n in self.seen_in if n >= then)
            cards = self.guesser.piles.get(address, ())
            for place in [place for place, (_, known) in enumerate(cards) if not known][got:]:
                clues[address, place] |= bits
        return clues

    def _unseen_card(
        self, number: int, source: Spot, target: Spot, piles: dict[Spot, list[Card]]
    ) -> Card | None:
        """Best is one that was seen in the source before, then one that the target lacked."""
        in_source, in_target = self.seen_in[number]
        free = list((Counter(piles[target]) - in_target).elements()) or piles[target]
        missed = in_source - Counter(piles[source])
        lacks = (c for (hand, then), c in self.lacked.items() if hand == target and then <= number)
        lacked = set[Card]().union(*lacks)
        backs = {card.back for card in self.layout.start[self.layout.addresses[source]]}
        free = [card for card in free if card.back in backs] or free
        best = [card for card in free if card in missed]
        best = best or [card for card in free if card in lacked] or free
        return self.random.choice(best) if best else None

    def suggestion(self, s: State, told: int, moves: Sequence[Any]) -> Any:
        point = s[POINT]
        if isinstance(point, Peeking):
            return self._peeked_at(s, point.pile(s), told)
        if not isinstance(point, Decision):
            return self.cards.get(told)
        for offer in point.offers:
            moved = self._moved_by(offer.action, s[point.me], told)
            fitting = (m for m in moves if m[0] is offer and _cards_in(m) == moved)
            if moved and (move := next(fitting, None)):
                return move
        return None

    def _peeked_at(self, s: State, pile: int, told: int) -> Card | None:
        """The next card down that the seat saw there, or else that is later drawn from there."""
        spot, settled = self.layout.spots[pile], len(s[pile]) - s[pile + HIGH]
        seen = self.facts[told].values if told < len(self.facts) else ()
        drawn = [self.cards.get(n) for n, fact in self._moves_from(told) if fact.source == spot]
        cards = seen if any(isinstance(each, Card) for each in seen) else drawn
        return cards[settled] if settled < len(cards) else None

    def _moves_from(self, told: int) -> Iterator[tuple[int, Fact]]:
        return ((n, f) for n, f in enumerate(self.facts[told:], told) if f.kind == "moved")

    def _moved_by(self, action: flow.Action, seat: int, told: int) -> set[Card | None]:
        """The cards that this action next moves from a pile of this seat's, or of nobody's."""
        nodes = {node for node in walk(action.body) if isinstance(node, flow.Move)}

        def is_its(each: tuple[int, Fact]) -> bool:
            _, fact = each
            return fact.node in nodes and bool(fact.source and fact.source.owner in (None, seat))

        coming = dropwhile(lambda each: not is_its(each), self._moves_from(told) if nodes else ())
        return {self.cards.get(number) for number, _ in takewhile(is_its, coming)}

    def learn(self, s: State, told: int) -> bool:
        """At a dead end: whether some hand holds cards that stand in the way of the told move."""
        if not (move := self.evidence.announced(s, told)):
            return False

        def is_open(trial: State) -> bool:
            return move in move[0].moves(trial)

        def agrees(trial: State) -> bool:
            return self.evidence.agrees(told, self.evidence.outcome_of(trial, move)[1])

        fits = agrees if is_open(s.copy()) else is_open
        step = takewhile(lambda fact: fact.kind != "chose", self.facts[told + 1 :])
        shown = _cards_in(move).union(*(_cards_in(fact.values) for fact in step))
        for hand in self.guesser.piles:
            if self.layout.viewers[hand] and (lacked := self._in_the_way(s, hand, shown, fits)):
                is_new = (key := (self.layout.spots[hand], told)) not in self.lacked
                self.lacked[key] = lacked
                return is_new
        return False

    def _in_the_way(
        self, s: State, hand: int, shown: set[Card], fits: Callable[[State], bool]
    ) -> set[Card]:
        """Tries a hand with only the cards that it is seen to hold, and then with each other."""
        pairs = zip(s[hand], s[hand + KNOWN], strict=True)
        sure = [card for card, known in pairs if known & self.evidence.viewer or card in shown]

        def fits_with(*more: Card) -> bool:
            trial, cards = s.copy(), (*sure, *more)
            trial[hand : hand + 4] = cards, (self.layout.viewers[hand],) * len(cards), 0, 0
            try:
                return fits(trial)
            except Fault:
                return False

        if not fits_with():
            return set()
        unseen = {card for cards in self.guesser.unseen.values() for card in cards}
        return {card for card in unseen.union(s[hand]) if self.may_go_on() and not fits_with(card)}


def _cards_in(values: Sequence[Any]) -> set[Card]:
    several = (each if isinstance(each, tuple) else (each,) for each in values)
    return {card for cards in several for card in cards if isinstance(card, Card)}

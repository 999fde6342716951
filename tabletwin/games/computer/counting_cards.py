"""What a seat can tell about the unseen cards from how it saw them travel."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tabletwin.games.computer.evidence import Fact, refill_of
from tabletwin.games.engine.events import Spot
from tabletwin.games.engine.scope import Layout
from tabletwin.games.language import flow
from tabletwin.games.language.model import Card


class CardCount:
    """Follows every move of a card that the seat was told of.

    Piles between which cards went unseen make a pool, such as one player's deck and hand. The seat
    can work out which cards each pool holds, so an unseen card is never imagined in another.
    """

    def __init__(self, layout: Layout, facts: Sequence[Fact]) -> None:
        self.layout, spots = layout, layout.spots.items()
        self.addresses = {spot: at for at, spot in spots if spot.component.kind == "pile"}
        self.pool = {spot: frozenset([spot]) for spot in self.addresses}
        self.seen: dict[Spot, Counter[Card]] = defaultdict(Counter)  # Last seen to go there.
        self.strangers = Counter[Spot]()  # How many cards came there unseen, and are still there.
        self.uneven: set[Spot] = set()  # Piles that may hold what the rest of their pool cannot.
        # For each unseen move, by its fact: what had been seen in its source and in its target.
        self.seen_before: dict[int, tuple[Counter[Card], Counter[Card]]] = {}
        for number, fact in enumerate(facts):
            self._follow(number, fact)

    def pools(self) -> dict[int, int]:
        """For each pile's address, a number that those of one pool share."""
        number = {pool: self.addresses[spot] for spot, pool in self.pool.items()}
        return {at: number[self.pool[spot]] for spot, at in self.addresses.items()}

    def _follow(self, number: int, fact: Fact) -> None:
        source, target = fact.source, fact.target
        if fact.kind == "moved" and source and target:
            if card := fact.values[0]:
                self._seen_move(card, source, target)
            else:
                self.seen_before[number] = +self.seen[source], +self.seen[target]
                self._unseen_move(source, target)
        elif fact.kind == "revealed" and source in self.addresses:
            shown = Counter(each for each in fact.values if isinstance(each, Card))
            self.strangers[source] -= (shown - self.seen[source]).total()
            self.seen[source] |= shown
        elif fact.kind == "shuffled" and target:
            self._shuffle(target, is_refill=isinstance(fact.node, flow.Draw))
        elif fact.kind == "renewed":
            self.seen.clear()
            self.strangers.clear()
            self.uneven.clear()
            self.pool = dict.fromkeys(self.addresses, frozenset(self.addresses))

    def _seen_move(self, card: Card, source: Spot, target: Spot) -> None:
        if self.seen[source][card] > 0:
            self.seen[source][card] -= 1
        else:
            self._take_a_stranger(source)
        self.seen[target][card] += 1

    def _unseen_move(self, source: Spot, target: Spot) -> None:
        self._join(source, target)
        if self.seen[source].total() and source.component.seen_by != "nobody":
            self.uneven.add(source)
        self._take_a_stranger(source)
        self.strangers[target] += 1

    def _take_a_stranger(self, pile: Spot) -> None:
        self.strangers[pile] = max(self.strangers[pile] - 1, 0)

    def _shuffle(self, deck: Spot, *, is_refill: bool) -> None:
        if is_refill and (discards := refill_of(deck, self.addresses)):
            self.seen[deck], self.seen[discards] = self.seen[discards], Counter()
            if self.strangers.pop(discards, 0) or discards.component.seen_by != "everyone":
                self._join(deck, discards)
        if not any(self.strangers[pile] > 0 for pile in self.pool[deck] - {deck}):
            self.uneven -= self.pool[deck]
        elif self.seen[deck].total():
            self.uneven.add(deck)

    def _join(self, one: Spot, other: Spot) -> None:
        if other not in self.pool[one]:
            self.pool |= dict.fromkeys(both := self.pool[one] | self.pool[other], both)

"""Makes up what a seat cannot see. A guess depends on nothing that is hidden from the seat."""

from random import Random

from tabletwin.games.engine import piles
from tabletwin.games.engine.decisions import AtOnce, Seated
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.state import FUEL, POINT, State
from tabletwin.games.language import limits
from tabletwin.games.language.model import Card, Dice, Flag, Pile


class Guesser:
    def __init__(self, game: Game, state: State, seat: int) -> None:
        self.layout, self.viewer = game.layout, 1 << seat
        self.known = s = state.copy()
        s[FUEL] = limits.FUEL
        point: Seated = s[POINT]
        if isinstance(point, AtOnce):
            # The others choose again, as if they had not yet.
            s[point.pending] += tuple(other for other, _ in s[point.chosen])
            s[point.chosen] = ()
        point.turn_to(s, seat)
        self.unseen: dict[str, list[Card]] = {}
        self.piles: dict[int, list[tuple[Card, bool]]] = {}
        self.others: list[int] = []
        for address, viewers in self.layout.viewers.items():
            if not viewers & self.viewer:
                self._note(address, viewers)
        for cards in self.unseen.values():
            cards.sort(key=piles.in_order)
        tracked = [binding.slot for binding in point.bindings if binding.tracked]
        self.variables = [slot for slot in tracked if not s[slot + 1] & self.viewer]

    def _note(self, address: int, viewers: int) -> None:
        s = self.known
        if isinstance(self.layout.spots[address].component, Pile):
            self.piles[address] = cards = piles.as_seen(
                s, address, self.viewer, ordered=not viewers
            )
            s[address + piles.KNOWN] = tuple(self.viewer if known else 0 for _, known in cards)
            for card, known in cards:
                if not known:
                    self.unseen.setdefault(card.back, []).append(card)
        elif not s[address + 1] & self.viewer:
            self.others.append(address)

    def guess(self, random: Random) -> State:
        s = self.known.copy()
        dealt = {
            back: random.sample(cards, len(cards)) for back, cards in sorted(self.unseen.items())
        }
        for address, cards in self.piles.items():
            s[address] = tuple([card if known else dealt[card.back].pop() for card, known in cards])
        for address in self.others:
            s[address] = self._value(address, random)
        for slot in self.variables:
            s[slot] = self._variable(s, slot, random)
        return s

    def _value(self, address: int, random: Random) -> object:
        component = self.layout.spots[address].component
        if isinstance(component, Dice):
            return tuple(random.randint(1, component.sides) for _ in self.known[address])
        if isinstance(component, Flag):
            return random.random() < 0.5
        least, most = self.layout.bounds[address]
        if least is None or most is None:
            return self.layout.start[address]
        return random.randint(least, most)

    def _variable(self, s: State, slot: int, random: Random) -> object:
        """A card or dice that another player has named, in an action that is still going on."""
        if not isinstance(named := s[slot], Card):
            return ()
        if (pile := s[slot + 2]) is None or not s[pile]:
            return random.choice(self.layout.model.card_sets[named.back].cards)
        return random.choice(s[pile]) if self.layout.viewers[pile] else s[pile][-1]

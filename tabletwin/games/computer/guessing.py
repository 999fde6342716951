"""Makes up what a seat cannot see. A guess depends on nothing that is hidden from the seat."""

from collections.abc import Mapping, Sequence
from random import Random

from tabletwin.games.engine import piles
from tabletwin.games.engine.cards import is_ordered
from tabletwin.games.engine.decisions import AtOnce, Seated
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.scope import Binding
from tabletwin.games.engine.state import FUEL, POINT, State
from tabletwin.games.engine.table import holds_figures
from tabletwin.games.engine.values import BLANK
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import ITEM_OF, Type
from tabletwin.games.language.model import Card, Dice, Figures, Flag, Marker, Pile
from tabletwin.games.language.problems import Fault

SWAPS = 100  # For each card with clues, the most that are tried until all fit.
MIXING = 4  # For each card with clues, the swaps that are tried once they do.
Place = tuple[int, int]  # A pile's address, and a place in it.


def _dealt(cards: Sequence[Card], clues: Sequence[int], random: Random) -> list[Card]:
    """The cards in a random order in which each fits the clues of its place."""
    dealt = random.sample(cards, len(cards))
    clued = [place for place, bits in enumerate(clues) if bits]
    unfit = [place for place in clued if not piles.could_be(dealt[place], clues[place])]
    for _ in range(SWAPS * len(clued)):
        if not unfit:
            break
        one, other = unfit[-1], random.randrange(len(dealt))
        if piles.could_be(dealt[other], clues[one]):
            dealt[one], dealt[other] = dealt[other], dealt[one]
            unfit = [place for place in unfit if place not in (one, other)]
            if not piles.could_be(dealt[other], clues[other]):
                unfit.append(other)
    for one in clued * MIXING:
        other = random.randrange(len(dealt))
        if piles.could_be(dealt[other], clues[one]) and piles.could_be(dealt[one], clues[other]):
            dealt[one], dealt[other] = dealt[other], dealt[one]
    return dealt


def turn_to(s: State, seat: int) -> Seated:
    """Has this seat move next. Any who have chosen at the same time choose again."""
    point: Seated = s[POINT]
    if isinstance(point, AtOnce):
        s[point.pending] += tuple(other for other, _ in s[point.chosen])
        s[point.chosen] = ()
    point.turn_to(s, seat)
    return point


class Guesser:
    """An unseen card is dealt among those with its back, within the piles of its pool."""

    def __init__(
        self, game: Game, state: State, seat: int, pools: Mapping[int, int] | None = None
    ) -> None:
        self.layout, self.viewer, self.pools = game.layout, 1 << seat, pools or {}
        self.known = s = state.copy()
        s[FUEL] = limits.FUEL
        point = turn_to(s, seat)
        self.unseen: dict[tuple[str, int], list[Card]] = {}
        self.places: dict[tuple[str, int], list[Place]] = {}  # Where those lie.
        self.piles: dict[int, list[tuple[Card, bool]]] = {}
        self.others: list[int] = []
        self.clued: list[tuple[int, int, int]] = []  # A pile, a place in it, and its card's clues.
        hidden = [at for at in self.layout.spots if not self.layout.sight(s, at) & self.viewer]
        for address in hidden:
            self._note(address)
        for cards in self.unseen.values():
            cards.sort(key=piles.in_order)
        if lasting := self.layout.lasting:
            s[lasting] = tuple(change for change in s[lasting] if change.address not in hidden)
        self.variables = [
            b for b in point.bindings if b.tracked and not s[b.slot + 1] & self.viewer
        ]

    def _note(self, address: int) -> None:
        s, component = self.known, self.layout.spots[address].component
        if isinstance(component, Pile):
            self._note_pile(address, has_clues=component.seen_by == "others")
        elif grid := self.layout.boards.get(address):
            for square, shown in zip(grid.squares, s[grid.shown], strict=True):
                if not shown & self.viewer:
                    grid.put(s, square, None)
            s[grid.shown] = tuple(shown & self.viewer for shown in s[grid.shown])
        elif not s[address + 1] & self.viewer:
            self.others.append(address)

    def _note_pile(self, address: int, *, has_clues: bool) -> None:
        s, ordered = self.known, is_ordered(address, self.layout)
        self.piles[address] = cards = piles.as_seen(s, address, self.viewer, ordered=ordered)
        masks = []
        for place, (card, known) in enumerate(cards):
            told = s[address + piles.KNOWN][place] if has_clues and not known else 0
            masks.append(self.viewer if known else told >> piles.CLUES << piles.CLUES)
            if not known:
                group = card.back, self.pools.get(address, 0)
                self.unseen.setdefault(group, []).append(card)
                self.places.setdefault(group, []).append((address, place))
            if masks[-1] and not known:
                self.clued.append((address, place, masks[-1]))
        s[address + piles.KNOWN] = tuple(masks)

    def guess(self, random: Random, clues: Mapping[Place, int] | None = None) -> State:
        """`clues` are further kinds that some unseen cards cannot be, as bits like those told."""
        s, told = self.known.copy(), {(pile, place): bits for pile, place, bits in self.clued}
        for place, bits in (clues or {}).items():
            told[place] = told.get(place, 0) | bits
        dealt: dict[Place, Card] = {}
        for group, cards in sorted(self.unseen.items()):
            places = self.places[group]
            fitted = _dealt(cards, [told.get(place, 0) for place in places], random)
            dealt.update(zip(places, fitted, strict=True))
        for pile, seen in self.piles.items():
            s[pile] = tuple([dealt.get((pile, n), card) for n, (card, _) in enumerate(seen)])
        for address in self.others:
            s[address] = self._value(address, random)
        for binding in self.variables:
            s[binding.slot] = self._variable(s, binding, random)
        return s

    def _value(self, address: int, random: Random) -> object:
        layout, component = self.layout, self.layout.spots[address].component
        match component:
            case Dice():
                return tuple(random.randint(1, component.sides) for _ in self.known[address])
            case Flag():
                return random.random() < 0.5
            case Marker():
                return random.randrange(layout.seats)
            case Figures():
                maps = (g for g in layout.boards.values() if component.on in ("", g.board.name))
                return random.choice(
                    [q for grid in filter(holds_figures, maps) for q in grid.squares]
                )
        least, most = layout.bounds[address]
        if least is None or most is None:
            return layout.start[address]
        return random.randint(least, most)

    def _variable(self, s: State, binding: Binding, random: Random) -> object:
        """What has been named out of this seat's sight, in an action that is still going on."""
        if binding.meaning:
            try:
                return binding.meaning(s)
            except Fault:
                return BLANK.get(binding.type, () if binding.type in ITEM_OF else None)
        named, pile = s[binding.slot], s[binding.slot + 2]
        if binding.type is Type.SQUARE:
            return random.choice(named.grid.squares)
        if binding.type is Type.FIGURE:
            return random.choice(self.layout.figures)
        if not isinstance(named, Card):
            return BLANK.get(binding.type, 0 if binding.type is Type.PLAYER else ())
        if pile is None or not s[pile]:
            return random.choice(self.layout.model.card_sets[named.back].cards)
        if binding.position and s[binding.position] in range(len(s[pile])):
            return s[pile][s[binding.position]]
        return random.choice(s[pile]) if self.layout.viewers[pile] else s[pile][-1]

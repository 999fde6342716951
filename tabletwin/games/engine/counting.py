"""Walks a game's whole tree. A history includes chance, one step for each card or die."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from tabletwin.games.engine import piles
from tabletwin.games.engine.events import Logged
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.loops import END, ITEMS
from tabletwin.games.engine.state import CLOCK, FUEL, LOG, POINT, State, advance
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Place
from tabletwin.games.language.model import Pile

LONGEST = 1_000
MOST_VISITS = 10_000_000
MOST_SLOTS = 15_000_000  # Held in memory at one time.
MERGING_SAVES = 100
MEMORIES_A_VISIT = 10  # Carrying so many along is as much work as a visit.


class TooLarge(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} Count its first moves with --depth, or use playtest.")


@dataclass(frozen=True)
class Count:
    terminal_histories: int
    information_states: list[int]
    random_play_value: list[Fraction] | None  # Unless the depth cut some games short.
    histories_by_depth: list[int]  # From depth 0.


def count(game: Game, depth: int | None = None) -> Count:
    _refuse_the_hopeless(game, depth)
    return Walk(game, depth).count()


def _refuse_the_hopeless(game: Game, depth: int | None) -> None:
    """Knuth's estimate: the product of the branchings along a random path, averaged."""
    random, sizes = Random(0), []
    for _ in range(30):
        s, size, moves, visited = game.start(), 1, 0, set()
        while s[POINT] and moves != depth:
            if depth is None and _position(game, s) in visited:
                raise TooLarge("The tree is endless: play can come back to the same position.")
            visited.add(_position(game, s))
            possible = list(dict.fromkeys(s[POINT].moves(s)))
            size, moves = size * len(possible), moves + 1
            advance(s, random.choice(possible))
            if moves > LONGEST:
                raise TooLarge(f"A game can last more than {LONGEST:,} moves.")
        sizes.append(size)
    estimate = sum(sizes) // len(sizes)
    if estimate > MOST_VISITS * (1 if game.layout.has_secrets else MERGING_SAVES):
        digits = int(estimate.bit_length() * 0.301)
        raise TooLarge(
            f"The tree is too large or endless: it has about 10^{digits} histories or more."
        )


def _position(game: Game, state: State) -> int:
    """A digest of a state, without the tallies that have no bearing on play."""
    s = state.copy()
    s[FUEL] = s[CLOCK] = 0
    for loop in game.layout.loops:
        if s[loop + END] == math.inf:
            s[loop] %= len(s[loop + ITEMS]) or 1
    return hash(tuple(map(_text, s)))


@dataclass(slots=True)
class Bundle:
    """Histories of one length that lead to the same state, and are walked on from there as one."""

    histories: int
    chance: Fraction
    # For each seat, a 64-bit digest of each past that it might remember here. With nothing
    # hidden there are none, since every history is then an information state of its own.
    memories: list[set[int]]

    def add(self, other: "Bundle") -> None:
        self.histories += other.histories
        self.chance += other.chance
        for own, more in zip(self.memories, other.memories, strict=True):
            own |= more


Level = dict[tuple[Any, ...], Bundle]


class Walk:
    def __init__(self, game: Game, depth: int | None) -> None:
        self.game, self.depth, self.visits, self.is_whole = game, depth, 0, True
        self.by_depth: Counter[int] = Counter()
        self.terminals, self.decisions = 0, [0] * game.seats
        self.seen: list[set[int]] = [set() for _ in range(game.seats) if game.layout.has_secrets]
        self.chances: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
        self.sinks = _sinks(game)

    def count(self) -> Count:
        """Level by level. What does not fit in memory is finished first, a part at a time."""
        start, bundle = self.game.start(), Bundle(1, Fraction(1), [{0} for _ in self.seen])
        first = {tuple(start): bundle} if self._goes_on(start, 0, 1, Fraction(1)) else {}
        stack = [self._following(first, 1, MOST_SLOTS)]
        while stack:
            if part := next(stack[-1], None):
                stack.append(self._following(*part))
            else:
                stack.pop()
        values = [
            sum((chance * payoffs[seat] for payoffs, chance in self.chances.items()), Fraction(0))
            for seat in range(self.game.seats)
        ]
        states = [len(each) for each in self.seen] or self.decisions
        by_depth = [self.by_depth[depth] for depth in range(len(self.by_depth))]
        return Count(self.terminals, states, values if self.is_whole else None, by_depth)

    def _following(self, level: Level, depth: int, room: int) -> Iterator[tuple[Level, int, int]]:
        """Empties a level into the next, which comes in parts that leave room for their own."""
        following: Level = {}
        held = 0
        while level:
            state, bundle = level.popitem()
            for child, arriving in self._children(list(state), bundle, depth):
                held += len(child) + 4 * sum(map(len, arriving.memories))
                if (known := following.setdefault(tuple(child), arriving)) is not arriving:
                    known.add(arriving)
                    held -= len(child)
            if held > room // 2:
                yield following, depth + 1, room // 2
                held = 0
        if following:
            yield following, depth + 1, room

    def _children(self, s: State, bundle: Bundle, depth: int) -> Iterator[tuple[State, Bundle]]:
        point = s[POINT]
        if (actor := None if point.by_chance else s[point.me]) is not None:
            self.decisions[actor] += bundle.histories
            if self.seen:
                self.seen[actor].update(hash((past, point)) for past in bundle.memories[actor])
        moves = point.moves(s)
        share = bundle.chance / len(moves)
        for move, shares in Counter(moves).items():
            advance(child := s.copy(), move)
            chance = share if shares == 1 else share * shares
            if not self._goes_on(child, depth, bundle.histories, chance):
                continue
            # Most moves are last ones, whose logs nobody needs. The others are made twice.
            memories, log = [], _log(s, move) if self.seen else []
            for seat, pasts in enumerate(bundle.memories):
                news = _news(log, seat, move if seat == actor else None)
                memories.append({_remember(past, news) for past in pasts})
                self.visits += len(pasts) // MEMORIES_A_VISIT
            child[FUEL] = limits.FUEL
            for pile in self.sinks:
                piles.empty(child, pile)
            yield child, Bundle(bundle.histories, chance, memories)

    def _goes_on(self, s: State, depth: int, histories: int, chance: Fraction) -> bool:
        self.visits += 1
        if self.visits > MOST_VISITS or depth > LONGEST:
            raise TooLarge("The tree is too large or endless.")
        self.by_depth[depth] += histories
        if s[POINT] is None:
            self.terminals += histories
            self.chances[self.game.judge.payoffs(s)] += chance
        elif depth == self.depth:
            self.is_whole = False
        return s[POINT] is not None and depth != self.depth


def _sinks(game: Game) -> list[int]:
    """Piles that only ever take in other piles. What lies there makes no difference to play."""
    model = game.model
    if model.every(flow.Campaign):
        return []
    targets = {move.target for move in model.every(flow.Move) if isinstance(move.what, Place)}
    read = {place.component.name for place in model.every(Place) if place not in targets}
    read |= {each.refill for each in model.table.values() if isinstance(each, Pile)}
    sinks = {place.component for place in targets if place.component.name not in read}
    return [pile for sink in sinks for pile in game.layout.instances(sink)]


def _log(state: State, move: Any) -> list[Logged]:
    s, log = state.copy(), list[Logged]()
    s[LOG] = log
    advance(s, move)
    return log


def _news(log: list[Logged], seat: int, move: Any) -> tuple[int, ...]:
    """What a seat was told, and its own move."""
    events = filter(None, (logged.told_to(1 << seat) for logged in log))
    told = [
        hash((e.kind, e.node, e.seat, e.source, e.target, *map(_text, e.values))) for e in events
    ]
    return tuple(told) if move is None else (*told, hash(tuple(map(_text, move))))


def _remember(past: int, news: tuple[int, ...]) -> int:
    """One at a time, so that it does not matter how many moves the news came in."""
    for each in news:
        past = hash((past, each))
    return past


def _text(value: Any) -> Any:
    """Python gives -1 and -2 the same hash."""
    return str(value) if isinstance(value, int) else value

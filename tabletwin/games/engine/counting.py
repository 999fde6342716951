"""Walks a game's whole tree. A history includes chance, one step for each card or die."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from ..language import limits
from .game import Game
from .loops import END, ITEMS
from .state import CLOCK, FUEL, LOG, POINT, State, advance

LONGEST = 1_000
MOST_VISITS = 10_000_000
MOST_SLOTS = 15_000_000  # Held in memory at one time.
MERGING_SAVES = 100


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
    walk = Walk(game, depth)
    if game.layout.has_secrets:
        walk.one_by_one()
    else:
        walk.level_by_level()
    return walk.count()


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


class Walk:
    def __init__(self, game: Game, depth: int | None) -> None:
        self.game, self.depth, self.visits, self.is_whole = game, depth, 0, True
        self.by_depth: Counter[int] = Counter()
        self.terminals, self.decisions = 0, [0] * game.seats
        self.chances: Counter[tuple[Any, Any]] = Counter()

    def count(self) -> Count:
        values = [Fraction(0)] * self.game.seats
        for (payoffs, (shares, of)), times in self.chances.items():
            values = [
                v + Fraction(shares * times * p, of) for v, p in zip(values, payoffs, strict=True)
            ]
        by_depth = [self.by_depth[depth] for depth in range(len(self.by_depth))]
        return Count(self.terminals, self.decisions, values if self.is_whole else None, by_depth)

    def goes_on(self, s: State, depth: int, histories: int, chance: tuple[int, int]) -> bool:
        self.visits += 1
        if self.visits > MOST_VISITS or depth > LONGEST:
            raise TooLarge("The tree is too large or endless.")
        self.by_depth[depth] += histories
        if s[POINT] is None:
            self.terminals += histories
            self.chances[self.game.judge.payoffs(s), chance] += 1
        elif depth == self.depth:
            self.is_whole = False
        return s[POINT] is not None and depth != self.depth

    def children(self, s: State, *, logged: bool) -> Iterator[tuple[Any, State, int, int]]:
        moves = s[POINT].moves(s)
        for move, shares in Counter(moves).items():
            child = s.copy()
            child[LOG] = [] if logged else None
            advance(child, move)
            yield move, child, shares, len(moves)

    def level_by_level(self) -> None:
        """With nothing hidden, each history is an information state, and equal states merge."""
        level, depth = {tuple(self.game.start()): (1, Fraction(1))}, 0
        while level:
            following: dict[tuple[Any, ...], tuple[int, Fraction]] = {}
            for state, (histories, chance) in level.items():
                if not self.goes_on(s := list(state), depth, histories, chance.as_integer_ratio()):
                    continue
                if not s[POINT].by_chance:
                    self.decisions[s[s[POINT].me]] += histories
                for _, child, shares, of in self.children(s, logged=False):
                    child[FUEL] = limits.FUEL
                    more, likelier = following.get(key := tuple(child), (0, 0))
                    following[key] = more + histories, chance * shares / of + likelier
                if len(following) * len(s) > MOST_SLOTS:
                    raise TooLarge("The tree is too large or endless.")
            level, depth = following, depth + 1

    def one_by_one(self) -> None:
        """A seat's information state is all that it was told, and its own moves."""
        seats = range(self.game.seats)
        seen: list[set[int]] = [set() for _ in seats]
        stack = [(self.game.start(), 0, (1, 1), [0 for _ in seats])]
        while stack:
            s, depth, chance, memories = stack.pop()
            if not self.goes_on(s, depth, 1, chance):
                continue
            actor = None if s[POINT].by_chance else s[s[POINT].me]
            if actor is not None:
                seen[actor].add(hash((memories[actor], s[POINT])))
            for move, child, shares, of in self.children(s, logged=True):
                told = memories
                if child[POINT]:
                    told = [
                        _remember(memories[p], child[LOG], p, move if p == actor else None)
                        for p in seats
                    ]
                stack.append((child, depth + 1, (chance[0] * shares, chance[1] * of), told))
        self.decisions = [len(each) for each in seen]


def _remember(memory: int, entries: list[Any], seat: int, move: Any) -> int:
    """A 64-bit digest stands for the whole memory."""
    for entry in entries:
        if event := entry.told_to(1 << seat):
            values = tuple(map(_text, event.values))
            memory = hash(
                (memory, event.kind, event.node, event.seat, event.source, event.target, values)
            )
    return memory if move is None else hash((memory, *map(_text, move)))


def _text(value: Any) -> Any:
    """Python gives -1 and -2 the same hash."""
    return str(value) if isinstance(value, int) else value

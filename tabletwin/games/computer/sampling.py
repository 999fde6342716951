"""Information-set Monte Carlo tree search.

Each iteration guesses what the seat cannot see, in a way that agrees with its past. Statistics are
kept by what the player to move would see in that guess, so the imagined opponents do not see
through cards either.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from random import Random
from time import monotonic
from typing import Any

from tabletwin.games.engine.decisions import Decision
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.state import CLOCK, EVERYONE, POINT, State, advance
from tabletwin.games.language.problems import Fault

EXPLORATION = 1.2  # In standard deviations of the rewards seen so far.
WIN = 100  # In the points of a model's `estimate`.
LONGEST_PLAYOUT = 1_000
BETWEEN_LOOKS = 8  # Random moves between two looks at the time.
# Where things are hidden, an opponent imagined as flawless can never be bluffed, and the search
# turns timid. So this share of opponents' moves is imagined as random.
WHIM = 0.5


@dataclass(slots=True)
class Node:
    visits: int = 0
    arms: dict[Any, list[float]] = field(default_factory=dict)  # Visits, and the sum of rewards.


class Search:
    def __init__(
        self, game: Game, random: Random, deadline: float, clock: Callable[[], float] = monotonic
    ) -> None:
        self.game, self.judge, self.random = game, game.judge, random
        self.deadline, self.clock = deadline, clock
        self.first_moves: Sequence[Any] = ()  # If not all are worth trying.
        self.fallible: set[int] = set()
        self.nodes: dict[Any, Node] = {}
        self.sights: dict[tuple[Decision, int], Callable[[State], Any]] = {}
        self.rewards, self.total, self.squares = 0, 0.0, 0.0

    def best_move(
        self, imagine: Callable[[int], State], seat: int, moves: Sequence[Any], iterations: int
    ) -> Any:
        root, self.first_moves = Node(), moves
        for count in range(iterations):
            if self.clock() > self.deadline:
                break
            s = imagine(count)
            if self.game.layout.has_secrets:
                sides = self.judge.sides(s)
                self.fallible = {other for other, side in enumerate(sides) if side != sides[seat]}
            self.iterate(s, root)
        tried = [move for move in moves if move in root.arms] or [self.random.choice(moves)]
        return max(tried, key=lambda move: root.arms.get(move, [0, 0.0]))

    def iterate(self, s: State, root: Node) -> None:
        path: list[tuple[list[float], int]] = []
        try:
            self._play(s, root, path)
            rewards = self._rewards(s)
        except Fault:
            # A guess may be one that the rules never reach, and must not stop the real match.
            return
        for arm, seat in path:
            arm[0] += 1
            arm[1] += rewards[seat]
        own = rewards[path[0][1]] if path else 0
        self.rewards, self.total = self.rewards + 1, self.total + own
        self.squares += own * own

    def _play(self, s: State, root: Node, path: list[tuple[list[float], int]]) -> None:
        """Down the tree to a move that is new, and at random from there."""
        random, clock, in_tree, moved = self.random.random, s[CLOCK], True, 0
        while moved < LONGEST_PLAYOUT and (point := s[POINT]):
            if s[CLOCK] != clock and not point.by_chance:
                return
            if moved and self.clock() > self.deadline:
                return
            if not in_tree:
                self.game.play_on(s, random, BETWEEN_LOOKS, clock=clock)
                moved += BETWEEN_LOOKS
                continue
            moves = self.first_moves if self.first_moves and not moved else point.moves(s)
            if not point.by_chance and len(moves) > 1 and self._thinks(s[point.me]):
                node = self._node(point, s) if moved else root
                move = self._select(node, moves)
                in_tree = move in node.arms and node.arms[move][0] > 0
                path.append((node.arms.setdefault(move, [0, 0.0]), s[point.me]))
            else:
                move = moves[int(random() * len(moves))]
            advance(s, move)
            moved += 1

    def _thinks(self, seat: int) -> bool:
        return seat not in self.fallible or self.random.random() >= WHIM

    def _node(self, point: Decision, s: State) -> Node:
        seat = s[point.me]
        if (sight := self.sights.get((point, seat))) is None:
            sight = self.sights[point, seat] = itemgetter(*self._visible_slots(point, seat))
        if (node := self.nodes.get(key := sight(s))) is None:
            node = self.nodes[key] = Node()
        return node

    def _visible_slots(self, point: Decision, seat: int) -> list[int]:
        layout, slots = self.game.layout, [POINT, point.me]
        for address in layout.spots:
            if layout.viewers[address] >> seat & 1:
                slots += layout.boards[address].slots if address in layout.boards else [address]
        slots += [frame.slot for frame in point.scope.frames if frame.slot]
        return slots + [each.slot for each in point.bindings if each.knower in (EVERYONE, point.me)]

    def _select(self, node: Node, moves: Sequence[Any]) -> Any:
        node.visits += 1
        arms = node.arms
        if untried := [move for move in moves if move not in arms or not arms[move][0]]:
            return self.random.choice(untried)
        variance = self.squares / self.rewards - (self.total / self.rewards) ** 2
        bonus = EXPLORATION * math.sqrt(max(variance, 0.5) * math.log(node.visits))
        return max(moves, key=lambda m: arms[m][1] / arms[m][0] + bonus / math.sqrt(arms[m][0]))

    def _rewards(self, s: State) -> Sequence[float]:
        judge, is_over = self.judge, s[POINT] is None
        if not judge.estimate:
            return judge.payoffs(s) if is_over else [0] * self.game.seats
        estimates, sides = judge.estimate(s), judge.sides(s)
        if judge.for_stakes:
            return judge.payoffs(s) if is_over else estimates
        payoffs = judge.payoffs(s) if is_over else [0] * self.game.seats
        return [
            own
            - max(
                (e for e, other in zip(estimates, sides, strict=True) if other != side), default=0
            )
            + WIN * payoff
            for own, side, payoff in zip(estimates, sides, payoffs, strict=True)
        ]

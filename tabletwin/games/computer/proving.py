"""Monte Carlo tree search for games with no secrets and no chance, which proves what it can.

A position whose result is certain is not searched again, so a forced win or loss is known as such
(MCTS-Solver). Where moves put pieces on squares, a square is also judged by the playouts in which
the same player took it later on (RAVE).
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from tabletwin.games.engine.game import Game
from tabletwin.games.engine.state import POINT, WINNERS, State, advance
from tabletwin.games.language import flow
from tabletwin.games.language.model import walk
from tabletwin.games.language.problems import Fault

EXPLORATION = 0.8  # Rewards are from -1 to 1.
EXPLORATION_OF_SQUARES = 0.3
TRUST_IN_LATER = 300  # At so many visits, a square's own playouts count as much as the later ones.
MARGIN = 0.5  # The share of a reward that goes by how far ahead a score is.
LONGEST_PLAYOUT = 1_000
BETWEEN_LOOKS = 16  # Random moves between two looks at the time.
MOST_SLOTS = 10_000_000  # The memory that a tree may take, counted in slots of a state.
SLOTS_A_MOVE = 15
CHANCE = (flow.RollDie, flow.RollDice, flow.Skill, flow.Draw, flow.Take, flow.Peek)


def suits(game: Game) -> bool:
    judge = game.judge
    has_chance = any(game.model.every(kind) for kind in CHANCE)
    return not (has_chance or game.layout.has_secrets or judge.estimate or judge.for_stakes)


class _Proof(NamedTuple):
    payoffs: Sequence[int]
    moves: int  # Until the end.


class _Node:
    """A move and the position after it, which is not made until the move is first tried."""

    __slots__ = (
        "children",
        "later",
        "later_total",
        "move",
        "proof",
        "seat",
        "state",
        "total",
        "visits",
    )

    def __init__(self, move: Any, seat: int) -> None:
        self.move, self.seat = move, seat
        self.state: State = []
        self.children: list[_Node] = []
        self.proof: _Proof | None = None
        self.visits, self.total = 0, 0.0  # The rewards are those of the seat that made the move.
        self.later, self.later_total = 1, 1.0  # One win to begin with, so that it is looked at.

    def merit(self) -> tuple[float, float]:
        """A sure win, the sooner the better; then what was tried most; then the longest defence."""
        payoff = self.proof.payoffs[self.seat] if self.proof else 0
        return payoff, -payoff * self.proof.moves if self.proof and payoff else self.visits


class Tree:
    def __init__(
        self,
        game: Game,
        s: State,
        moves: Sequence[Any],
        random: Random,
        has_time: Callable[[], bool],
    ) -> None:
        self.game, self.random, self.has_time = game, random, has_time
        self.slots = 0
        self.root = _Node(None, seat := s[s[POINT].me])
        self.root.state, self.root.children = s, self._shuffled(moves, seat)
        actions = {move[0].action for move in moves}
        self.by_squares = all(any(isinstance(n, flow.Put) for n in walk(a.body)) for a in actions)
        self.margins, self.squared_margins = 0, 0.0

    def best_move(self, iterations: int) -> Any:
        for _ in range(iterations):
            if self.root.proof or self.slots > MOST_SLOTS or not self.has_time():
                break
            self._iterate()
        return max(self.root.children, key=_Node.merit).move

    def _shuffled(self, moves: Sequence[Any], seat: int) -> list[_Node]:
        nodes = [_Node(move, seat) for move in moves]
        self.random.shuffle(nodes)
        self.slots += SLOTS_A_MOVE * len(nodes)
        return nodes

    def _iterate(self) -> None:
        path, made, movers = [node := self.root], list[Any](), list[int]()
        try:
            while node.state and not node.proof:
                if not node.children:
                    point = node.state[POINT]
                    node.children = self._shuffled(point.moves(node.state), node.state[point.me])
                path.append(node := self._select(node))
            if not node.state:
                self._reach(node, path[-2])
            rewards = node.proof.payoffs if node.proof else self._play_out(node, made, movers)
        except Fault:
            # The match would refuse to go this way.
            node.proof = _Proof(rewards := [-1] * self.game.seats, 0)
        for each in path:
            each.visits += 1
            each.total += rewards[each.seat]
        if self.by_squares:
            self._credit_later_moves(path, set(zip(made, movers, strict=True)), rewards)
        for each in reversed(path[:-1] if node.proof else ()):
            if not _prove(each):
                break

    def _reach(self, node: _Node, parent: _Node) -> None:
        node.state = s = parent.state.copy()
        self.slots += len(s)
        advance(s, node.move)
        if s[POINT] is None:
            node.proof = _Proof(self.game.judge.payoffs(s), 0)

    def _select(self, node: _Node) -> _Node:
        exploration = EXPLORATION_OF_SQUARES if self.by_squares else EXPLORATION
        bonus = exploration * math.sqrt(math.log(node.visits + 1))
        best, highest = node.children[0], -math.inf
        for child in node.children:
            visits = child.visits
            if child.proof:
                worth = child.proof.payoffs[child.seat] * 100.0
            elif self.by_squares:
                later = child.later_total / child.later
                trust = TRUST_IN_LATER / (TRUST_IN_LATER + visits)
                own = child.total / visits if visits else later
                worth = own + trust * (later - own) + bonus / math.sqrt(visits + 1)
            elif visits:
                worth = child.total / visits + bonus / math.sqrt(visits)
            else:
                return child
            if worth > highest:
                best, highest = child, worth
        return best

    def _play_out(self, node: _Node, made: list[Any], movers: list[int]) -> Sequence[float]:
        s, noted = node.state.copy(), made if self.by_squares else None
        try:
            for _ in range(LONGEST_PLAYOUT // BETWEEN_LOOKS):
                self.game.play_on(s, self.random.random, BETWEEN_LOOKS, made=noted, movers=movers)
                if s[POINT] is None:
                    return self._rewards(s)
                if not self.has_time():
                    break
        except Fault:
            pass  # It lies far down one random line, and proves nothing about this position.
        return [0] * self.game.seats

    def _rewards(self, s: State) -> Sequence[float]:
        """How far ahead a score is varies less from playout to playout than who wins."""
        judge = self.game.judge
        _, scores, payoffs = judge.outcome(s)
        if not (judge.by_score and scores and s[WINNERS] is None):
            return payoffs
        mean = sum(scores) / len(scores)
        self.margins += 1
        self.squared_margins += (scores[0] - mean) ** 2
        usual = math.sqrt(self.squared_margins / self.margins) or 1
        return [
            (1 - MARGIN) * payoff + MARGIN * math.tanh(judge.sign * (score - mean) / usual)
            for payoff, score in zip(payoffs, scores, strict=True)
        ]

    def _credit_later_moves(
        self, path: list[_Node], made: set[tuple[Any, int]], rewards: Sequence[float]
    ) -> None:
        for node in reversed(path):
            for child in node.children:
                if (child.move, child.seat) in made:
                    child.later += 1
                    child.later_total += rewards[child.seat]
            made.add((node.move, node.seat))


def _prove(node: _Node) -> bool:
    """Settles a position in which one move is sure to win, or every move's result is known."""
    seat = node.children[0].seat
    proofs = [child.proof for child in node.children if child.proof]
    best = max(proofs, key=lambda each: (each.payoffs[seat], -each.payoffs[seat] * each.moves))
    if best.payoffs[seat] > 0 or len(proofs) == len(node.children):
        node.proof = _Proof(best.payoffs, best.moves + 1)
    return node.proof is not None

"""Solves a small game with secrets for a mix of moves that no opponent can take advantage of.

A search from one's own cards cannot find a bluff's worth, which lies in what one would have done
with other cards. This goes through every deal from the start, by regret matching (CFR+). The result
depends on the rules alone, and is looked up by what the seat has been told.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from threading import Lock
from typing import Any, NamedTuple

from tabletwin.games.computer.evidence import Fact, facts_in
from tabletwin.games.engine.events import Logged
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.state import LOG, POINT, State, advance
from tabletwin.games.engine.views import mask_of
from tabletwin.games.language.problems import Fault

HISTORIES_AN_ITERATION = 4  # The largest tree that is solved, for each iteration of a strength.
MOST_HISTORIES = 30_000
ITERATIONS_A_ROUND = 30
FEWEST_ROUNDS, MOST_ROUNDS = 20, 200
LONGEST = 60  # Moves in one game.
PROBES = 10  # Random games by which the tree's size is estimated.
NOISE = 0.02  # A move with a smaller share is left over from the first rounds.


class _TooLarge(Exception):
    pass


class _Situation:
    """All the histories that the seat to move cannot tell apart."""

    def __init__(self, seat: int, moves: int) -> None:
        self.seat, self.mix = seat, [1 / moves] * moves
        self.regrets, self.played = [0.0] * moves, [0.0] * moves

    def learn(self) -> None:
        self.regrets = [max(regret, 0) for regret in self.regrets]
        if total := sum(self.regrets):
            self.mix = [regret / total for regret in self.regrets]

    def shares(self) -> list[float]:
        weights = self.played if any(self.played) else self.mix
        return [weight if weight >= NOISE * max(weights) else 0 for weight in weights]


@dataclass(slots=True)
class _History:
    situation: _Situation | None = None
    odds: Sequence[float] = ()  # Where chance moves.
    following: list["_History"] = field(default_factory=list)
    payoffs: Sequence[int] = ()  # At the end.


class _Unvisited(NamedTuple):
    history: _History
    state: State
    memories: list[int]  # For each seat, the number of all that it has been told.
    length: int


class _Solver:
    """Works in small steps, so that it can stop when a move is due and go on at the next."""

    def __init__(self, game: Game, most_histories: int, rounds: int) -> None:
        self.memories: dict[tuple[int, Fact], int] = {}
        self.situations: dict[tuple[Any, ...], _Situation] = {}
        self.rounds, self.lock = 0, Lock()
        self.steps = self._solve(game, most_histories, rounds)

    def work(self, has_time: Callable[[], bool]) -> None:
        try:
            while has_time() and next(self.steps, False):
                pass
        except (_TooLarge, Fault):
            self.memories, self.situations = {}, {}

    def remember(self, memory: int, log: Iterable[Logged], seat: int) -> int:
        for fact in facts_in(log, mask_of([seat])):
            # Those who choose at once may do so in any order.
            if not (fact.kind == "committed" and getattr(fact.node, "at_once", False)):
                memory = self.memories.setdefault((memory, fact), len(self.memories) + 1)
        return memory

    def _solve(self, game: Game, most_histories: int, rounds: int) -> Iterator[bool]:
        yield from _estimate(game, most_histories)
        root, histories = _History(), 1
        memories = [self.remember(0, game.opening, seat) for seat in range(game.seats)]
        waiting = [_Unvisited(root, game.start(), memories, 0)]
        while waiting:
            waiting += (more := self._visit(game, unvisited := waiting.pop()))
            histories += len(unvisited.history.following)
            if histories > most_histories or any(each.length > LONGEST for each in more):
                raise _TooLarge
            yield True
        for number in range(1, rounds + 1):
            for seat in range(game.seats):
                _value(root, seat, number * number, 1)
                for situation in self.situations.values():
                    if situation.seat == seat:
                        situation.learn()
                yield True
            self.rounds = number

    def _visit(self, game: Game, unvisited: _Unvisited) -> list[_Unvisited]:
        history, s, memories, length = unvisited
        point = s[POINT]
        moves = Counter(point.moves(s))
        if point.by_chance:
            history.odds = [shares / moves.total() for shares in moves.values()]
        else:
            key = (seat := s[point.me]), memories[seat], tuple(moves)
            history.situation = self.situations.setdefault(key, _Situation(seat, len(moves)))
        more = []
        for move in moves:
            after, log = s.copy(), list[Logged]()
            after[LOG] = log
            advance(after, move)
            history.following.append(following := _History())
            if after[POINT] is None:
                following.payoffs = game.judge.payoffs(after)
            else:
                told = [self.remember(memory, log, seat) for seat, memory in enumerate(memories)]
                more.append(_Unvisited(following, after, told, length + 1))
        return more


def _estimate(game: Game, most_histories: int) -> Iterator[bool]:
    """Refuses what is far too large, by the product of the branchings along a few random games."""
    random, total = Random(0), 0
    for _ in range(PROBES):
        s, size = game.start(), 1
        for _ in range(LONGEST):
            if s[POINT] is None:
                break
            moves = list(dict.fromkeys(s[POINT].moves(s)))
            size *= len(moves)
            if total + size > 2 * PROBES * most_histories:
                raise _TooLarge
            advance(s, random.choice(moves))
            yield True
        total += size


def _value(history: _History, seat: int, own_reach: float, others_reach: float) -> float:
    """What a history is worth to a seat under the present mixes. It adds up that seat's regrets."""
    if history.payoffs:
        return history.payoffs[seat]
    situation, value = history.situation, 0.0
    if situation is None or situation.seat != seat:
        shares = situation.mix if situation else history.odds
        for share, following in zip(shares, history.following, strict=True):
            if share:
                value += share * _value(following, seat, own_reach, others_reach * share)
        return value
    values = []
    for share, following in zip(situation.mix, history.following, strict=True):
        values.append(_value(following, seat, own_reach * share, others_reach))
        value += share * values[-1]
    for place, each in enumerate(values):
        situation.regrets[place] += others_reach * (each - value)
        situation.played[place] += own_reach * situation.mix[place]
    return value


_solver = lru_cache(maxsize=4)(_Solver)


def mix_for(
    match: Match, seat: int, moves: Sequence[Any], iterations: int, has_time: Callable[[], bool]
) -> list[float] | None:
    """A weight for each move, unless the game is too large or not yet solved well enough."""
    game = match.game
    if not game.layout.has_secrets or game.seats == 1 or game.model.result.rule == "together":
        return None
    rounds = min(iterations // ITERATIONS_A_ROUND, MOST_ROUNDS)
    if rounds < FEWEST_ROUNDS:
        return None
    solver = _solver(game, min(iterations * HISTORIES_AN_ITERATION, MOST_HISTORIES), rounds)
    with solver.lock:
        solver.work(has_time)
        if solver.rounds < FEWEST_ROUNDS:
            return None
        situation = solver.situations.get((seat, solver.remember(0, match.log, seat), tuple(moves)))
        return situation.shares() if situation else None

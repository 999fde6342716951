"""Looks a few moves ahead for a win that nobody can prevent, or a loss that others can force."""

from collections.abc import Callable, Sequence
from typing import Any

from tabletwin.games.engine.game import Game
from tabletwin.games.engine.state import POINT, State, advance
from tabletwin.games.language.problems import Fault

WON, OPEN, LOST = 1, 0, -1
DEEPEST = 12  # Moves, dice included.


class _Spent(Exception):
    """There is no time or no allowance of positions left."""


def worth_trying(
    game: Game,
    worlds: Sequence[State],
    moves: Sequence[Any],
    positions: int,
    has_time: Callable[[], bool],
) -> Sequence[Any]:
    """The moves that win soonest in every world, or else those that are not lost in every one.

    With secrets, only what a move does at once counts: looking further would have every player
    see through the cards. With stakes, the size of a win matters and every move stays.
    """
    if game.judge.for_stakes:
        return moves
    prover = _Prover(game, worlds[0], positions, has_time)
    try:
        for depth in range(1 if game.layout.has_secrets else DEEPEST):
            prover.was_cut_short = False
            verdicts = [prover.verdict_on(move, worlds, depth) for move in moves]
            if WON in verdicts:
                return [move for move, each in zip(moves, verdicts, strict=True) if each == WON]
            if OPEN not in verdicts:
                break  # All lose, and these are the ones that lose last.
            moves = [move for move, each in zip(moves, verdicts, strict=True) if each == OPEN]
            if len(moves) == 1 or not prover.was_cut_short:
                break
    except _Spent:
        pass
    return moves


class _Prover:
    """Judges for the seat that is to move. It takes every other side to be against that seat."""

    def __init__(self, game: Game, s: State, positions: int, has_time: Callable[[], bool]) -> None:
        self.judge, self.seat = game.judge, int(s[s[POINT].me])
        self.positions, self.has_time, self.was_cut_short = positions, has_time, False

    def verdict_on(self, move: Any, worlds: Sequence[State], depth: int) -> int:
        first = self._after(worlds[0], move, depth)
        is_sure = first != OPEN and all(self._after(s, move, depth) == first for s in worlds[1:])
        return first if is_sure else OPEN

    def _after(self, before: State, move: Any, depth: int) -> int:
        self.positions -= 1
        if self.positions < 0 or not self.has_time():
            raise _Spent
        try:
            advance(s := before.copy(), move)
            if s[POINT] is None:
                return self.judge.payoffs(s)[self.seat]
            if depth == 0:
                self.was_cut_short = True
                return OPEN
            return self._at(s, depth - 1)
        except Fault:
            return OPEN

    def _at(self, s: State, depth: int) -> int:
        point = s[POINT]
        verdicts = (self._after(s, move, depth) for move in dict.fromkeys(point.moves(s)))
        if point.by_chance:
            first = next(verdicts)
            return first if first != OPEN and all(each == first for each in verdicts) else OPEN
        sides = self.judge.sides(s)
        wanted = WON if sides[s[point.me]] == sides[self.seat] else LOST
        best = -wanted
        for verdict in verdicts:
            if verdict == wanted:
                return wanted
            if verdict == OPEN:
                best = OPEN
        return best

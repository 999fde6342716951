"""Imagines whole pasts that agree with all that a seat has seen.

A past is played from the start, and each move that the seat did not see is made up. Where that
contradicts what it was told, one of the made-up moves is changed, and the change is kept if the
past then gets at least as far. Once one reaches the present, further changes give further worlds.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from tabletwin.games.computer.evidence import Evidence, facts_in
from tabletwin.games.computer.guessing import turn_to
from tabletwin.games.engine.decisions import AtOnce, Seated
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.state import FUEL, LOG, POINT, State, advance
from tabletwin.games.language import limits
from tabletwin.games.language.problems import Fault

RECENT, RETRIES = 8, 6  # At a dead end, one of so many last moves is made anew, so many times.
STUCK = 60  # After so many changes that get no further, a worse past is kept, to get unstuck.


class _Moment(NamedTuple):
    state: State
    told: int  # How many facts have come true.
    own: int  # How many of its own moves the seat has made.


class _Step(NamedTuple):
    before: _Moment
    move: Any
    is_free: bool  # Another move might have looked the same.


class _Past(NamedTuple):
    steps: list[_Step]
    end: _Moment
    is_whole: bool


def worlds(
    match: Match, seat: int, wanted: int, random: Random, may_go_on: Callable[[int], bool]
) -> list[State]:
    """Up to so many states, each with the seat to move. `may_go_on` is given the moves tried."""
    return _Deducer(match, seat, random, may_go_on).worlds(wanted)


class _Deducer:
    def __init__(
        self, match: Match, seat: int, random: Random, may_go_on: Callable[[int], bool]
    ) -> None:
        self.seat, self.random, self.may_go_on, self.tried = seat, random, may_go_on, 0
        self.evidence, self.point = Evidence(match, seat), match.state[POINT]
        self.keys = self._keys(match.state)
        opening = len(facts_in(match.game.opening, self.evidence.viewer))
        self.start = _Moment(match.game.start(), opening, 0)

    def worlds(self, wanted: int) -> list[State]:
        past, found, idle = self._played([], self.start, ()), list[State](), 0
        while self.may_go_on(self.tried) and len(found) < wanted:
            if past.is_whole:
                found.append(past.end.state)
            if not (free := [number for number, step in enumerate(past.steps) if step.is_free]):
                break
            number, self.tried = self.random.choice(free), self.tried + 1
            # Keeping the later moves mends one thing at a time; dropping them gives fresh worlds.
            keeps = self.random.random() < (0.5 if past.is_whole else 0.9)
            later = [None, *(step.move for step in past.steps[number + 1 :])] if keeps else ()
            changed = self._played(past.steps[:number], past.steps[number].before, later)
            idle = 0 if changed.end.told > past.end.told else idle + 1
            is_as_good = changed.end.told >= past.end.told or idle % STUCK == STUCK - 1
            if changed.is_whole or (is_as_good and not past.is_whole):
                past = changed
        states = [each.copy() for each in found or ([past.end.state] if past.is_whole else [])]
        for s in states:
            s[FUEL] = limits.FUEL
            turn_to(s, self.seat)
        return states

    def _keys(self, state: State) -> set[str]:
        """What the seat is offered, which may itself tell it something."""
        s = state.copy()
        s[POINT].turn_to(s, self.seat)
        return set(map(s[POINT].key, s[POINT].moves(s)))

    def _played(self, steps: list[_Step], now: _Moment, preferred: Sequence[Any]) -> _Past:
        """Goes on until the present, or until no move fits."""
        first, goal = len(steps), (len(self.evidence.facts), len(self.evidence.own_moves))
        stalled, retries = -1, 0
        try:
            while (point := now.state[POINT]) and self.may_go_on(self.tried):
                is_now = point is self.point and (now.told, now.own) == goal
                if is_now and self.seat in point.waiting(now.state):
                    return _Past(steps, now, self._keys(now.state) == self.keys)
                place = len(steps) - first
                if made := self._step(now, preferred[place] if place < len(preferred) else None):
                    steps.append(made[0])
                    now = made[1]
                    continue
                retries, stalled = (0, now.told) if now.told > stalled else (retries + 1, stalled)
                recent = range(max(len(steps) - RECENT, first + 1), len(steps))
                if retries == RETRIES or not (free := [n for n in recent if steps[n].is_free]):
                    break
                back = self.random.choice(free)
                now, steps, preferred = steps[back].before, steps[:back], preferred[: back - first]
        except Fault:
            pass  # The real match met none, so this past is not it.
        return _Past(steps, now, False)

    def _step(self, now: _Moment, preferred: Any) -> tuple[_Step, _Moment] | None:
        s, evidence = now.state.copy(), self.evidence
        point, is_own = s[POINT], self._turn(s, now.told) == self.seat
        moves = point.moves(s)
        if is_own:
            moves = [
                m for m in moves if [point.key(m)] == evidence.own_moves[now.own : now.own + 1]
            ]
        else:
            moves = evidence.narrowed(s, now.told, moves)
        order = [preferred] if preferred is not None and preferred in moves else []
        for move in dict.fromkeys([*order, *self.random.sample(list(moves), len(moves))]):
            self.tried += 1
            after = s.copy()
            after[LOG] = []
            advance(after, move)
            facts, after[LOG] = facts_in(after[LOG], evidence.viewer), None
            if facts == evidence.facts[now.told : now.told + len(facts)]:
                step = _Step(now, move, is_free=len(set(moves)) > 1)
                return step, _Moment(after, now.told + len(facts), now.own + is_own)
        return None

    def _turn(self, s: State, told: int) -> int | None:
        """Whose move it is. Of several who choose at once, the one whom the seat saw do so next."""
        point = s[POINT]
        if isinstance(point, AtOnce):
            seen = (f.seat for f in self.evidence.facts[told : told + 1] if f.kind == "committed")
            if (seat := next(seen, None)) is not None and seat in point.waiting(s):
                point.turn_to(s, seat)
        return int(s[point.me]) if isinstance(point, Seated) else None

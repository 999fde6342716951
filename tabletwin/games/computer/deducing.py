"""Imagines whole pasts that agree with all that a seat has seen.

A past is played from the start, and each move that the seat did not see is made up. Planners
suggest those that deal cards and lay out hidden boards, and learn from each past that fails. Where
that leads nowhere, one made-up move is changed, and the change is kept if the past then gets at
least as far. However it was found, every world has been played through by the rules.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from tabletwin.games.computer.board_plans import BoardPlanner
from tabletwin.games.computer.card_plans import CardPlanner
from tabletwin.games.computer.counting_cards import CardCount
from tabletwin.games.computer.evidence import Evidence, facts_in
from tabletwin.games.computer.guessing import Guesser, turn_to
from tabletwin.games.engine.decisions import AtOnce, Seated
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.state import FUEL, POINT, State
from tabletwin.games.language import limits
from tabletwin.games.language.problems import Fault

RECENT, RETRIES = 8, 6  # At a dead end, one of so many last moves is made anew, so many times.
PATIENCE = 20  # Plans that may fail without teaching anything, and two more for each that fits.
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
    match: Match,
    seat: int,
    wanted: int,
    random: Random,
    may_go_on: Callable[[int], bool],
    may_seek_the_first: Callable[[int], bool] | None = None,
) -> list[State]:
    """Up to so many states, each with the seat to move. Both limits are given the moves tried."""
    deducer = _Deducer(match, seat, random, may_go_on, may_seek_the_first or may_go_on)
    return deducer.worlds(wanted)


class _Deducer:
    def __init__(
        self,
        match: Match,
        seat: int,
        random: Random,
        may_go_on: Callable[[int], bool],
        may_seek_the_first: Callable[[int], bool],
    ) -> None:
        self.seat, self.random, self.tried, self.found = seat, random, 0, list[State]()
        self.may_seek_more, self.may_seek_the_first = may_go_on, may_seek_the_first
        self.evidence, self.point = Evidence(match, seat), match.state[POINT]
        self.keys = self._keys(match.state)
        self.own_moves: dict[int, Any] = {}  # Those that have been looked up by their keys.
        opening = len(facts_in(match.game.opening, self.evidence.viewer))
        self.start = _Moment(match.game.start(), opening, 0)
        count = CardCount(match.game.layout, self.evidence.facts)
        guesser = Guesser(match.game, match.state, seat, count.pools())
        self.boards = BoardPlanner(self.evidence, guesser.known, random, self.may_go_on)
        planners = (self.boards, CardPlanner(self.evidence, count, guesser, random, self.may_go_on))
        self.planners = [each for each in planners if each.applies]
        self.follows_plans = bool(self.planners)

    def worlds(self, wanted: int) -> list[State]:
        past = self._by_plans(wanted) if self.planners else self._played([], self.start, ())
        self.follows_plans = False
        self._by_changes(past, wanted)
        states = [each.copy() for each in self.found]
        for s in states:
            s[FUEL] = limits.FUEL
            turn_to(s, self.seat)
        return states

    def may_go_on(self) -> bool:
        return (self.may_seek_more if self.found else self.may_seek_the_first)(self.tried)

    def _by_plans(self, wanted: int) -> _Past:
        """Gives the past that got furthest."""
        best, patience = _Past([], self.start, False), PATIENCE
        while patience and len(self.found) < wanted and self.may_go_on():
            for planner in self.planners:
                planner.plan()
            past = self._played([], self.start, ())
            best = max(past, best, key=lambda each: (each.is_whole, each.end.told))
            if past.is_whole:
                self.found.append(past.end.state)
                patience += 2
            elif not self._learns_from(past.end):
                patience -= 1
        return best

    def _learns_from(self, end: _Moment) -> bool:
        try:
            return any(planner.learn(end.state, end.told) for planner in self.planners)
        except Fault:
            return False

    def _by_changes(self, past: _Past, wanted: int) -> None:
        idle = 0
        while len(self.found) < wanted:
            if past.is_whole:
                self.found.append(past.end.state)
            free = [number for number, step in enumerate(past.steps) if step.is_free]
            if not (free and self.may_go_on()):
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

    def _keys(self, state: State) -> set[str]:
        """What the seat is offered, which may itself tell it something."""
        s = state.copy()
        s[POINT].turn_to(s, self.seat)
        return set(map(s[POINT].key, s[POINT].moves(s)))

    def _looks_right(self, s: State) -> bool:
        is_same_table = self.evidence.looks_like_now(s) and self.boards.looks_right(s)
        return is_same_table and self._keys(s) == self.keys

    def _played(self, steps: list[_Step], now: _Moment, preferred: Sequence[Any]) -> _Past:
        """Goes on until the present, or until no move fits."""
        first, goal = len(steps), (len(self.evidence.facts), len(self.evidence.own_moves))
        stalled, retries = -1, 0
        try:
            while (point := now.state[POINT]) and self.may_go_on():
                is_now = point is self.point and (now.told, now.own) == goal
                if is_now and self.seat in point.waiting(now.state):
                    return _Past(steps, now, self._looks_right(now.state))
                place = len(steps) - first
                if made := self._step(now, preferred[place] if place < len(preferred) else None):
                    steps.append(made[0])
                    now = made[1]
                    continue
                retries, stalled = (0, now.told) if now.told > stalled else (retries + 1, stalled)
                recent = range(max(len(steps) - RECENT, first + 1), len(steps))
                free = [n for n in recent if steps[n].is_free]
                if self.follows_plans or retries == RETRIES or not free:
                    break
                back = self.random.choice(free)
                now, steps, preferred = steps[back].before, steps[:back], preferred[: back - first]
        except Fault:
            pass  # The real match met none, so this past is not it.
        return _Past(steps, now, False)

    def _step(self, now: _Moment, preferred: Any) -> tuple[_Step, _Moment] | None:
        s = now.state.copy()
        is_own = self._turn(s, now.told) == self.seat
        if move := self.evidence.announced(s, now.told):
            self.boards.study_shot(s, move)
            # What is open by public things alone was open in every past that has got this far.
            is_open = not move[0].reads_secrets or move in move[0].moves(s)
            moves, is_free = [move] if is_open else [], False
        elif is_own:
            moves, is_free = self._own_move(s, now.own), False
        else:
            possible = s[POINT].moves(s)
            moves = self._in_order(s, now.told, possible, preferred)
            is_free = len(possible) > 1 and not self.evidence.is_plain_to_see(s, now.told)
        for move in moves:
            self.tried += 1
            after, facts = self.evidence.outcome_of(s, move)
            if self.evidence.agrees(now.told, facts):
                later = _Moment(after, now.told + len(facts), now.own + is_own)
                return _Step(now, move, is_free), later
        return None

    def _own_move(self, s: State, number: int) -> list[Any]:
        point, moves = s[POINT], s[POINT].moves(s)
        if (known := self.own_moves.get(number)) is not None and known in moves:
            return [known]
        found = [m for m in moves if [point.key(m)] == self.evidence.own_moves[number : number + 1]]
        self.own_moves[number] = found[0] if found else None
        return found[:1]

    def _in_order(self, s: State, told: int, moves: Sequence[Any], preferred: Any) -> list[Any]:
        """The moves to try. A plan stands or falls as a whole, so it leaves only one."""
        for planner in self.planners if self.follows_plans else ():
            if (planned := planner.suggestion(s, told, moves)) is not None and planned in moves:
                return [planned]
        moves = self.evidence.narrowed(s, told, moves)
        first = [preferred] if preferred is not None and preferred in moves else []
        return list(dict.fromkeys([*first, *self.random.sample(list(moves), len(moves))]))

    def _turn(self, s: State, told: int) -> int | None:
        """Whose move it is. Of several who choose at once, the one whom the seat saw do so next."""
        point = s[POINT]
        if isinstance(point, AtOnce):
            seen = (f.seat for f in self.evidence.facts[told : told + 1] if f.kind == "committed")
            if (seat := next(seen, None)) is not None and seat in point.waiting(s):
                point.turn_to(s, seat)
        return int(s[point.me]) if isinstance(point, Seated) else None

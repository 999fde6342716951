"""Suggests where pieces were put on a hidden board, so that an imagined past is likely to fit.

It tries what each secret choice would put there, and what the seat is told when it names an empty
square or a taken one. It then picks choices that cover every hit and no miss.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from tabletwin.games.computer.evidence import Evidence, Fact
from tabletwin.games.engine.boards import Grid, Square
from tabletwin.games.engine.decisions import AtOnce, Decision
from tabletwin.games.engine.offers import Move
from tabletwin.games.engine.state import POINT, State, advance
from tabletwin.games.language import flow
from tabletwin.games.language.model import walk

MOST_TRIES = 300  # Choices tried for one plan of one board.
# A choice that covers one more hit leaves the others freer, so it belongs to more of the pasts.
ODDS_OF_A_HIT = 5
Turn = tuple[int, int]  # How many facts the seat had been told, and who chose.


class _Laying(NamedTuple):
    move: Move
    bits: int  # The squares that it fills.


class _Board:
    """What is known of one hidden board."""

    def __init__(self, grid: Grid, known: State, viewer: int) -> None:
        self.grid, self.known = grid, known
        pairs = zip(grid.squares, known[grid.shown], strict=True)
        self.shown = grid.bits(square for square, seats in pairs if seats & viewer)
        self.taken, self.empty = known[grid.address], self.shown & ~known[grid.address]
        self.layings: dict[Turn, list[_Laying]] = {}
        self.shown_together: set[int] = set()
        self.failures: Counter[int] = Counter()

    def looks_right(self, s: State, bits: int = -1) -> bool:
        """Whether the squares that the seat is shown, among some, hold what it sees there."""
        return not any((s[slot] ^ self.known[slot]) & self.shown & bits for slot in self.grid.slots)

    def cover(self, random: Random) -> dict[Turn, _Laying]:
        """A choice for each turn, or none at all if the tries run out."""
        tries = iter(range(MOST_TRIES))

        def rank(each: tuple[Turn, _Laying]) -> tuple[int, bool, float]:
            bits = each[1].bits
            luck = random.expovariate(ODDS_OF_A_HIT ** (bits & self.taken).bit_count())
            return self.failures[bits], bits not in self.shown_together, luck

        def complete(chosen: dict[Turn, _Laying], filled: int) -> dict[Turn, _Laying]:
            turns = [turn for turn in self.layings if turn not in chosen]
            if not turns:
                return {} if self.taken & ~filled else chosen
            for turn, laying in sorted(self._next_layings(turns, filled), key=rank):
                if next(tries, None) is None:
                    break
                if found := complete(chosen | {turn: laying}, filled | laying.bits):
                    return found
            return {}

        return complete({}, 0)

    def _next_layings(self, turns: list[Turn], filled: int) -> Iterator[tuple[Turn, _Laying]]:
        """Those that cover the next hit, shown ones first; or once all are covered, any."""
        bare = self.taken & ~filled & self.shown or self.taken & ~filled
        wanted, blocked = bare & -bare if bare else -1, filled | self.empty
        for turn in turns if bare else turns[:1]:
            for laying in self.layings[turn]:
                if laying.bits & wanted and not laying.bits & blocked:
                    yield turn, laying


class BoardPlanner:
    def __init__(
        self, evidence: Evidence, known: State, random: Random, may_go_on: Callable[[], bool]
    ) -> None:
        self.evidence, self.random, layout = evidence, random, evidence.layout
        hidden = (
            g for at, g in layout.boards.items() if not layout.sight(known, at) & evidence.viewer
        )
        self.boards = {grid: _Board(grid, known, evidence.viewer) for grid in hidden}
        self.may_go_on = may_go_on
        self.chosen: dict[Turn, _Laying] = {}
        self.studied: set[object] = set()
        for fact in evidence.facts:
            if fact.kind == "revealed" and fact.source and fact.source.component.kind == "board":
                squares = [each[0] for each in fact.values if each and each[1] is not None]
                if squares and (board := self.boards.get(squares[0].grid)):
                    board.shown_together.add(board.grid.bits(squares))

    @property
    def applies(self) -> bool:
        return bool(self.boards)

    def looks_right(self, s: State) -> bool:
        return all(board.looks_right(s) for board in self.boards.values())

    def plan(self) -> None:
        self.chosen = {}
        for board in self.boards.values():
            self.chosen |= board.cover(self.random)

    def suggestion(self, s: State, told: int, moves: Sequence[Any]) -> Any:
        point = s[POINT]
        if not isinstance(point, Decision):
            return None
        if (turn := (told, s[point.me])) not in self.studied:
            self.studied.add(turn)
            self._study_layings(s, turn)
        return self.chosen[turn].move if turn in self.chosen else None

    def _study_layings(self, s: State, turn: Turn) -> None:
        point, bare = s[POINT], s.copy()
        if not any(
            isinstance(n, flow.Put) for each in point.offers for n in walk(each.action.body)
        ):
            return
        for slot in (slot for grid in self.boards for slot in grid.slots):
            bare[slot] = 0
        if isinstance(point, AtOnce):
            bare[point.pending], bare[point.chosen] = (turn[1],), ()
        for move in point.moves(bare.copy()):
            if not self.may_go_on():
                return
            advance(after := bare.copy(), move)
            for grid, board in self.boards.items():
                if (bits := after[grid.address]) and board.looks_right(after, bits):
                    board.layings.setdefault(turn, []).append(_Laying(move, bits))

    def study_shot(self, s: State, move: Move) -> None:
        """Sorts all the squares that this action ever named into hits and misses."""
        if not (square := self._target(move[1:])) or (move[0], square.grid) in self.studied:
            return
        self.studied.add((move[0], grid := square.grid))
        told = []
        for seat in (None, grid.seat or 0):
            grid.put(trial := s.copy(), square, seat)
            told.append(list(map(_sort_of, self.evidence.outcome_of(trial, move)[1])))
        miss, hit = told
        if miss == hit:
            return
        same = next((n for n, (a, b) in enumerate(zip(miss, hit, strict=False)) if a != b), None)
        place = min(len(miss), len(hit)) if same is None else same
        facts, board = self.evidence.facts, self.boards[grid]
        for number, fact in enumerate(facts):
            named = fact.node is move[0].action and self._target(fact.values)
            if named and named.grid is grid:
                sorts = list(map(_sort_of, facts[number + place : number + place + 1]))
                is_miss = sorts == [miss[place]] if place < len(miss) else sorts != [hit[place]]
                if is_miss:
                    board.empty |= named.bit
                else:
                    board.taken |= named.bit

    def learn(self, s: State, told: int) -> bool:
        """At a dead end, it blames what was planned for the square that was named."""
        move = self.evidence.announced(s, told)
        if not (square := move and self._target(move[1:])):
            return False
        board = self.boards[square.grid]
        planned = (each.bits for turn, each in self.chosen.items() if turn in board.layings)
        blamed = [bits for bits in planned if bits & square.bit]
        board.failures.update(blamed)
        return any(board.failures[bits] == 1 for bits in blamed)

    def _target(self, values: Sequence[Any]) -> Square | None:
        return next((q for q in values if isinstance(q, Square) and q.grid in self.boards), None)


def _sort_of(fact: Fact) -> tuple[str, flow.Node]:
    return fact.kind, fact.node

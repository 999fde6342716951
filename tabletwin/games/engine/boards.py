"""A board is sets of bits: the squares that are taken, then each seat's, then each kind's.

One that is hidden has a last slot, which says for each square who has been shown it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tabletwin.games.engine.square_sets import stretches
from tabletwin.games.engine.state import State
from tabletwin.games.language import limits
from tabletwin.games.language.model import Board, square_name
from tabletwin.games.language.plans import Spaces
from tabletwin.games.language.problems import error, quoted, suggestion

Directions = tuple[tuple[int, int], ...]
STRAIGHT: Directions = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL: Directions = ((-1, -1), (-1, 1), (1, -1), (1, 1))
AROUND: Directions = tuple(sorted(STRAIGHT + DIAGONAL))
HEXAGONAL: Directions = tuple(sorted((*STRAIGHT, (-1, 1), (1, -1))))


@dataclass(frozen=True, eq=False)
class Square:
    name: str
    column: int
    row: int
    bit: int = field(repr=False)
    grid: Grid = field(repr=False)

    number: int = field(default=0, repr=False)  # Its place in the order of its map, from 1.
    title: str = field(default="", repr=False)
    properties: Mapping[str, int | str] = field(default_factory=dict, repr=False)

    @property
    def label(self) -> str:
        return self.title or self.name


class Grid:
    """The spaces of one board or map, with their links and lines."""

    def __init__(
        self,
        board: Board,
        address: int,
        seats: int,
        size: Sequence[int] = (),
        seat: int | None = None,
    ) -> None:
        self.board, self.address, self.seats, self.seat = board, address, seats, seat
        self.plan = plan = board.plan
        self.slots = range(address, address + 1 + seats + len(board.kinds))
        self.shown = self.slots.stop
        self.holders = tuple(enumerate(self.slots[1 : 1 + seats]))  # Each seat with its slot.
        self.kinds = dict(zip(board.kinds, self.slots[1 + seats :], strict=True))
        cells = _cells(board, size or (board.columns, board.rows))
        self.width, self.height = (max(cell[axis] for cell in cells.values()) for axis in (0, 1))
        # A spare bit above each column keeps a line from running on into the next.
        height = self.height + 1
        self.directions = (1, height, height - 1, height + 1)[: 3 if plan.shape == "hexes" else 4]
        self.named: dict[str, Square] = {}
        for number, (name, (c, r)) in enumerate(cells.items(), 1):
            bit = 1 << ((c - 1) * height + r - 1 if plan.is_grid else number - 1)
            site, key = plan.sites.get(name), name if seat is None else f"{seat + 1}:{name}"
            title, properties = (site.label, site.properties) if site else (name, {})
            self.named[name] = Square(key, c, r, bit, self, number, title, properties)
        self.squares = tuple(self.named.values())
        self.at = {(square.column, square.row): square for square in self.squares}
        self.full = sum(square.bit for square in self.squares)
        self.by_bits = stretches({square.bit: square for square in self.squares})
        self.columns = [
            tuple(q for r in range(1, height) if (q := self.at.get((c, r))))
            for c in range(1, self.width + 1)
        ]
        self.links = self._links()
        self.lines = [self.find(line) for line in plan.lines]
        self.line_bits = [self.bits(line) for line in self.lines]
        self.lines_through = {q: [b for b in self.line_bits if b & q.bit] for q in self.squares}

    def _links(self) -> dict[Square, tuple[Square, ...]]:
        if self.plan.is_grid:
            ways = HEXAGONAL if self.plan.shape == "hexes" else STRAIGHT
            return {square: tuple(self.away(square, ways)) for square in self.squares}
        pairs = [(self.named[one], self.named[other]) for one, other in self.plan.links]
        if self.plan.shape == "ring":
            pairs = [(square, self.after(square)) for square in self.squares]
        linked: dict[Square, set[Square]] = {square: set() for square in self.squares}
        for one, other in pairs:
            linked[one].add(other)
            linked[other].add(one)
        return {q: tuple(sorted(near - {q}, key=_number)) for q, near in linked.items()}

    def find(self, spaces: Spaces) -> tuple[Square, ...]:
        """The spaces that a model names. On a grid, a run is the block between two corners."""
        found: dict[Square, None] = {}
        for run in spaces.runs:
            if self.plan.is_grid and run[0] == run[1] and run[0] in (edges := self._edges()):
                run = edges[run[0]]
            for name in run:
                if name not in self.named:
                    message = f"{quoted(self.board.name)} has no {self.plan.space} {quoted(name)}."
                    raise error(spaces.at, message, suggestion(name, self.named))
            found |= dict.fromkeys(self._run(*(self.named[name] for name in run)))
        return tuple(found)

    def _edges(self) -> dict[str, tuple[str, str]]:
        top_left, bottom_right = square_name(1, self.height), square_name(self.width, 1)
        top_right = square_name(self.width, self.height)
        return {
            "top": (top_left, top_right),
            "bottom": ("a1", bottom_right),
            "left": ("a1", top_left),
            "right": (bottom_right, top_right),
        }

    def _run(self, first: Square, last: Square) -> list[Square]:
        if not self.plan.is_grid:
            return [self.squares[number - 1] for number in _span(first.number, last.number)]
        rows = _span(first.row, last.row)
        return [self.at[c, r] for c in _span(first.column, last.column) for r in rows]

    def bits(self, squares: Iterable[Square | None]) -> int:
        bits = 0
        for square in squares:
            if square and square.grid is self:
                bits |= square.bit
        return bits

    def after(self, square: Square, steps: int = 1) -> Square:
        return self.squares[(square.number - 1 + steps) % len(self.squares)]

    def holding(self, bits: int) -> list[Square]:
        return [square for square in self.squares if square.bit & bits]

    def drops(self, taken: int) -> list[Square]:
        found = []
        for column in self.columns:
            for square in column:
                if not square.bit & taken:
                    found.append(square)
                    break
        return found

    def has_line(self, bits: int, length: int) -> bool:
        if bits.bit_count() < length:
            return False
        if not self.plan.is_grid:
            held = ("".join("x" if q.bit & bits else "." for q in line) for line in self.lines)
            return any("x" * length in line for line in held)
        for direction in self.directions:
            run, needed = bits, length - 1
            while run and needed > 0:
                run &= run >> direction
                needed -= 1
            if run:
                return True
        return False

    def owner(self, s: State, square: Square) -> int | None:
        if s[self.address] & (bit := square.bit):
            for seat, slot in self.holders:
                if s[slot] & bit:
                    return seat
        return None

    def alike(self, s: State, square: Square) -> int:
        """The squares with the same owner as this one; the empty ones, if it is empty."""
        seat = self.owner(s, square)
        bits: int = self.full & ~s[self.address] if seat is None else s[self.address + 1 + seat]
        return bits

    def in_line(self, s: State, square: Square) -> bool:
        for line in self.lines_through[square]:
            if s[self.address] & line == line and self.alike(s, square) & line == line:
                return True
        return False

    def kind(self, s: State, square: Square) -> str:
        return next((kind for kind, slot in self.kinds.items() if s[slot] & square.bit), "")

    def put(self, s: State, square: Square, seat: int | None, kind: str = "") -> None:
        """In place of any other piece. With no seat, it clears the square."""
        taken, bit = self.address, square.bit
        if s[taken] & bit:
            others = ~bit
            for slot in self.slots:
                s[slot] &= others
        if seat is not None:
            s[taken] |= bit
            s[taken + 1 + seat] |= bit
            if self.kinds:
                s[self.kinds.get(kind, taken + 1 + self.seats)] |= bit

    def show(self, s: State, square: Square, viewers: int) -> None:
        """On a hidden board: these, and no others, have been shown this square."""
        shown = s[self.shown]
        s[self.shown] = (*shown[: square.number - 1], viewers, *shown[square.number :])

    def away(self, square: Square, directions: Directions, steps: int = 1) -> list[Square]:
        places = [(square.column + c * steps, square.row + r * steps) for c, r in directions]
        return [self.at[place] for place in places if place in self.at] if steps > 0 else []

    def between(self, one: Square, other: Square) -> list[Square]:
        """None, unless both are of this board and lie on one line."""
        if not self.plan.is_grid:
            line = next((each for each in self.lines if one in each and other in each), None)
            if line is None:
                return []
            return [line[place] for place in _span(line.index(one), line.index(other))[1:-1]]
        columns, rows, steps = other.column - one.column, other.row - one.row, distance(one, other)
        if other.grid is not self or (columns and rows and abs(columns) != abs(rows)):
            return []
        if self.plan.shape == "hexes" and columns == rows:
            return []
        return [
            self.at[one.column + columns * step // steps, one.row + rows * step // steps]
            for step in range(1, steps)
        ]

    def flanked(self, s: State, square: Square, seat: int) -> list[Square]:
        """Others' pieces in unbroken lines from a square to one of this seat's."""
        own, found = s[self.address + 1 + seat], []
        others = s[self.address] & ~own
        for c, r in HEXAGONAL if self.plan.shape == "hexes" else AROUND:
            run, ahead = [], self.at.get((square.column + c, square.row + r))
            while ahead and ahead.bit & others:
                run.append(ahead)
                ahead = self.at.get((ahead.column + c, ahead.row + r))
            if ahead and ahead.bit & own:
                found += run
        return found


def _number(square: Square) -> int:
    return square.number


def _span(first: int, last: int) -> range:
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _cells(board: Board, size: Sequence[int]) -> dict[str, tuple[int, int]]:
    """Each space's column and row, by name. A ring, or a map with no diagram, is one row."""
    plan = board.plan
    if plan.sites:
        drawn = {cell.sign: (cell.column, cell.row) for cell in plan.layout}
        return {name: drawn.get(name, (number, 1)) for number, name in enumerate(plan.sites, 1)}
    most = limits.BOARD_SIDE if plan.is_grid else limits.PLACES
    if unfit := [side for side in size if not 1 <= side <= most]:
        message = f"With these options, {quoted(board.name)} would be {unfit[0]:,} across."
        raise error(board.at, message, f"Keep it from 1 to {most}.")
    if not plan.is_grid:
        return {str(number): (number, 1) for number in range(1, size[0] + 1)}
    columns, rows = (range(1, side + 1) for side in size)
    return {square_name(c, r): (c, r) for c in columns for r in rows}


def distance(one: Square, other: Square) -> int:
    """In steps, which may be diagonal."""
    return max(abs(one.column - other.column), abs(one.row - other.row))

"""A board is sets of bits: the squares that are taken, then each seat's, then each kind's."""

from __future__ import annotations

from dataclasses import dataclass, field

from tabletwin.games.engine.state import State
from tabletwin.games.language.model import Board, square_name

Directions = tuple[tuple[int, int], ...]
STRAIGHT: Directions = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL: Directions = ((-1, -1), (-1, 1), (1, -1), (1, 1))
AROUND: Directions = tuple(sorted(STRAIGHT + DIAGONAL))


@dataclass(frozen=True, eq=False)
class Square:
    name: str
    column: int
    row: int
    bit: int = field(repr=False)
    grid: Grid = field(repr=False)

    @property
    def label(self) -> str:
        return self.name


class Grid:
    def __init__(self, board: Board, address: int, seats: int) -> None:
        self.board, self.address, self.seats = board, address, seats
        self.slots = range(address, address + 1 + seats + len(board.kinds))
        self.kinds = dict(zip(board.kinds, self.slots[1 + seats :], strict=True))
        # A spare bit above each column keeps a line from running on into the next.
        height = board.rows + 1
        self.directions = (1, height, height - 1, height + 1)
        self.at = {
            (c, r): Square(square_name(c, r), c, r, 1 << (c - 1) * height + r - 1, self)
            for c in range(1, board.columns + 1)
            for r in range(1, board.rows + 1)
        }
        self.squares = tuple(self.at.values())
        self.full = sum(square.bit for square in self.squares)
        self.columns = [
            self.squares[c : c + board.rows] for c in range(0, len(self.squares), board.rows)
        ]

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
        for direction in self.directions:
            run, needed = bits, length - 1
            while run and needed > 0:
                run &= run >> direction
                needed -= 1
            if run:
                return True
        return False

    def owner(self, s: State, square: Square) -> int | None:
        return next((p for p in range(self.seats) if s[self.address + 1 + p] & square.bit), None)

    def kind(self, s: State, square: Square) -> str:
        return next((kind for kind, slot in self.kinds.items() if s[slot] & square.bit), "")

    def put(self, s: State, square: Square, seat: int | None, kind: str = "") -> None:
        """In place of any other piece. With no seat, it clears the square."""
        taken, bit = self.address, square.bit
        if s[taken] & bit:
            for slot in self.slots:
                s[slot] &= ~bit
        if seat is not None:
            s[taken] |= bit
            s[taken + 1 + seat] |= bit
            if self.kinds:
                s[self.kinds.get(kind, taken + 1 + self.seats)] |= bit

    def away(self, square: Square, directions: Directions, steps: int = 1) -> list[Square]:
        places = [(square.column + c * steps, square.row + r * steps) for c, r in directions]
        return [self.at[place] for place in places if place in self.at] if steps > 0 else []

    def between(self, one: Square, other: Square) -> list[Square]:
        """None, unless both are of this board and share a row, a column or a diagonal."""
        columns, rows, steps = other.column - one.column, other.row - one.row, distance(one, other)
        if other.grid is not self or (columns and rows and abs(columns) != abs(rows)):
            return []
        return [
            self.at[one.column + columns * step // steps, one.row + rows * step // steps]
            for step in range(1, steps)
        ]

    def flanked(self, s: State, square: Square, seat: int) -> list[Square]:
        """Others' pieces in unbroken lines from a square to one of this seat's."""
        own, found = s[self.address + 1 + seat], []
        others = s[self.address] & ~own
        for c, r in AROUND:
            run, ahead = [], self.at.get((square.column + c, square.row + r))
            while ahead and ahead.bit & others:
                run.append(ahead)
                ahead = self.at.get((ahead.column + c, ahead.row + r))
            if ahead and ahead.bit & own:
                found += run
        return found


def distance(one: Square, other: Square) -> int:
    """In steps, which may be diagonal."""
    return max(abs(one.column - other.column), abs(one.row - other.row))

"""A board is sets of bits: one for the squares that are taken, then one for each seat."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..language.model import Board


@dataclass(frozen=True, eq=False)
class Square:
    name: str  # a1 is at the bottom left.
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
        # A spare bit above each column keeps a line from running on into the next.
        height = board.rows + 1
        self.directions = (1, height, height - 1, height + 1)
        self.at = {
            (c + 1, r + 1): Square(f"{chr(97 + c)}{r + 1}", c + 1, r + 1, 1 << c * height + r, self)
            for c in range(board.columns)
            for r in range(board.rows)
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

    def owner(self, s: list[int], square: Square) -> int | None:
        return next((p for p in range(self.seats) if s[self.address + 1 + p] & square.bit), None)

    def near(self, square: Square, *, corners: bool) -> list[Square]:
        steps = [(c, r) for c in (-1, 0, 1) for r in (-1, 0, 1) if c or r]
        places = [(square.column + c, square.row + r) for c, r in steps if corners or not (c and r)]
        return [self.at[place] for place in places if place in self.at]

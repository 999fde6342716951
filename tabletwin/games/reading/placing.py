"""Where each space of a map is drawn: on a grid of rows, in half cells across."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tabletwin.games.engine import routes
from tabletwin.games.engine.boards import Grid, Square

Point = tuple[int, int]  # Half cells from the left to its left edge, and rows from the top.

LONGEST_OVAL = 16
RELAXING = 300_000  # So many pairs of places are pulled into shape, however large the map.


@dataclass(frozen=True)
class Placing:
    at: dict[Square, Point]
    width: int  # In half cells.
    height: int
    links: list[str]  # SVG paths, in a box of `width` by twice `height`.


@lru_cache(maxsize=256)
def placing(grid: Grid) -> Placing:
    shape = grid.plan.shape
    if shape == "ring":
        cells = _ring(len(grid.squares))
    elif shape == "places" and not grid.plan.layout:
        cells = _by_their_links(grid)
    else:
        cells = [(square.column - 1, grid.height - square.row) for square in grid.squares]
    at = {
        square: (2 * column + (square.row - 1 if shape == "hexes" else 0), row)
        for square, (column, row) in zip(grid.squares, cells, strict=True)
    }
    width, height = max(x for x, _ in at.values()) + 2, max(y for _, y in at.values()) + 1
    return Placing(at, width, height, [] if grid.plan.is_grid else list(_links(grid, at)))


def _ring(length: int) -> list[Point]:
    """Anticlockwise from the bottom left: a short ring as two rows with a space at each end."""
    if length < 4:
        return [(column, 0) for column in range(length)]
    across = (length - 1) // 2 if length <= LONGEST_OVAL else math.ceil(length / 4)
    down = 1 if length <= LONGEST_OVAL else math.ceil((length - 2 * across) / 2)
    way = [
        *((column, down + 1) for column in range(1, across + 1)),
        *((across + 1, row) for row in range(down, 0, -1)),
        *((column, 0) for column in range(across, 0, -1)),
        *((0, row) for row in range(1, down + 1)),
    ]
    return way[:length]


def _by_their_links(grid: Grid) -> list[Point]:
    """Pulls each pair of places to as far apart as they are steps, then gives each a cell."""
    places, count = grid.squares, len(grid.squares)
    longest = max(max(routes.steps_to(place).values()) for place in places) + 1
    pairs = [
        (i, j, min(routes.steps(places[i], places[j]), longest))
        for i in range(count)
        for j in range(i)
    ]
    spots = [complex(math.cos(2.4 * n), math.sin(2.4 * n)) * math.sqrt(n + 1) for n in range(count)]
    rounds = min(RELAXING // (len(pairs) + 1), 60) + 1
    for done in range(rounds):
        for i, j, steps in pairs:
            apart = spots[i] - spots[j] or 0.01
            pull = min(longest**2 * (0.05 / longest**2) ** (done / rounds) / steps**2, 1)
            shift = apart / abs(apart) * (abs(apart) - steps) / 2 * pull
            spots[i], spots[j] = spots[i] - shift, spots[j] + shift
    turns = (complex(math.cos(n * math.pi / 24), math.sin(n * math.pi / 24)) for n in range(24))
    tries = (_snapped([spot * turn for spot in spots]) for turn in turns)
    return min(tries, key=lambda cells: _untidiness(grid, cells))


def _snapped(spots: list[complex]) -> list[Point]:
    taken: dict[Point, None] = {}
    for spot in spots:
        reach, free = 0, list[Point]()
        while not free:
            near = range(-reach, reach + 1)
            cells = ((round(spot.real) + x, round(spot.imag) + y) for x in near for y in near)
            reach, free = reach + 1, [cell for cell in cells if cell not in taken]
        taken[min(free, key=lambda cell: abs(complex(*cell) - spot))] = None
    columns, rows = (sorted({cell[axis] for cell in taken}) for axis in (0, 1))
    return [(columns.index(column), rows.index(row)) for column, row in taken]


def _untidiness(grid: Grid, cells: list[Point]) -> float:
    """Long links count against a map, and so does width, of which a phone has little."""
    lengths = (
        math.dist(cells[one.number - 1], cells[other.number - 1]) ** 2
        for one, others in grid.links.items()
        for other in others
    )
    return sum(lengths) / len(cells) + max(column for column, _ in cells)


def _links(grid: Grid, at: dict[Square, Point]) -> Iterator[str]:
    """A link that would run through another place bends round it."""
    middles = {square: complex(x + 1, 2 * y + 1) for square, (x, y) in at.items()}
    for one, others in grid.links.items():
        for other in (each for each in others if each.number > one.number):
            start, end = middles[one], middles[other]
            along = ((spot - start) / (end - start) for spot in middles.values())
            length = abs(end - start)
            is_blocked = any(0.01 < p.real < 0.99 and abs(p.imag) * length < 0.6 for p in along)
            bend = (start + end) / 2 + (end - start) / length * 2j * is_blocked
            yield f"M{_pair(start)}Q{_pair(bend)} {_pair(end)}"


def _pair(point: complex) -> str:
    return f"{round(point.real, 2):g} {round(point.imag, 2):g}"

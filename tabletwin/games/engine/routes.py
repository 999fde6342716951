"""Ways along a map's links: how far, which way, and what hangs together."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from tabletwin.games.engine.boards import HEXAGONAL, STRAIGHT, Grid, Square
from tabletwin.games.engine.state import State
from tabletwin.games.language import limits

NO_WAY = limits.SQUARES  # Further than any space that can be reached.


@lru_cache(maxsize=4096)
def steps_to(goal: Square, closed: int = 0) -> dict[Square, int]:
    """From each space with a way to the goal that enters none of the closed ones."""
    found, reached = {goal: 0}, [goal]
    for square in reached:
        if square is goal or not square.bit & closed:
            for neighbour in goal.grid.links[square]:
                if neighbour not in found:
                    found[neighbour] = found[square] + 1
                    reached.append(neighbour)
    return found


def steps(one: Square, other: Square) -> int:
    return steps_to(other).get(one, NO_WAY)


def neighbours(square: Square, away: int) -> Sequence[Square]:
    """So many steps away: on a grid in a straight line, elsewhere by the shortest way."""
    grid = square.grid
    if away == 1:
        return grid.links[square]
    if grid.plan.is_grid:
        return grid.away(square, HEXAGONAL if grid.plan.shape == "hexes" else STRAIGHT, away)
    return [each for each, far in steps_to(square).items() if far == away > 0]


def within(square: Square, reach: int) -> list[Square]:
    return [each for each, far in steps_to(square).items() if far <= reach]


def step_towards(start: Square, goal: Square, avoided: Iterable[Square] = ()) -> Square:
    """Of equally short ways, the first in the map's order. With no way, it stays where it is."""
    closed = goal.grid.bits(avoided)
    far = steps_to(goal, closed)
    nearer = far.get(start, 0) - 1
    ways = (q for q in start.grid.links[start] if far.get(q) == nearer and not q.bit & closed)
    return next(ways, start)


@lru_cache(maxsize=1024)
def ahead(square: Square, count: int, skipped: Square | None = None) -> tuple[Square, ...]:
    squares = square.grid.squares
    lap = [q for q in squares[square.number :] + squares[: square.number] if q is not skipped]
    return tuple((lap * (count // len(lap) + 1))[:count]) if lap and count > 0 else ()


def facing(square: Square) -> Square | None:
    """Across a ring, whose last space and middle one are its ends; or across a grid's rows."""
    grid = square.grid
    if grid.plan.shape == "ring":
        return grid.squares[len(grid.squares) - square.number - 1]
    return grid.at.get((square.column, grid.height + 1 - square.row))


def flood(grid: Grid, reached: int, passable: int) -> int:
    """The passable spaces that are joined to some that have been reached, and those too."""
    edge = reached
    if not grid.plan.is_grid:
        while edge:
            near = grid.bits(other for each in grid.holding(edge) for other in grid.links[each])
            edge = near & passable & ~reached
            reached |= edge
        return reached
    across, left = grid.height + 1, passable & ~reached
    is_hexagonal = grid.plan.shape == "hexes"
    while edge:
        up, down = edge << 1, edge >> 1
        # A hexagon also touches the one below its right neighbour, and the one above its left.
        right_of, left_of = (edge | down, edge | up) if is_hexagonal else (edge, edge)
        edge = (up | down | right_of << across | left_of >> across) & left
        left ^= edge
        reached |= edge
    return reached


def group(s: State, square: Square, among: Iterable[Square] | None = None) -> list[Square]:
    grid = square.grid
    passable = grid.alike(s, square) if among is None else grid.bits(among)
    return grid.holding(flood(grid, square.bit, passable))


class _Crossing:
    """Asks whether one seat's pieces join two sets of spaces.

    It floods on from what it last reached, if all of that still stands.
    """

    def __init__(self, grid: Grid, starts: Sequence[Square], ends: Sequence[Square]) -> None:
        self.grid, self.start, self.end = grid, grid.bits(starts), grid.bits(ends)
        self.last_reached = 0

    def is_joined(self, held: int) -> bool:
        if not (held & self.start and held & self.end):
            return False
        known = self.last_reached
        known = known if known & held == known else 0
        self.last_reached = reached = flood(self.grid, known | (held & self.start), held)
        return reached & self.end != 0


@lru_cache(maxsize=256)
def _crossing(seat: int, starts: tuple[Square, ...], ends: tuple[Square, ...]) -> _Crossing | None:
    first = next(filter(None, starts), None)
    return _Crossing(first.grid, starts, ends) if first else None


def connects(s: State, seat: int, starts: Sequence[Square], ends: Sequence[Square]) -> bool:
    crossing = _crossing(seat, tuple(starts), tuple(ends))
    return crossing is not None and crossing.is_joined(s[crossing.grid.address + 1 + seat])

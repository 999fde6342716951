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


@lru_cache(maxsize=4096)
def _lap(square: Square, skipped: Square | None) -> tuple[Square, ...]:
    squares = square.grid.squares
    return tuple(q for q in squares[square.number :] + squares[: square.number] if q is not skipped)


def ahead(square: Square, count: int, skipped: Square | None = None) -> Sequence[Square]:
    lap = _lap(square, skipped)
    if not lap or count <= 0:
        return ()
    return lap[:count] if count <= len(lap) else (lap * (count // len(lap) + 1))[:count]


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
    slant = across - 1 if grid.plan.shape == "hexes" else 0
    while edge:
        near = edge << 1 | edge >> 1 | edge << across | edge >> across
        edge = (near | edge << slant | edge >> slant) & left
        left ^= edge
    return reached | (passable & ~left)


def group(s: State, square: Square, among: Iterable[Square] | None = None) -> list[Square]:
    grid = square.grid
    passable = grid.alike(s, square) if among is None else grid.bits(among)
    return grid.holding(flood(grid, square.bit, passable))


@lru_cache(maxsize=256)
def _ends(starts: tuple[Square, ...], ends: tuple[Square, ...]) -> tuple[Grid, int, int] | None:
    first = next(filter(None, starts), None)
    return (first.grid, first.grid.bits(starts), first.grid.bits(ends)) if first else None


def connects(s: State, seat: int, starts: Sequence[Square], ends: Sequence[Square]) -> bool:
    if not (found := _ends(tuple(starts), tuple(ends))):
        return False
    grid, start, end = found
    held = s[grid.address + 1 + seat]
    return bool(held & start and held & end and end & flood(grid, held & start, held))

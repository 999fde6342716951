"""What the functions of boards, squares and figures do, given their compiled arguments."""

from collections.abc import Sequence
from typing import Any

from tabletwin.games.engine import routes
from tabletwin.games.engine.boards import AROUND, DIAGONAL, Grid, Square, distance
from tabletwin.games.engine.scope import Layout, SquareSet
from tabletwin.games.engine.square_sets import listed
from tabletwin.games.engine.state import FUEL, Getter, State, exhausted, too_many_items
from tabletwin.games.engine.templates import constant, expression, numbered
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import ITEM_OF, Call, Constant, Type

SQUARES_COST = 20
SEARCHES = ("steps", "within", "step_towards", "group", "connects")
# Where two runs overlap or touch, a longer one starts. These steps lead to a run of each length.
_RUNS: dict[object, tuple[int, ...]] = {3: (1, 1), 4: (1, 2), 5: (1, 2, 1), 6: (1, 2, 2)}


def _is_chequered(square: Square) -> bool:
    return square.grid.plan.shape == "squares"


def _diagonals(square: Square, away: int = 1) -> Sequence[Square]:
    return square.grid.away(square, DIAGONAL, away) if _is_chequered(square) else ()


def _around(square: Square) -> Sequence[Square]:
    return square.grid.away(square, AROUND) if _is_chequered(square) else square.grid.links[square]


def _distance(one: Square, other: Square) -> int:
    return distance(one, other) if _is_chequered(one) else routes.steps(one, other)


# By name and number of arguments, which are `a`, `b` and `c`.
_OF_SQUARES = {
    ("neighbours", 1): "a.grid.links[a]",
    ("neighbours", 2): "routes.neighbours(a, b)",
    ("diagonals", 1): "diagonals(a)",
    ("diagonals", 2): "diagonals(a, b)",
    ("around", 1): "around(a)",
    ("between", 2): "a.grid.between(a, b)",
    ("distance", 2): "distance(a, b)",
    ("flanked", 2): "a.grid.flanked(s, a, b)",
    ("in_line", 1): "a.grid.in_line(s, a)",
    ("next", 1): "a.grid.after(a)",
    ("next", 2): "a.grid.after(a, b)",
    ("ahead", 2): "ahead(s, a, b)",
    ("ahead", 3): "ahead(s, a, b, c)",
    ("facing", 1): "routes.facing(a)",
    ("steps", 2): "routes.steps(a, b)",
    ("within", 2): "routes.within(a, b)",
    ("step_towards", 2): "routes.step_towards(a, b)",
    ("step_towards", 3): "routes.step_towards(a, b, c)",
    ("group", 1): "routes.group(s, a)",
    ("group", 2): "routes.group(s, a, b)",
    ("connects", 3): "routes.connects(s, a, b, c)",
    ("figures", 1): "figures(s, a)",
}


def of_squares(node: Call, arguments: list[Getter], layout: Layout) -> Getter:
    """A square that is off the board has no others near it."""
    name = node.function.name
    largest = max((len(grid.squares) for grid in layout.boards.values()), default=0)
    layout.cost += SQUARES_COST + (largest if name in SEARCHES else 0)
    blanks = {Type.NUMBER: routes.NO_WAY if name == "steps" else 0, Type.TRUTH: False}

    def ahead(s: State, square: Square, count: int, skipped: Square | None = None) -> Any:
        if count > limits.LIST:
            raise too_many_items(node.at)
        if count > 0:
            s[FUEL] -= count
        return routes.ahead(square, count, skipped)

    def figures(s: State, square: Square) -> list[Any]:
        s[FUEL] -= len(layout.figures)
        return [figure for figure in layout.figures if s[figure.address] is square]

    lacks_one = " or ".join(
        f"({letter} := given{number}(s)) is None"
        for number, letter in enumerate("abc"[: len(arguments)])
    )
    instead = "a" if name == "step_towards" else "blank"
    return expression(
        f"{instead} if {lacks_one} else {_OF_SQUARES[name, len(arguments)]}",
        blank=() if node.type in ITEM_OF else blanks.get(node.type),
        routes=routes,
        ahead=ahead,
        figures=figures,
        diagonals=_diagonals,
        around=_around,
        distance=_distance,
        **numbered("given", arguments),
    )


def standing_at(node: Call, figures: Getter, square: Getter) -> Getter:
    def get(s: State) -> Any:
        found, place = figures(s), square(s)
        s[FUEL] -= len(found)
        if s[FUEL] < 0:
            raise exhausted(node.at)
        return [each for each in found if each and place and s[each.address] is place]

    return get


def of_board(node: Call, grid: Grid, rest: list[Getter], layout: Layout) -> Getter:
    name, takes = node.function.name, node.function.takes[1:]
    is_of_a_seat = takes[-1:] == (Type.PLAYER,)
    empty = expression("full ^ s[taken]", full=grid.full, taken=grid.address)
    held = _held(grid, rest[-1], empty) if is_of_a_seat else constant(grid.full)
    if name == "has_line":
        everyone = [expression("s[slot]", slot=slot) for _, slot in grid.holders]
        holdings = [held] if is_of_a_seat else everyone
        return _has_line(node, grid, holdings, rest[0] if Type.NUMBER in takes else None)
    if name == "is_full":
        return expression("s[taken] == full", full=grid.full, taken=grid.address)
    if name == "figures":
        return lambda s: [f for f in layout.figures if (at := s[f.address]) and at.grid is grid]
    if name == "square":
        by_number = dict(enumerate(grid.squares, 1))
        template = "at.get((given0(s), given1(s)))" if rest[1:] else "by_number.get(given0(s))"
        return expression(template, at=grid.at, by_number=by_number, **numbered("given", rest))
    if name == "drops" and not grid.plan.is_grid:
        return lambda s: grid.drops(s[grid.address])
    bits = _drops(grid, empty) if name == "drops" else empty if name == "empty" else held
    is_all = name == "squares" and not is_of_a_seat
    squares = constant(grid.squares) if is_all else listed(bits, grid.by_bits)
    layout.square_sets[squares] = SquareSet(grid, bits)
    return squares


def _held(grid: Grid, seat: Getter, empty: Getter) -> Getter:
    template = "empty(s) if (seat := whose(s)) is None else s[first + seat]"
    return expression(template, whose=seat, empty=empty, first=grid.address + 1)


def _drops(grid: Grid, empty: Getter) -> Getter:
    """Adding a column's lowest bit to its pieces carries up to its first empty square."""
    lowest = grid.bits(column[0] for column in grid.columns)
    template = "(s[taken] + lowest) & empty(s)"
    return expression(template, taken=grid.address, lowest=lowest, empty=empty)


def _has_line(node: Call, grid: Grid, holdings: list[Getter], length: Getter | None) -> Getter:
    """Whether one of some sets of squares holds so many in a row, or else a whole named line."""
    if not length:

        def has_whole_line(bits: int) -> bool:
            return any(line & bits == line for line in grid.line_bits)

        return lambda s: any(has_whole_line(held(s)) for held in holdings)
    written = node.arguments[1]
    if grid.plan.is_grid and isinstance(written, Constant) and written.value in _RUNS:
        return _has_run(grid, holdings, _RUNS[written.value])
    return lambda s: any(grid.has_line(held(s), length(s)) for held in holdings)


def _has_run(grid: Grid, holdings: list[Getter], steps: tuple[int, ...]) -> Getter:
    """Lays the sets side by side with an empty column between, and looks at all of them at once."""
    apart = (grid.width + 1) * (grid.height + 1)
    later = (f"held{n}(s) << {n * apart}" for n in range(1, len(holdings)))
    together = " | ".join(["held0(s)", *later])
    runs = []
    for direction in grid.directions:
        run = "bits"
        for step in steps:
            run = f"(run := {run}) & run >> {step * direction}"
        runs.append(run)
    template = f"True if (bits := {together}) and ({' or '.join(runs)}) else False"
    return expression(template, **numbered("held", holdings))

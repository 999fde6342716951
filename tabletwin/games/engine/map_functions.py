"""What the functions of boards, squares and figures do, given their compiled arguments."""

from collections.abc import Callable
from typing import Any

from tabletwin.games.engine import routes
from tabletwin.games.engine.boards import AROUND, DIAGONAL, Grid, Square, distance
from tabletwin.games.engine.scope import Layout
from tabletwin.games.engine.state import FUEL, Getter, State, exhausted
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import ITEM_OF, Call, Type
from tabletwin.games.language.problems import fault

SQUARES_COST = 20
SEARCHES = ("steps", "within", "step_towards", "group", "connects")


def _is_chequered(square: Square) -> bool:
    return square.grid.plan.shape == "squares"


OF_SQUARES: dict[str, Callable[..., Any]] = {
    "neighbours": lambda s, one, away=1: routes.neighbours(one, away),
    "diagonals": lambda s, one, away=1: (
        one.grid.away(one, DIAGONAL, away) if _is_chequered(one) else ()
    ),
    "around": lambda s, one: (
        one.grid.away(one, AROUND) if _is_chequered(one) else one.grid.links[one]
    ),
    "between": lambda s, one, two: one.grid.between(one, two),
    "distance": lambda s, one, two: (distance if _is_chequered(one) else routes.steps)(one, two),
    "flanked": lambda s, one, seat: one.grid.flanked(s, one, seat),
    "in_line": lambda s, one: one.grid.in_line(s, one),
    "next": lambda s, one, steps=1: one.grid.after(one, steps),
    "facing": lambda s, one: routes.facing(one),
    "steps": lambda s, one, two: routes.steps(one, two),
    "within": lambda s, one, reach: routes.within(one, reach),
    "step_towards": lambda s, *arguments: routes.step_towards(*arguments),
    "group": routes.group,
    "connects": routes.connects,
}


def of_squares(node: Call, arguments: list[Getter], layout: Layout) -> Getter:
    """A square that is off the board has no others near it."""
    name, first = node.function.name, arguments[0]
    largest = max((len(grid.squares) for grid in layout.boards.values()), default=0)
    layout.cost += SQUARES_COST + (largest if name in SEARCHES else 0)
    blanks = {Type.NUMBER: routes.NO_WAY if name == "steps" else 0, Type.TRUTH: False}
    blank = () if node.type in ITEM_OF else blanks.get(node.type)

    def ahead(s: State, square: Square, count: int, *skipped: Square) -> list[Square]:
        if count > limits.LIST:
            raise fault(node.at, f"This list has over {limits.LIST:,} items.", "Use fewer.")
        s[FUEL] -= max(count, 0)
        return routes.ahead(square, count, *skipped)

    def figures(s: State, square: Square) -> list[Any]:
        s[FUEL] -= len(layout.figures)
        return [figure for figure in layout.figures if s[figure.address] is square]

    function: Callable[..., Any] = OF_SQUARES.get(name) or (ahead if name == "ahead" else figures)
    if len(arguments) == 1:
        return lambda s: blank if (square := first(s)) is None else function(s, square)

    def get(s: State) -> Any:
        given = [argument(s) for argument in arguments]
        if None in given:
            return given[0] if name == "step_towards" else blank
        return function(s, *given)

    return get


def standing_at(node: Call, figures: Getter, square: Getter) -> Getter:
    def get(s: State) -> Any:
        found, place = figures(s), square(s)
        s[FUEL] -= len(found)
        if s[FUEL] < 0:
            raise exhausted(node.at)
        return [each for each in found if each and place and s[each.address] is place]

    return get


def of_board(node: Call, grid: Grid, rest: list[Getter], layout: Layout) -> Getter:
    taken, full, has_line = grid.address, grid.full, grid.has_line
    pieces = slice(taken + 1, taken + 1 + grid.seats)

    def held(s: State) -> Any:
        seat = rest[-1](s)
        return full & ~s[taken] if seat is None else s[taken + 1 + seat]

    def any_line(s: State) -> bool:
        length = rest[0](s)
        return any(has_line(bits, length) for bits in s[pieces])

    def is_whole_line(bits: int) -> bool:
        return any(line & bits == line for line in grid.line_bits)

    def numbered(s: State) -> Square | None:
        number: int = rest[0](s)
        return grid.squares[number - 1] if 1 <= number <= len(grid.squares) else None

    def figures(s: State) -> list[Any]:
        return [each for each in layout.figures if (at := s[each.address]) and at.grid is grid]

    seat, number = Type.PLAYER, Type.NUMBER
    getters: dict[tuple[object, ...], Getter] = {
        ("squares",): lambda s: grid.squares,
        ("squares", seat): lambda s: grid.holding(held(s)),
        ("empty",): lambda s: grid.holding(~s[taken]),
        ("drops",): lambda s: grid.drops(s[taken]),
        ("square", number): numbered,
        ("square", number, number): lambda s: grid.at.get((rest[0](s), rest[1](s))),
        ("is_full",): lambda s: s[taken] == full,
        ("has_line",): lambda s: any(map(is_whole_line, s[pieces])),
        ("has_line", seat): lambda s: is_whole_line(held(s)),
        ("has_line", number): any_line,
        ("has_line", number, seat): lambda s: has_line(held(s), rest[0](s)),
        ("figures",): figures,
    }
    return getters[node.function.name, *node.function.takes[1:]]

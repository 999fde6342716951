"""What the language's functions do, given their compiled arguments."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from tabletwin.games.engine import poker
from tabletwin.games.engine.boards import AROUND, DIAGONAL, STRAIGHT, Directions, Grid, distance
from tabletwin.games.engine.scope import Layout
from tabletwin.games.engine.state import FUEL, Getter, State, exhausted, too_large
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import ITEM_OF, Call, Place, Type
from tabletwin.games.language.model import Bonus, Sheet
from tabletwin.games.language.problems import fault

SQUARES_COST = 20


def bonus_progress(bonus: Bonus, written: Sequence[int | None]) -> int:
    return sum(written[box.index] or 0 for box in bonus.boxes)


def sheet_total(sheet: Sheet, written: Sequence[int | None]) -> int:
    earned = (b.worth for b in sheet.bonuses if bonus_progress(b, written) >= b.at_least)
    return sum(filter(None, written)) + sum(earned)


def _straight(dice: Sequence[int], length: int) -> bool:
    run, last = 0, None
    for face in sorted(set(dice)):
        run, last = run + 1 if last == face - 1 else 1, face
        if run >= length:
            return True
    return False


def _rank(cards: Sequence[Any]) -> Any:
    if len(cards) == 1:
        return cards[0].properties.get("rank", 0)
    return max((card.properties.get("rank", 0) for card in cards), default=0)


def _with(extreme: Callable[..., Any]) -> Callable[[Sequence[int], Sequence[Any]], Any]:
    return lambda figures, items: items[figures.index(extreme(figures))] if items else None


# Functions of a list, and perhaps of something else too.
OF_LISTS: dict[str, Callable[..., Any]] = {
    "any": any,
    "all": all,
    "sum": sum,
    "max": lambda numbers: max(numbers, default=0),
    "min": lambda numbers: min(numbers, default=0),
    "top": lambda cards: cards[-1] if cards else None,
    "rank": _rank,
    "poker_hand": poker.strength,
    "poker_name": poker.name,
    "showing": lambda dice, face: dice.count(face),
    "sum_of": lambda dice, face: dice.count(face) * face,
    "alike": lambda dice, n: max(Counter(dice).values(), default=0) >= n,
    "straight": _straight,
    "with_highest": _with(max),
    "with_lowest": _with(min),
    "full_house": lambda dice: sorted(Counter(dice).values()) == [2, 3],
}
OF_NUMBERS: dict[str, Callable[..., Any]] = {"max": max, "min": min, "abs": abs}


def call(node: Call, arguments: list[Getter], layout: Layout) -> Getter:
    first = node.arguments[0]
    if isinstance(first, Place) and first.type is Type.BOARD:
        grid = layout.grids[first.component]
        layout.cost += len(grid.squares)
        return _of_board(node.function.name, grid, *arguments[1:])
    if isinstance(first, Place) and isinstance(sheet := first.component, Sheet):
        layout.cost += len(sheet.boxes) * (1 + len(sheet.bonuses))
        written = arguments[0]
        if node.function.name == "total":
            return lambda s: sheet_total(sheet, written(s))
        return lambda s: [b for b, w in zip(sheet.boxes, written(s), strict=True) if w is None]
    if first.type in ITEM_OF:
        return _of_list(node, *arguments)
    if first.type is Type.SQUARE:
        layout.cost += SQUARES_COST
        return _of_square(node.function.name, *arguments)
    function = OF_NUMBERS.get(node.function.name) or _of_one(node, layout.seats)
    layout.cost += limits.LIST // 10 if node.type in ITEM_OF else 1
    return lambda s: function(*[argument(s) for argument in arguments])


def _of_list(node: Call, items: Getter, other: Getter | None = None) -> Getter:
    name = node.function.name
    if name == "count":
        return lambda s: len(items(s))
    if name == "is_empty":
        return lambda s: not items(s)

    def first(found: Sequence[Any]) -> Any:
        if not found and node.type not in (Type.PLAYER, Type.CARD):
            raise fault(node.at, "The list is empty, so it has no first.", "Check its count.")
        return found[0] if found else None

    function: Callable[..., Any] = OF_LISTS.get(name) or first

    def get(s: State) -> Any:
        found = items(s)
        s[FUEL] = fuel = s[FUEL] - len(found)
        if fuel < 0:
            raise exhausted(node.at)
        return function(found, other(s)) if other else function(found)

    return in_range(get, node) if name in ("sum", "sum_of") else get


def in_range(get: Getter, node: Any) -> Getter:
    most = limits.NUMBER

    def checked(s: State) -> Any:
        if -most <= (value := get(s)) <= most:
            return value
        raise too_large(node.at)

    return checked


def _of_one(node: Call, seats: int) -> Callable[..., Any]:
    def numbers(low: int, high: int) -> tuple[int, ...]:
        if high - low >= limits.LIST:
            raise fault(node.at, f"This list has over {limits.LIST:,} items.", "Use fewer.")
        return tuple(range(low, high + 1))

    functions: dict[str, Callable[..., Any]] = {
        "numbers": numbers,
        "left_of": lambda seat: None if seat is None else (seat + 1) % seats,
        "right_of": lambda seat: None if seat is None else (seat - 1) % seats,
        "player": lambda number: number - 1 if 1 <= number <= seats else None,
    }
    return functions[node.function.name]


def _of_square(name: str, square: Getter, other: Getter = lambda s: 1) -> Getter:
    """A square that is off the board has no others near it."""

    def away(directions: Directions) -> Callable[..., Any]:
        return lambda s, one, steps: one.grid.away(one, directions, steps)

    functions: dict[str, Callable[..., Any]] = {
        "neighbours": away(STRAIGHT),
        "diagonals": away(DIAGONAL),
        "around": away(AROUND),
        "between": lambda s, one, two: one.grid.between(one, two),
        "distance": lambda s, one, two: distance(one, two),
        "flanked": lambda s, one, seat: one.grid.flanked(s, one, seat),
    }
    function, nothing = functions[name], 0 if name == "distance" else ()

    def get(s: State) -> Any:
        one, two = square(s), other(s)
        return nothing if one is None or two is None else function(s, one, two)

    return get


def _of_board(name: str, grid: Grid, *rest: Getter) -> Getter:
    taken, full, has_line = grid.address, grid.full, grid.has_line
    pieces = slice(taken + 1, taken + 1 + grid.seats)

    def held(s: State) -> Any:
        seat = rest[-1](s)
        return full & ~s[taken] if seat is None else s[taken + 1 + seat]

    def any_line(s: State) -> bool:
        length = rest[0](s)
        return any(has_line(bits, length) for bits in s[pieces])

    getters: dict[tuple[str, int], Getter] = {
        ("squares", 0): lambda s: grid.squares,
        ("squares", 1): lambda s: grid.holding(held(s)),
        ("empty", 0): lambda s: grid.holding(~s[taken]),
        ("drops", 0): lambda s: grid.drops(s[taken]),
        ("square", 2): lambda s: grid.at.get((rest[0](s), rest[1](s))),
        ("is_full", 0): lambda s: s[taken] == full,
        ("has_line", 1): any_line,
        ("has_line", 2): lambda s: has_line(held(s), rest[0](s)),
    }
    return getters[name, len(rest)]

"""What the language's functions do, given their compiled arguments."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tabletwin.games.engine import map_functions, poker
from tabletwin.games.engine.scope import Layout
from tabletwin.games.engine.state import FUEL, Getter, State, exhausted, too_large
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import ITEM_OF, Call, Place, Type
from tabletwin.games.language.model import Bonus, Sheet
from tabletwin.games.language.problems import fault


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
        return _of_board(node, first, arguments, layout)
    if isinstance(first, Place) and isinstance(sheet := first.component, Sheet):
        layout.cost += len(sheet.boxes) * (1 + len(sheet.bonuses))
        written = arguments[0]
        if node.function.name == "total":
            return lambda s: sheet_total(sheet, written(s))
        return lambda s: [b for b, w in zip(sheet.boxes, written(s), strict=True) if w is None]
    if node.function.name == "at":
        return map_functions.standing_at(node, *arguments)
    if first.type in ITEM_OF:
        return _of_list(node, *arguments)
    if first.type is Type.SQUARE or node.function.name == "connects":
        return map_functions.of_squares(node, arguments, layout)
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
        if not found and node.type not in (Type.PLAYER, Type.CARD, Type.FIGURE):
            raise fault(node.at, f"The list is empty, so it has no {name}.", "Check its count.")
        return found[-1 if name == "last" else 0] if found else None

    function: Callable[..., Any] = OF_LISTS.get(name) or first
    if name.startswith("with_") and node.type is Type.NUMBER:
        function = partial(_or_zero, function)

    def get(s: State) -> Any:
        found = items(s)
        s[FUEL] = fuel = s[FUEL] - len(found)
        if fuel < 0:
            raise exhausted(node.at)
        return function(found, other(s)) if other else function(found)

    return in_range(get, node) if name in ("sum", "sum_of") else get


def _or_zero(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments) or 0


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


def _of_board(node: Call, board: Place, arguments: list[Getter], layout: Layout) -> Getter:
    """The value of a board is its address."""
    grids = [layout.boards[address] for address in layout.instances(board.component)]
    layout.cost += len(grids[0].squares) + len(grids[0].lines)
    layout.cost += len(layout.figures) if node.type is Type.FIGURES else 0
    each = {g.address: map_functions.of_board(node, g, arguments[1:], layout) for g in grids}
    which = arguments[0]
    return (lambda s: each[which(s)](s)) if board.owner else each[grids[0].address]

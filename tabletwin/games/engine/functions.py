"""What the language's functions do, given their compiled arguments."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from tabletwin.games.engine import map_functions, poker
from tabletwin.games.engine.scope import Layout
from tabletwin.games.engine.state import FUEL, Getter, State, exhausted, too_large, too_many_items
from tabletwin.games.engine.templates import expression, numbered, raising
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import ITEM_OF, Call, Expression, Place, Type
from tabletwin.games.language.model import Bonus, Sheet
from tabletwin.games.language.problems import fault

_SHORT = 8  # Going through so many items costs no more than any other step.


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
_OF_NUMBERS_AND_SEATS = {
    "max": "max(given0(s), given1(s))",
    "min": "min(given0(s), given1(s))",
    "abs": "abs(given0(s))",
    "numbers": (
        "tuple(range(low, high + 1))"
        " if (low := given0(s)) + longest > (high := given1(s)) else too_many()"
    ),
    "left_of": "None if (seat := given0(s)) is None else (seat + 1) % seats",
    "right_of": "None if (seat := given0(s)) is None else (seat - 1) % seats",
    "player": "number - 1 if 1 <= (number := given0(s)) <= seats else None",
}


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
        return _of_list(node, layout, *arguments)
    if first.type is Type.SQUARE or node.function.name == "connects":
        return map_functions.of_squares(node, arguments, layout)
    layout.cost += limits.LIST // 10 if node.type in ITEM_OF else 1
    return expression(
        _OF_NUMBERS_AND_SEATS[node.function.name],
        seats=layout.seats,
        too_many=raising(too_many_items, node.at),
        longest=limits.LIST,
        **numbered("given", arguments),
    )


def _of_list(node: Call, layout: Layout, items: Getter, other: Getter | None = None) -> Getter:
    name, square_set = node.function.name, layout.square_sets.get(items)
    if name == "count" and square_set:
        return expression("bits(s).bit_count()", bits=square_set.bits)
    if name == "count":
        return expression("len(items(s))", items=items)
    if name == "is_empty":
        return expression("not items(s)", items=square_set.bits if square_set else items)
    if name in ("first", "last", "top"):
        return _end_of_list(node, items)
    if name == "rank":
        template = "cards[0].properties.get(key, 0) if len(cards := items(s)) == 1 else rank(cards)"
        return expression(template, items=paid_for(items, node), key="rank", rank=_rank)
    template = "function(items(s), other(s))" if other else "function(items(s))"
    if name.startswith("with_") and node.type is Type.NUMBER:
        template += " or 0"
    items = paid_for(items, node.arguments[0])
    get = expression(template, function=OF_LISTS[name], items=items, other=other)
    return in_range(get, node) if name in ("sum", "sum_of") else get


def _end_of_list(node: Call, items: Getter) -> Getter:
    name = node.function.name
    message = f"The list is empty, so it has no {name}."
    may_be_none = node.type in (Type.PLAYER, Type.CARD, Type.FIGURE)
    return expression(
        "found[end] if (found := items(s)) else None if may_be_none else empty()",
        items=paid_for(items, node.arguments[0]),
        end=0 if name == "first" else -1,
        may_be_none=may_be_none,
        empty=raising(fault, node.at, message, "Check its count."),
    )


def paid_for(items: Getter, node: Expression) -> Getter:
    """A list that is about to be gone through. The length of a long one is taken from the fuel."""

    def pay(s: State, found: Sequence[Any]) -> Sequence[Any]:
        s[FUEL] -= len(found)
        if s[FUEL] < 0:
            raise exhausted(node.at)
        return found

    template = "found if len(found := items(s)) <= short else pay(s, found)"
    return expression(template, items=items, short=_SHORT, pay=pay)


def in_range(get: Getter, node: Any) -> Getter:
    return expression(
        "number if -most <= (number := get(s)) <= most else too_large()",
        get=get,
        most=limits.NUMBER,
        too_large=raising(too_large, node.at),
    )


def _of_board(node: Call, board: Place, arguments: list[Getter], layout: Layout) -> Getter:
    """The value of a board is its address."""
    grids = [layout.boards[address] for address in layout.instances(board.component)]
    layout.cost += len(grids[0].squares) + len(grids[0].lines)
    layout.cost += len(layout.figures) if node.type is Type.FIGURES else 0
    each = {g.address: map_functions.of_board(node, g, arguments[1:], layout) for g in grids}
    which = arguments[0]
    return (lambda s: each[which(s)](s)) if board.owner else each[grids[0].address]

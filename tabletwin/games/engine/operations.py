"""What the language's operators do, given their compiled operands."""

from typing import Any

from tabletwin.games.engine.functions import in_range, paid_for
from tabletwin.games.engine.state import FUEL, Getter, State, too_many_items
from tabletwin.games.engine.templates import expression, raising
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import ITEM_OF, Each, Operation, Type
from tabletwin.games.language.problems import fault

_TEMPLATES = {
    "+": "left(s) + right(s)",
    "-": "left(s) - right(s)",
    "*": "left(s) * right(s)",
    "//": "left(s) // (right(s) or by_zero())",
    "%": "left(s) % (right(s) or by_zero())",
    "==": "left(s) == right(s)",
    "!=": "left(s) != right(s)",
    "<": "left(s) < right(s)",
    "<=": "left(s) <= right(s)",
    ">": "left(s) > right(s)",
    ">=": "left(s) >= right(s)",
    "and": "left(s) and right(s)",
    "or": "left(s) or right(s)",
    "in": "left(s) in right(s)",
    "not in": "left(s) not in right(s)",
}


def operation(node: Operation, left: Getter, right: Getter) -> Getter:
    if node.right.type in ITEM_OF:
        if node.operator == "+":
            return _joined(node, left, right)
        right = paid_for(right, node.right)
    by_zero = raising(fault, node.at, "This divides by zero.", "Check the divisor first.")
    get = expression(_TEMPLATES[node.operator], left=left, right=right, by_zero=by_zero)
    return in_range(get, node) if node.type is Type.NUMBER else get


def emptiness(node: Operation, square: Getter) -> Getter:
    """For `square.owner == nobody` and its opposite, which need not find out who it is."""
    is_empty = expression("not ((q := square(s)) and s[q.grid.address] & q.bit)", square=square)
    return is_empty if node.operator == "==" else expression("not is_empty(s)", is_empty=is_empty)


def _joined(node: Operation, left: Getter, right: Getter) -> Getter:
    def get(s: State) -> Any:
        both = (*left(s), *right(s))
        s[FUEL] -= len(both)
        if len(both) > limits.LIST:
            raise too_many_items(node.at)
        return both

    return get


def flattened(node: Each, lists: Getter) -> Getter:
    def get(s: State) -> Any:
        found = [each for items in lists(s) for each in items]
        if len(found) > limits.LIST:
            raise too_many_items(node.at)
        return found

    return get

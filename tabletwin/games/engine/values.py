"""Compiles an expression to a closure over the state."""

import operator
from collections.abc import Callable
from dataclasses import replace
from functools import singledispatch
from typing import Any

from tabletwin.games.engine import functions
from tabletwin.games.engine.scope import Binding, Scope
from tabletwin.games.engine.state import FUEL, Getter, State, exhausted
from tabletwin.games.language import expressions as x
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.problems import error, fault, quoted

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
BLANK = {Type.NUMBER: 0, Type.TEXT: "", Type.TRUTH: False}


def value(node: Expression, scope: Scope) -> Getter:
    get = _compile(node, scope.deeper(node.at))
    if node.type is Type.CARDS and isinstance(node, x.Items | x.Each):
        # The top of an empty pile is no card, and has no place in a list of them.
        return lambda s: [card for card in get(s) if card]
    return get


def maybe(node: Expression | None, scope: Scope) -> Getter | None:
    return value(node, scope) if node else None


def fixed(node: Expression, scope: Scope) -> Any:
    """The value of an expression that does not depend on play."""
    get = value(node, scope)
    return get(scope.layout.start)


def player(node: Expression, scope: Scope) -> Getter:
    """A player, who may not be nobody."""
    get = value(node, scope)
    if isinstance(node, x.Me):
        return get

    def somebody(s: State) -> Any:
        if (seat := get(s)) is None:
            raise fault(node.at, "This is nobody.", "Check for “nobody” first.")
        return seat

    return somebody


def seats(node: Expression, scope: Scope) -> Getter:
    """A player or a list of players, as a tuple without nobodies or repeats."""
    get = value(node, scope)
    if isinstance(node, x.Players):
        return get
    if node.type is Type.PLAYER:
        return lambda s: () if (seat := get(s)) is None else (seat,)
    return lambda s: tuple(seat for seat in dict.fromkeys(get(s)) if seat is not None)


def _require_laid(place: x.Place, scope: Scope) -> None:
    if place.component not in scope.layout.members:
        message = f"{quoted(place.component.name)} is not on the table yet."
        raise error(place.at, message, "Use only numbers, options and the players here.")


def address(place: x.Place, scope: Scope) -> Getter:
    _require_laid(place, scope)
    if place.item:
        return _address_of_item(place, place.item, scope)
    instances = scope.layout.instances(place.component)
    if place.owner is None:
        only = instances[0]
        return lambda s: only
    if isinstance(place.owner, x.Me):
        me = scope.actor(place.at)
        return lambda s: instances[s[me]]
    owner = player(place.owner, scope)
    return lambda s: instances[owner(s)]


def _address_of_item(place: x.Place, which: Expression, scope: Scope) -> Getter:
    members, item = scope.layout.members[place.component], value(which, scope)
    owner = player(place.owner, scope) if place.owner else None

    def get(s: State) -> int:
        try:
            return members[(owner(s), item(s)) if owner else item(s)]
        except KeyError:
            named = (
                "nothing" if (key := item(s)) is None else quoted(str(getattr(key, "label", key)))
            )
            message = f"There is no {quoted(place.component.name)} for {named}."
            raise fault(place.at, message, "Check first that it is one that has it.") from None

    return get


def _seat_slots(node: Expression, scope: Scope) -> tuple[list[int], int] | None:
    """For a component of a player who cannot be nobody: its slots, and the slot of that player."""
    if not isinstance(node, x.Place) or node.item:
        return None
    instances = scope.layout.instances(node.component)
    if isinstance(node.owner, x.Me):
        return instances, scope.actor(node.at)
    if isinstance(node.owner, x.Local) and (binding := scope.variables[node.owner.variable]).seated:
        return instances, binding.slot
    return None


def _constant(constant: Any) -> Getter:
    return lambda s: constant


@singledispatch
def _compile(node: Any, scope: Scope) -> Getter:
    raise NotImplementedError(node)


@_compile.register
def _literal(node: x.Constant, scope: Scope) -> Getter:
    return _constant(node.value)


@_compile.register
def _me(node: x.Me, scope: Scope) -> Getter:
    return operator.itemgetter(scope.actor(node.at))


@_compile.register
def _players(node: x.Players, scope: Scope) -> Getter:
    everyone = tuple(range(scope.layout.seats))
    if not node.others:
        return _constant(everyone)
    me, others = scope.actor(node.at), [everyone[p + 1 :] + everyone[:p] for p in everyone]
    return lambda s: others[s[me]]


@_compile.register
def _local(node: x.Local, scope: Scope) -> Getter:
    return operator.itemgetter(scope.variables[node.variable].slot)


@_compile.register
def _place(node: x.Place, scope: Scope) -> Getter:
    if node.type in (Type.FIGURE, Type.FIGURES):
        return _figures(node, scope)
    where = address(node, scope)
    if node.type is Type.BOARD:
        return where
    if node.item:
        return _of_item(node, node.item, where, scope)
    instances = scope.layout.instances(node.component)
    if node.owner is None:
        return operator.itemgetter(instances[0])
    if slots := _seat_slots(node, scope):
        seat = slots[1]
        return lambda s: s[instances[s[seat]]]
    return lambda s: s[where(s)]


def _of_item(node: x.Place, which: Expression, where: Getter, scope: Scope) -> Getter:
    """No card, square or figure has a blank of everything."""
    members, blank = scope.layout.members[node.component], BLANK.get(node.type)
    item, nothing = value(which, scope), () if node.type in x.ITEM_OF else blank

    def get(s: State) -> Any:
        if (key := item(s)) is None:
            return nothing
        return s[members.get(key) or where(s)]

    return get


def _figures(node: x.Place, scope: Scope) -> Getter:
    layout, of_seat = scope.layout, dict[int | None, list[Any]]()
    _require_laid(node, scope)
    for figure in layout.members[node.component]:
        of_seat.setdefault(figure.owner, []).append(figure)
    owner = player(node.owner, scope) if node.owner else _constant(None)
    if node.type is Type.FIGURE:
        return lambda s: of_seat[owner(s)][0]
    layout.cost += len(layout.members[node.component])
    return lambda s: [each for each in of_seat.get(owner(s), ()) if s[each.address]]


@_compile.register
def _region(node: x.Region, scope: Scope) -> Getter:
    if node.area not in scope.layout.areas:
        message = f"{quoted(node.area.name)} is not on the table yet."
        raise error(node.at, message, "Use only numbers, options and the players here.")
    found = [q[0] if node.type is Type.SQUARE else q for q in scope.layout.areas[node.area]]
    if node.owner is None:
        return _constant(found[0])
    owner = player(node.owner, scope)
    return lambda s: found[owner(s)]


@_compile.register
def _setting(node: x.Setting, scope: Scope) -> Getter:
    setting = scope.layout.settings[node.option.name]
    if node.owner is None:
        return _constant(setting)
    owner = player(node.owner, scope)
    return lambda s: setting[owner(s)]


@_compile.register
def _meaning(node: x.Meaning, scope: Scope) -> Getter:
    if node.arguments:
        return _with_arguments(node, scope)
    if node.owner is None or isinstance(node.owner, x.Me):
        return value(node.term.meaning, scope)
    owner, me = player(node.owner, scope), scope.layout.slots(None)
    meaning = value(node.term.meaning, scope.inner(me=me))

    def get(s: State) -> Any:
        s[me] = owner(s)
        return meaning(s)

    return get


def _with_arguments(node: x.Meaning, scope: Scope) -> Getter:
    inner, given = scope.inner(), []
    for parameter, argument in zip(node.term.parameters, node.arguments, strict=True):
        if isinstance(argument, x.Local):
            inner.variables[parameter] = scope.variables[argument.variable]
        else:
            given.append((inner.bind(parameter), value(argument, scope)))
    meaning = value(replace(node, arguments=()), inner)

    def get(s: State) -> Any:
        for slot, argument in given:
            s[slot] = argument(s)
        found = meaning(s)
        for slot, _ in given:
            s[slot] = None
        return found

    return get if given else meaning


@_compile.register
def _listing(node: x.Listing, scope: Scope) -> Getter:
    return _constant(node.cards.cards)


@_compile.register
def _property(node: x.Property, scope: Scope) -> Getter:
    if node.of.type is Type.PLAYER:
        seat = player(node.of, scope)
        return lambda s: seat(s) + 1
    of, name, blank = value(node.of, scope), node.name, BLANK.get(node.type)
    if node.of.type is Type.CARD:
        return lambda s: card.properties.get(name, blank) if (card := of(s)) else blank
    if node.of.type is Type.FIGURE and name == "place":
        return lambda s: s[figure.address] if (figure := of(s)) else None
    if node.of.type is Type.FIGURE:
        return lambda s: getattr(of(s), name, None)
    if name == "owner":
        return lambda s: square.grid.owner(s, square) if (square := of(s)) else None
    if name == "kind":
        return lambda s: square.grid.kind(s, square) if (square := of(s)) else ""
    if name in ("column", "row", "number"):
        return lambda s: getattr(of(s), name, 0)
    return lambda s: square.properties.get(name, blank) if (square := of(s)) else blank


@_compile.register
def _not(node: x.Not, scope: Scope) -> Getter:
    operand = value(node.operand, scope)
    if slots := _seat_slots(node.operand, scope):
        instances, seat = slots
        return lambda s: not s[instances[s[seat]]]
    return lambda s: not operand(s)


@_compile.register
def _operation(node: x.Operation, scope: Scope) -> Getter:
    left, right = value(node.left, scope), value(node.right, scope)
    if node.operator == "and":
        return lambda s: left(s) and right(s)
    if node.operator == "or":
        return lambda s: left(s) or right(s)
    if node.right.type in x.ITEM_OF:
        return _with_list(node, left, right)
    function = OPERATORS[node.operator]
    if node.type is Type.NUMBER:
        return functions.in_range(_arithmetic(node, function, left, right), node)
    if isinstance(node.right, x.Constant):
        constant = node.right.value
        return lambda s: function(left(s), constant)
    return lambda s: function(left(s), right(s))


def _arithmetic(node: x.Operation, function: Any, left: Getter, right: Getter) -> Getter:
    def get(s: State) -> Any:
        try:
            return function(left(s), right(s))
        except ZeroDivisionError:
            raise fault(node.at, "This divides by zero.", "Check the divisor first.") from None

    return get


def _with_list(node: x.Operation, left: Getter, right: Getter) -> Getter:
    def joined(s: State) -> Any:
        both = (*left(s), *right(s))
        s[FUEL] -= len(both)
        if len(both) > limits.LIST:
            raise fault(node.at, f"This list has over {limits.LIST:,} items.", "Use fewer.")
        return both

    def contains(s: State) -> bool:
        items = right(s)
        s[FUEL] -= len(items)
        return (left(s) in items) == (node.operator == "in")

    return joined if node.operator == "+" else contains


@_compile.register
def _conditional(node: x.Conditional, scope: Scope) -> Getter:
    test, then, otherwise = (value(e, scope) for e in (node.condition, node.then, node.otherwise))
    return lambda s: then(s) if test(s) else otherwise(s)


@_compile.register
def _items(node: x.Items, scope: Scope) -> Getter:
    items = [value(item, scope) for item in node.items]
    return lambda s: [item(s) for item in items]


@_compile.register
def _each(node: x.Each, scope: Scope) -> Getter:
    source, inner, before = value(node.source, scope), scope.inner(), scope.layout.cost
    slot = inner.bind(node.variable)
    if isinstance(node.source, x.Players):
        inner.variables[node.variable] = Binding(slot, seated=True)
    condition, item = maybe(node.condition, inner), value(node.value, inner)
    cost = scope.layout.cost - before

    def get(s: State) -> Any:
        found = []
        for each in source(s):
            s[FUEL] -= cost
            if s[FUEL] < 0:
                raise exhausted(node.at)
            s[slot] = each
            if condition is None or condition(s):
                found.append(item(s))
        s[slot] = None
        return found

    def joined(s: State) -> Any:
        found = [each for items in get(s) for each in items]
        if len(found) > limits.LIST:
            raise fault(node.at, f"This list has over {limits.LIST:,} items.", "Use fewer.")
        return found

    return joined if node.is_nested else get


@_compile.register
def _call(node: x.Call, scope: Scope) -> Getter:
    return functions.call(node, [value(each, scope) for each in node.arguments], scope.layout)

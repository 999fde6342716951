"""Compiles an expression to a function of the state."""

from dataclasses import replace
from functools import singledispatch
from typing import Any

from tabletwin.games.engine import functions, operations
from tabletwin.games.engine.scope import Binding, Scope
from tabletwin.games.engine.state import Getter, State, exhausted
from tabletwin.games.engine.templates import constant, expression, numbered, raising, routine
from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.problems import error, fault, quoted

BLANK = {Type.NUMBER: 0, Type.TEXT: "", Type.TRUTH: False}
_OF_FIGURES = {"place": "s[thing.address]", "kind": "thing.kind", "owner": "thing.owner"}
_OF_SQUARES = {
    "owner": "thing.grid.owner(s, thing)",
    "kind": "thing.grid.kind(s, thing)",
    "column": "thing.column",
    "row": "thing.row",
    "number": "thing.number",
}
_COLLECTING = """
    found, items = [], source(s)
    s[FUEL] = fuel = s[FUEL] - cost * len(items)
    if fuel < 0 and items: out_of_fuel()
    for s[slot] in items:
        if condition(s): found.append(item(s))
    s[slot] = None
    return found
"""
# `any` stops at the first condition that holds, and `all` at the first that does not.
_SEARCHING = """
    items = source(s)
    s[FUEL] = fuel = s[FUEL] - cost * len(items)
    if fuel < 0 and items: out_of_fuel()
    for s[slot] in items:
        if condition(s) and (item(s) if is_any else not item(s)):
            s[slot] = None
            return is_any
    s[slot] = None
    return not is_any
"""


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
    return node.value if isinstance(node, x.Constant) else get(scope.layout.start)


def player(node: Expression, scope: Scope) -> Getter:
    """A player, who may not be nobody."""
    get = value(node, scope)
    is_seated = isinstance(node, x.Local) and scope.variables[node.variable].seated
    if is_seated or isinstance(node, x.Me):
        return get
    nobody = raising(fault, node.at, "This is nobody.", "Check for “nobody” first.")
    return expression("nobody() if (seat := get(s)) is None else seat", get=get, nobody=nobody)


def seats(node: Expression, scope: Scope) -> Getter:
    """A player or a list of players, as a tuple without nobodies or repeats."""
    get = value(node, scope)
    if isinstance(node, x.Players):
        return get
    if node.type is Type.PLAYER:
        return expression("() if (seat := get(s)) is None else (seat,)", get=get)
    return lambda s: tuple(seat for seat in dict.fromkeys(get(s)) if seat is not None)


def _require_laid(place: x.Place, scope: Scope) -> None:
    if place.component not in scope.layout.members:
        message = f"{quoted(place.component.name)} is not on the table yet."
        raise error(place.at, message, "Use only numbers, options and the players here.")


def address(place: x.Place, scope: Scope) -> Getter:
    _require_laid(place, scope)
    if place.item:
        find = _finding(place, place.item, scope)
        if place.owner:
            return expression("members.get((owner(s), item := get(s))) or missing(item)", **find)
        return expression("members.get(item := get(s)) or missing(item)", **find)
    instances = scope.layout.instances(place.component)
    if place.owner is None:
        return constant(instances[0])
    return expression("instances[owner(s)]", instances=instances, owner=player(place.owner, scope))


def _finding(place: x.Place, which: Expression, scope: Scope) -> dict[str, Any]:
    """What a template needs to find a component that is `per` an item."""

    def missing(item: Any) -> None:
        named = "nothing" if item is None else quoted(str(getattr(item, "label", item)))
        message = f"There is no {quoted(place.component.name)} for {named}."
        raise fault(place.at, message, "Check first that it is one that has it.")

    return {
        "members": scope.layout.members[place.component],
        "get": value(which, scope),
        "owner": player(place.owner, scope) if place.owner else None,
        "missing": missing,
    }


def _slot(slot: int) -> Getter:
    return expression("s[slot]", slot=slot)


@singledispatch
def _compile(node: Any, scope: Scope) -> Getter:
    raise NotImplementedError(node)


@_compile.register
def _literal(node: x.Constant, scope: Scope) -> Getter:
    return constant(node.value)


@_compile.register
def _me(node: x.Me, scope: Scope) -> Getter:
    return _slot(scope.actor(node.at))


@_compile.register
def _players(node: x.Players, scope: Scope) -> Getter:
    everyone = tuple(range(scope.layout.seats))
    if not node.others:
        return constant(everyone)
    others = [everyone[p + 1 :] + everyone[:p] for p in everyone]
    return expression("others[s[me]]", others=others, me=scope.actor(node.at))


@_compile.register
def _local(node: x.Local, scope: Scope) -> Getter:
    return _slot(scope.variables[node.variable].slot)


@_compile.register
def _place(node: x.Place, scope: Scope) -> Getter:
    if node.type in (Type.FIGURE, Type.FIGURES):
        return _figures(node, scope)
    if node.item:
        return _of_item(node, node.item, scope)
    where = address(node, scope)
    return where if node.type is Type.BOARD else expression("s[where(s)]", where=where)


def _of_item(node: x.Place, which: Expression, scope: Scope) -> Getter:
    """No card, square or figure has a blank of everything."""
    _require_laid(node, scope)
    key = "(owner(s), item)" if node.owner else "item"
    return expression(
        f"blank if (item := get(s)) is None else s[members.get({key}) or missing(item)]",
        blank=() if node.type in x.ITEM_OF else BLANK.get(node.type),
        **_finding(node, which, scope),
    )


def _figures(node: x.Place, scope: Scope) -> Getter:
    layout, of_seat = scope.layout, dict[int | None, list[Any]]()
    _require_laid(node, scope)
    for figure in layout.members[node.component]:
        of_seat.setdefault(figure.owner, []).append(figure)
    owner = player(node.owner, scope) if node.owner else constant(None)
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
    owner = player(node.owner, scope) if node.owner else constant(0)
    return expression("found[owner(s)]", found=found, owner=owner)


@_compile.register
def _setting(node: x.Setting, scope: Scope) -> Getter:
    setting = scope.layout.settings[node.option.name]
    if node.owner is None:
        return constant(setting)
    return expression("setting[owner(s)]", setting=setting, owner=player(node.owner, scope))


@_compile.register
def _meaning(node: x.Meaning, scope: Scope) -> Getter:
    if node.arguments:
        return _with_arguments(node, scope)
    if node.owner is None or isinstance(node.owner, x.Me):
        return value(node.term.meaning, scope)
    owner, me = player(node.owner, scope), scope.layout.slots(None)
    meaning = value(node.term.meaning, scope.inner(me=me))
    return routine("s[me] = owner(s)\nreturn meaning(s)", me=me, owner=owner, meaning=meaning)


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
    return constant(node.cards.cards)


@_compile.register
def _property(node: x.Property, scope: Scope) -> Getter:
    if node.of.type is Type.PLAYER:
        return expression("seat(s) + 1", seat=player(node.of, scope))
    of, name, blank = value(node.of, scope), node.name, BLANK.get(node.type)
    reading = "thing.properties.get(name, blank)"
    if node.of.type is not Type.CARD:
        reading = (_OF_FIGURES if node.of.type is Type.FIGURE else _OF_SQUARES).get(name, reading)
    return expression(f"{reading} if (thing := of(s)) else blank", of=of, name=name, blank=blank)


@_compile.register
def _not(node: x.Not, scope: Scope) -> Getter:
    return expression("not operand(s)", operand=value(node.operand, scope))


@_compile.register
def _operation(node: x.Operation, scope: Scope) -> Getter:
    match node:
        case x.Operation(
            operator="==" | "!=",
            left=x.Property(name="owner", of=Expression(type=Type.SQUARE) as square),
            right=x.Constant(value=None),
        ):
            return operations.emptiness(node, value(square, scope))
    return operations.operation(node, value(node.left, scope), value(node.right, scope))


@_compile.register
def _conditional(node: x.Conditional, scope: Scope) -> Getter:
    test, then, other = (value(e, scope) for e in (node.condition, node.then, node.otherwise))
    return expression("then(s) if test(s) else other(s)", test=test, then=then, other=other)


@_compile.register
def _items(node: x.Items, scope: Scope) -> Getter:
    items = numbered("item", [value(item, scope) for item in node.items])
    return expression(f"[{', '.join(f'{name}(s)' for name in items)}]", **items)


@_compile.register
def _each(node: x.Each, scope: Scope) -> Getter:
    get = routine(_COLLECTING, **_going_through(node, scope))
    return operations.flattened(node, get) if node.is_nested else get


def _going_through(node: x.Each, scope: Scope) -> dict[str, Any]:
    source, inner, before = value(node.source, scope), scope.inner(), scope.layout.cost
    slot = inner.bind(node.variable)
    if isinstance(node.source, x.Players):
        inner.variables[node.variable] = Binding(slot, seated=True)
    condition, item = maybe(node.condition, inner) or constant(True), value(node.value, inner)
    cost, out_of_fuel = scope.layout.cost - before, raising(exhausted, node.at)
    return {
        "source": source,
        "slot": slot,
        "condition": condition,
        "item": item,
        "cost": cost,
        "out_of_fuel": out_of_fuel,
    }


@_compile.register
def _call(node: x.Call, scope: Scope) -> Getter:
    match node.function.name, node.arguments:
        case "any" | "all" as name, (x.Each(is_nested=False) as each,):
            found = _going_through(each, scope.deeper(each.at))
            return routine(_SEARCHING, is_any=name == "any", **found)
    return functions.call(node, [value(each, scope) for each in node.arguments], scope.layout)

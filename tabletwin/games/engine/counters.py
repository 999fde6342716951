"""Compiles what changes counters, flags and markers."""

from textwrap import indent
from typing import Any

from tabletwin.games.engine import lasting
from tabletwin.games.engine.compiling import chain, compile_node, consulting, doing, reacting
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.scope import Binding, Layout, Scope
from tabletwin.games.engine.state import EVERYONE, LOG, Link, Op, State, too_large
from tabletwin.games.engine.templates import constant, raising, statements
from tabletwin.games.engine.values import address, maybe, seats, value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Place, Type
from tabletwin.games.language.problems import fault

# Whoever was shown the old value loses sight of it.
_SETTING = """
    old = s[slot := where(s)]
    new = NEW
    if is_bounded: new = bounded(slot, new)
    if is_number and not -largest <= new <= largest: too_large()
    s[slot] = new
    if is_hidden: s[slot + 1] = 0
    if lasts or s[LOG] is not None: note(s, slot, old)
"""
_NEW_VALUES = {"=": "get(s)", "+=": "old + get(s)", "-=": "old - get(s)"}
# It moves as much of the amount as the source's `min` and the target's `max` allow.
_PAYING = """
    if is_bounded: amount = allowed(s, source, target, amount)
    if s[source] - amount < -largest: too_large()
    s[source] -= amount
    if s[target] + amount > largest: too_large()
    s[target] += amount
    if hides_source: s[source + 1] = 0
    if hides_target: s[target + 1] = 0
    if s[LOG] is not None and amount: tell(s, source, target, amount)
"""
_PAY = f"""
    if (amount := get(s)) < 0: refuse(amount)
    source, target = giver(s), receiver(s)
    {_PAYING.strip()}
"""
_SHARE = f"""
    targets, highest = [], None
    for s[me] in among(s):
        if only(s):
            measure = best(s)
            if highest is None or measure > highest: targets, highest = [receiver(s)], measure
            elif measure == highest: targets.append(receiver(s))
    if targets and s[source := giver(s)] > 0:
        each, odd = s[source] // len(targets), s[source] % len(targets)
        for target in targets:
            amount, odd = each + (odd > 0), odd - 1
            {indent(_PAYING, " " * 8).strip()}
"""


def _is_bounded(place: Place, layout: Layout) -> bool:
    return any(layout.bounds[each] != (None, None) for each in layout.instances(place.component))


def _watched(place: Place, change: Link, scope: Scope) -> Link:
    """Follows a change with the reactions to it, in which `me` is the counter's owner."""
    layout, name = scope.layout, place.component.name
    if not any(
        r.subject == name and r.trigger in ("rises", "falls") for r in layout.model.reactions
    ):
        return change
    where, slot = address(place, scope), layout.slots(None, None, None, None, EVERYONE, None)
    inner = scope.inner(me=slot + 2) if place.component.is_owned else scope
    item = Binding(slot + 3, tracked=True)
    rises, falls = (chain(reacting(trigger, name, inner, item)) for trigger in ("rises", "falls"))

    def link(after: Op) -> Op:
        risen, fallen = rises(after), falls(after)

        def compare(s: State) -> Op:
            new, old, s[slot + 1] = s[s[slot]], s[slot + 1], None
            return risen if new > old else fallen if new < old else after

        def remember(s: State) -> Op:
            watched = where(s)
            component, owner = layout.spots[watched]
            s[slot : slot + 4] = watched, s[watched], owner, component.item
            return first

        first = change(compare)
        return remember

    return link


@compile_node.register
def _set(node: flow.Set, scope: Scope) -> Link:
    layout, where, get = scope.layout, address(node.target, scope), value(node.value, scope)
    depth = lasting.depth_of(node, scope) if node.lasts else None

    def bounded(slot: int, new: int) -> int:
        least, most = layout.bounds[slot]
        new = new if least is None else max(new, least)
        return new if most is None else min(new, most)

    def note(s: State, slot: int, old: Any) -> None:
        if depth is not None:
            back = old if node.operator == "=" else s[slot] - old
            lasting.remember(s, layout, lasting.Lasting(depth, slot, node, back))
        if s[LOG] is not None and s[slot] != old:
            event = Event("changed", node, target=layout.spots[slot], values=(old, s[slot]))
            s[LOG].append(Logged(event, audience=layout.sight(s, slot)))

    change = statements(
        _SETTING.replace("NEW", _NEW_VALUES[node.operator]),
        where=where,
        get=get,
        is_bounded=_is_bounded(node.target, layout),
        bounded=bounded,
        is_number=node.target.type is Type.NUMBER,
        largest=limits.NUMBER,
        too_large=raising(too_large, node.at),
        is_hidden=node.target.component.seen_by != "everyone",
        lasts=depth is not None,
        note=note,
    )
    consulted = consulting(node, scope, node.value, node.target.item)
    return chain([*consulted, _watched(node.target, doing(change), scope)])


def _paying(node: flow.Pay | flow.Share, layout: Layout) -> dict[str, Any]:
    """The values for `_PAYING`."""

    def allowed(s: State, source: int, target: int, amount: int) -> int:
        (least, _), (_, most) = layout.bounds[source], layout.bounds[target]
        amount = amount if least is None else min(amount, s[source] - least)
        return amount if most is None else min(amount, most - s[target])

    def tell(s: State, source: int, target: int, amount: int) -> None:
        event = Event("paid", node, None, layout.spots[source], layout.spots[target], (amount,))
        s[LOG].append(Logged(event, audience=layout.sight(s, source) | layout.sight(s, target)))

    return {
        "is_bounded": _is_bounded(node.source, layout) or _is_bounded(node.target, layout),
        "allowed": allowed,
        "largest": limits.NUMBER,
        "too_large": raising(too_large, node.at),
        "hides_source": node.source.component.seen_by != "everyone",
        "hides_target": node.target.component.seen_by != "everyone",
        "tell": tell,
    }


@compile_node.register
def _pay(node: flow.Pay, scope: Scope) -> Link:
    def refuse(amount: int) -> None:
        raise fault(node.at, f"This would pay {amount}.", "Use “max(0, …)”.")

    pay = statements(
        _PAY,
        giver=address(node.source, scope),
        receiver=address(node.target, scope),
        get=value(node.amount, scope),
        refuse=refuse,
        **_paying(node, scope.layout),
    )
    return _watched(node.target, _watched(node.source, doing(pay), scope), scope)


@compile_node.register
def _share(node: flow.Share, scope: Scope) -> Link:
    layout, giver, among = scope.layout, address(node.source, scope), seats(node.among, scope)
    inner, before = scope.inner(me=(me := layout.slots(None))), layout.cost
    share = statements(
        _SHARE,
        me=me,
        among=among,
        only=maybe(node.only, inner) or constant(True),
        best=maybe(node.best, inner) or constant(0),
        giver=giver,
        receiver=address(node.target, inner),
        **_paying(node, layout),
    )
    layout.cost += (layout.cost - before) * layout.seats
    return _watched(node.source, doing(share), scope)

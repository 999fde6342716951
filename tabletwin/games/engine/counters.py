"""Compiles what changes counters, flags and markers."""

from collections.abc import Callable
from typing import Any

from tabletwin.games.engine import lasting
from tabletwin.games.engine.compiling import chain, compile_node, consulting, reacting
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.scope import Binding, Layout, Scope
from tabletwin.games.engine.state import EVERYONE, LOG, Link, Op, State, too_large
from tabletwin.games.engine.values import address, maybe, seats, value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Place, Type
from tabletwin.games.language.problems import fault

Setter = Callable[[State, int, Any], None]


def _setter(place: Place, node: flow.Node, layout: Layout) -> Setter:
    """Stores a value within its counter's limits. Whoever was shown the old one loses sight."""
    bounds, largest, is_number = layout.bounds, limits.NUMBER, place.type is Type.NUMBER
    instances = layout.instances(place.component)
    is_bounded = any(bounds[each] != (None, None) for each in instances)
    is_hidden = place.component.seen_by != "everyone"

    def store(s: State, slot: int, new: Any) -> None:
        if is_bounded:
            least, most = bounds[slot]
            new = new if least is None else max(new, least)
            new = new if most is None else min(new, most)
        if is_number and not -largest <= new <= largest:
            raise too_large(node.at)
        s[slot] = new
        if is_hidden:
            s[slot + 1] = 0

    return store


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
    store, sign = _setter(node.target, node, layout), {"=": 0, "+=": 1, "-=": -1}[node.operator]
    depth = lasting.depth_of(node, scope) if node.lasts else None

    def link(after: Op) -> Op:
        def op(s: State) -> Op:
            old = s[slot := where(s)]
            store(s, slot, old + sign * get(s) if sign else get(s))
            if depth is not None:
                back = s[slot] - old if sign else old
                lasting.remember(s, layout, lasting.Lasting(depth, slot, node, back))
            if s[LOG] is not None and s[slot] != old:
                event = Event("changed", node, target=layout.spots[slot], values=(old, s[slot]))
                s[LOG].append(Logged(event, audience=layout.sight(s, slot)))
            return after

        return op

    return chain(
        [*consulting(node, scope, node.value, node.target.item), _watched(node.target, link, scope)]
    )


def _payer(node: flow.Pay | flow.Share, layout: Layout) -> Callable[[State, int, int, int], None]:
    """Moves as much of an amount as the source's `min` and the target's `max` allow."""
    give, receive = _setter(node.source, node, layout), _setter(node.target, node, layout)
    bounds, sight, spots, largest = layout.bounds, layout.sight, layout.spots, limits.NUMBER
    ends = layout.instances(node.source.component) + layout.instances(node.target.component)
    is_bounded = any(bounds[each] != (None, None) for each in ends)
    is_open = node.source.component.seen_by == node.target.component.seen_by == "everyone"

    def pay(s: State, source: int, target: int, amount: int) -> None:
        if is_bounded:
            (least, _), (_, most) = bounds[source], bounds[target]
            amount = amount if least is None else min(amount, s[source] - least)
            amount = amount if most is None else min(amount, most - s[target])
        if is_open and s[source] - amount >= -largest and s[target] + amount <= largest:
            s[source] -= amount
            s[target] += amount
        else:
            give(s, source, s[source] - amount)
            receive(s, target, s[target] + amount)
        if s[LOG] is not None and amount:
            event = Event("paid", node, None, spots[source], spots[target], (amount,))
            s[LOG].append(Logged(event, audience=sight(s, source) | sight(s, target)))

    return pay


@compile_node.register
def _pay(node: flow.Pay, scope: Scope) -> Link:
    source, target = address(node.source, scope), address(node.target, scope)
    get, pay = value(node.amount, scope), _payer(node, scope.layout)

    def link(after: Op) -> Op:
        def op(s: State) -> Op:
            if (amount := get(s)) < 0:
                raise fault(node.at, f"This would pay {amount}.", "Use “max(0, …)”.")
            pay(s, source(s), target(s), amount)
            return after

        return op

    return _watched(node.target, _watched(node.source, link, scope), scope)


@compile_node.register
def _share(node: flow.Share, scope: Scope) -> Link:
    layout, source, among = scope.layout, address(node.source, scope), seats(node.among, scope)
    inner, before = scope.inner(me=(me := layout.slots(None))), layout.cost
    only, best, target = (
        maybe(node.only, inner),
        maybe(node.best, inner),
        address(node.target, inner),
    )
    layout.cost += (layout.cost - before) * layout.seats
    pay = _payer(node, layout)

    def link(after: Op) -> Op:
        def op(s: State) -> Op:
            targets, highest = [], None
            for seat in among(s):
                s[me] = seat
                if only is None or only(s):
                    measure = best(s) if best else 0
                    if highest is None or measure > highest:
                        targets, highest = [target(s)], measure
                    elif measure == highest:
                        targets.append(target(s))
            if targets and s[pot := source(s)] > 0:
                each, odd = divmod(s[pot], len(targets))
                for place, receiver in enumerate(targets):
                    pay(s, pot, receiver, each + (place < odd))
            return after

        return op

    return _watched(node.source, link, scope)

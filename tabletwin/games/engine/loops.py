"""Compiles loops."""

import math
from collections.abc import Callable

from tabletwin.games.engine.compiling import (
    chain,
    compile_block,
    compile_node,
    consulting,
    doing,
    reacting,
    seat_of,
)
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.scope import Binding, Frame, Scope
from tabletwin.games.engine.secrets import origin, require_seen
from tabletwin.games.engine.state import (
    CLOCK,
    EVERYONE,
    FUEL,
    LOG,
    Getter,
    Link,
    Op,
    State,
    exhausted,
)
from tabletwin.games.engine.values import address, maybe, player, seats, value
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Expression, Type

END, ITEMS = 1, 2


def from_seat(order: tuple[int, ...], first: int) -> tuple[int, ...]:
    """Players in seat order, beginning at or after one seat."""
    return tuple(sorted(order, key=lambda seat: (seat < first, seat)))


def players_in(who: Expression, scope: Scope) -> Getter:
    get = seats(who, scope)
    require_seen(who, scope, by_me=False)
    return get


@compile_node.register
def _loop(node: flow.Loop, scope: Scope) -> Link:
    return repeat(node, node, scope, lambda inner: compile_block(node.body, inner))


def repeat(node: flow.Loop, shown: flow.Node, scope: Scope, body: Callable[[Scope], Link]) -> Link:
    """Compiles a loop that appears in the path as `shown`."""
    layout, before = scope.layout, scope.layout.cost
    frame = Frame(shown, layout.slots(0, 0, ()))
    inner = scope.within(frame)
    layout.loops.append(frame.slot)
    inner, item = _naming(node, frame, inner)
    enter = _entering(node, frame.slot, scope)
    until, only = maybe(node.until, scope), maybe(node.only, inner)
    starts = [*_locating(node, item, scope), *_beginning(node, frame, inner)]
    whole = chain([*starts, *reacting("starts", node.unit, inner), body(inner)])
    ends = chain([*reacting("ends", node.unit, inner), *_ticking(node, scope)])
    cost, passes, over = layout.cost - before + 1, frame.slot, bool(node.over)

    def link(after: Op) -> Op:
        def head(s: State) -> Op:
            while (done := s[passes]) < s[passes + END] and not (until and until(s)):
                s[FUEL] = fuel = s[FUEL] - cost
                if fuel < 0:
                    raise exhausted(node.at)
                s[passes] = done + 1
                if over:
                    s[item] = s[passes + ITEMS][done % len(s[passes + ITEMS])]
                elif node.variable:
                    s[item] = done + 1
                if only is None or only(s):
                    return first
            return after

        def op(s: State) -> Op:
            enter(s)
            return head

        # Within the reactions to a pass's end, ending it again just goes on.
        frame.after, frame.next_pass = after, head
        frame.next_pass = ends(head)
        first = whole(frame.next_pass)
        return op

    return chain([*consulting(node, inner, node.until, node.only), link])


def _naming(node: flow.Loop, frame: Frame, scope: Scope) -> tuple[Scope, int]:
    """The scope within a loop, and the slot of its item."""
    if node.over and node.over.type is Type.PLAYERS:
        frame.player = me = scope.layout.slots(None)
        if node.variable:
            scope.variables[node.variable] = Binding(me, seated=True)
        return scope.inner(me=me), me
    if node.variable:
        return scope, scope.bind(node.variable, in_pile=bool(node.over and origin(node.over)))
    return scope, scope.layout.slots(None)


def _entering(node: flow.Loop, slot: int, scope: Scope) -> Op:
    items, times = _items(node, scope), maybe(node.times, scope)
    if node.times:
        require_seen(node.times, scope, by_me=False)
    laps = 1 if node.over and not node.until else math.inf

    def enter(s: State) -> None:
        s[slot], s[slot + END] = 0, times(s) if times else laps
        if items:
            s[slot + ITEMS] = found = items(s)
            s[slot + END] = s[slot + END] * len(found) if found else 0

    return enter


def _items(node: flow.Loop, scope: Scope) -> Getter | None:
    if not node.over:
        return None
    if node.over.type is not Type.PLAYERS:
        items = value(node.over, scope)
        require_seen(node.over, scope, by_me=False)
        return lambda s: tuple(items(s))
    everyone = players_in(node.over, scope)
    if not node.starting:
        return everyone
    first = player(node.starting, scope)
    return lambda s: from_seat(everyone(s), first(s))


def _locating(node: flow.Loop, item: int, scope: Scope) -> list[Link]:
    if not (node.over and node.variable and (pile := origin(node.over))):
        return []
    where = address(pile, scope)

    def locate(s: State) -> None:
        s[item + 1], s[item + 2] = EVERYONE, where(s)

    return [doing(locate)]


def _beginning(node: flow.Loop, frame: Frame, scope: Scope) -> list[Link]:
    def link(after: Op) -> Op:
        resets = frame.resets

        def op(s: State) -> Op:
            for slot in resets:
                s[slot] = 0
            if s[LOG] is not None:
                number = (s[frame.slot],)
                s[LOG].append(Logged(Event("began", node, seat_of(s, scope.me), values=number)))
            return after

        return op

    return [link] if node.unit else []


def _ticking(node: flow.Loop, scope: Scope) -> list[Link]:
    def tick(s: State) -> None:
        s[CLOCK] += 1

    result = scope.layout.model.result
    return [doing(tick)] if result.estimate and node.unit == result.look_ahead else []

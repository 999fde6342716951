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
from tabletwin.games.engine.lasting import lapsing
from tabletwin.games.engine.scope import Binding, Claim, Frame, Scope
from tabletwin.games.engine.secrets import claims_of, origin, require_seen
from tabletwin.games.engine.state import (
    CLOCK,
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
from tabletwin.games.language.expressions import Expression, Meaning, Type

END, ITEMS = 1, 2


def from_seat(order: tuple[int, ...], first: int) -> tuple[int, ...]:
    """Players in seat order, beginning at or after one seat."""
    return tuple(sorted(order, key=lambda seat: (seat < first, seat)))


def players_in(who: Expression, scope: Scope) -> Getter:
    get = seats(who, scope)
    if not scope.sealed:
        hint = "That would give it away. To keep secret who acts, give the step “secret: actor”."
        require_seen(who, scope, by_me=False, hint=hint)
    return get


def among(who: Expression | None, scope: Scope) -> Scope:
    """Notes that `me` is one of a term's players, and so sees what is `seen_by` that term."""
    if isinstance(who, Meaning) and not (who.owner or who.arguments) and scope.me is not None:
        return scope.inner(circles=(*scope.circles, (who.term, scope.me)))
    return scope


@compile_node.register
def _loop(node: flow.Loop, scope: Scope) -> Link:
    return repeat(node, node, scope, lambda inner: compile_block(node.body, inner))


def repeat(
    node: flow.Loop,
    shown: flow.Node,
    scope: Scope,
    body: Callable[[Scope], Link],
    prelude: Callable[[Scope], Link] | None = None,
) -> Link:
    """Compiles a loop that appears in the path as `shown`. A prelude comes before each pass."""
    layout, before = scope.layout, scope.layout.cost
    frame = Frame(shown, layout.slots(0, 0, ()))
    inner = scope.within(frame)
    layout.loops.append(frame.slot)
    inner, item = _naming(node, frame, inner)
    enter = _entering(node, frame.slot, scope)
    until, only = maybe(node.until, scope), maybe(node.only, inner)
    figure = None
    if node.over and node.over.type is Type.FIGURES:
        figure, only = Binding(item, claims=claims_of(node.over, scope)), _on_a_map(item, only)
    starts = [prelude(inner)] if prelude else []
    starts += [*_locating(node, item, scope), *_beginning(node, frame, inner)]
    whole = chain([*starts, *reacting("starts", node.unit, inner, figure), body(inner)])
    ends = chain([*reacting("ends", node.unit, inner, figure), *_ticking(node, scope)])
    lapses = chain(lapsing(frame, inner) if node.unit else [])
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
        frame.after, frame.next_pass = after, lapses(head)
        frame.next_pass = ends(frame.next_pass)
        first = whole(frame.next_pass)
        return op

    return chain([*consulting(node, inner, node.until, node.only), link])


def _on_a_map(item: int, only: Getter | None) -> Getter:
    """A figure that has gone since the loop began takes no turn."""
    return lambda s: s[item] and s[s[item].address] and (only is None or only(s))


def _naming(node: flow.Loop, frame: Frame, scope: Scope) -> tuple[Scope, int]:
    """The scope within a loop, and the slot of its item."""
    if node.over and node.over.type is Type.PLAYERS:
        frame.player = me = scope.layout.slots(None)
        if node.variable:
            scope.variables[node.variable] = Binding(
                me, seated=True, claims=frozenset([Claim(is_of=me)])
            )
        return among(node.over, scope.inner(me=me)), me
    if node.variable:
        slot = scope.bind(node.variable, in_pile=bool(node.over and origin(node.over)))
        scope.note(node.variable, claims=node.over and claims_of(node.over, scope))
        return scope, slot
    return scope, scope.layout.slots(None)


def _entering(node: flow.Loop, slot: int, scope: Scope) -> Op:
    items, times = _items(node, scope), maybe(node.times, scope)
    if node.times and not _is_unwatched(node, scope):
        require_seen(node.times, scope, by_me=False)
    laps = 1 if node.over and not node.until else math.inf

    def enter(s: State) -> None:
        s[slot], s[slot + END] = 0, times(s) if times else laps
        if items:
            s[slot + ITEMS] = found = items(s)
            s[slot + END] = s[slot + END] * len(found) if found else 0

    return enter


def _is_unwatched(node: flow.Loop, scope: Scope) -> bool:
    """Inside a secret action nobody decides, so only a unit of time would be announced."""
    return scope.sealed and not node.unit


def _items(node: flow.Loop, scope: Scope) -> Getter | None:
    if not node.over:
        return None
    if node.over.type is not Type.PLAYERS:
        items = value(node.over, scope)
        if not _is_unwatched(node, scope):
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
        pile = where(s)
        s[item + 1], s[item + 2] = scope.layout.viewers[pile], pile

    return [doing(locate)]


def _beginning(node: flow.Loop, frame: Frame, scope: Scope) -> list[Link]:
    def link(after: Op) -> Op:
        resets = frame.resets

        def op(s: State) -> Op:
            for slot in resets:
                s[slot] = 0
            if s[LOG] is not None:
                number, seat = (s[frame.slot],), seat_of(s, scope.named_me)
                s[LOG].append(Logged(Event("began", node, seat, values=number)))
            return after

        return op

    return [link] if node.unit else []


def _ticking(node: flow.Loop, scope: Scope) -> list[Link]:
    def tick(s: State) -> None:
        s[CLOCK] += 1

    result = scope.layout.model.result
    return [doing(tick)] if result.estimate and node.unit == result.look_ahead else []

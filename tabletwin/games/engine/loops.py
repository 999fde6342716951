"""Compiles loops."""

import math
from collections.abc import Callable

from tabletwin.games.engine.compiling import (
    Straight,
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
    LOG,
    Getter,
    Link,
    Op,
    State,
    exhausted,
)
from tabletwin.games.engine.templates import (
    Later,
    constant,
    expression,
    raising,
    routine,
    statements,
)
from tabletwin.games.engine.values import address, maybe, player, seats, value
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Expression, Meaning, Players, Type

END, ITEMS = 1, 2
# `seats` is 0 unless the loop goes round all the players from the first, which needs no list.
_NEXT_PASS = """
    done = s[passes]
    if (is_endless or done < s[end]) and not until(s):
        s[FUEL] = fuel = s[FUEL] - cost
        if fuel < 0: out_of_fuel()
        s[passes] = done + 1
        if seats: s[item] = done % seats
        elif has_items: s[item] = (found := s[items])[done % len(found)]
        elif is_named: s[item] = done + 1
        if only(s):
            return first
        return next_pass
    return after
"""
# For a list that is gone through once, with nothing inside that waits, jumps or is announced.
_STRAIGHT_THROUGH = """
    found = items(s)
    s[FUEL] = fuel = s[FUEL] - cost * len(found)
    if fuel < 0 and found: out_of_fuel()
    for s[item] in found:
        if only(s):
            body(s)
"""
_ENTERING = """
    s[passes] = 0
    s[end] = laps(s)
    if has_items:
        s[items] = found = get(s)
        s[end] = s[end] * len(found) if found else 0
"""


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
    items = _items(node, scope)
    enter = _entering(node, frame.slot, items, scope)
    until, only = maybe(node.until, scope), maybe(node.only, inner)
    figure = None
    if node.over and node.over.type is Type.FIGURES:
        figure, only = Binding(item, claims=claims_of(node.over, scope)), _on_a_map(item, only)
    starts = [prelude(inner)] if prelude else []
    starts += [*_locating(node, item, scope), *_beginning(node, frame, inner)]
    whole = chain([*starts, *reacting("starts", node.unit, inner, figure), body(inner)])
    ends = chain([*reacting("ends", node.unit, inner, figure), *_ticking(node, scope)])
    lapses = chain(lapsing(frame, inner) if node.unit else [])
    goes_round = isinstance(node.over, Players) and not (node.over.others or node.starting)
    values = {
        "item": item,
        "only": only or constant(True),
        "cost": layout.cost - before + 1,
        "out_of_fuel": raising(exhausted, node.at),
    }

    def link(after: Op) -> Op:
        head: Op = routine(
            _NEXT_PASS,
            until=until or constant(False),
            seats=layout.seats if goes_round else 0,
            is_endless=not node.times and (bool(until) if goes_round else not items),
            has_items=bool(items),
            is_named=bool(node.variable),
            first=Later(lambda: first),
            next_pass=Later(lambda: head),
            after=after,
            **_slots_of(frame.slot),
            **values,
        )
        # Within the reactions to a pass's end, ending it again just goes on.
        frame.after, frame.next_pass = after, lapses(head)
        frame.next_pass = ends(frame.next_pass)
        first = whole(frame.next_pass)
        return enter(head)

    loop: Link = link
    if isinstance(whole, Straight) and items and not (node.unit or node.until or node.times):
        loop = doing(statements(_STRAIGHT_THROUGH, items=items, body=whole.work, **values))
    return chain([*consulting(node, inner, node.until, node.only), loop])


def _slots_of(slot: int) -> dict[str, int]:
    return {"passes": slot, "end": slot + END, "items": slot + ITEMS}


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


def _entering(node: flow.Loop, slot: int, items: Getter | None, scope: Scope) -> Link:
    laps = maybe(node.times, scope) or constant(1 if node.over and not node.until else math.inf)
    if node.times and not _is_unwatched(node, scope):
        require_seen(node.times, scope, by_me=False)
    values = {"laps": laps, "has_items": bool(items), "get": items or constant(())}
    return doing(statements(_ENTERING, **values, **_slots_of(slot)))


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
        return expression("tuple(items(s))", items=items)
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
    def tell(s: State) -> None:
        number, seat = (s[frame.slot],), seat_of(s, scope.named_me)
        s[LOG].append(Logged(Event("began", node, seat, values=number)))

    # The limits that are counted in this loop are only known once its body has been compiled.
    reset = Later(lambda: statements("\n".join(f"s[{n}] = 0" for n in frame.resets) or "pass"))
    template = "reset(s)\nif s[LOG] is not None: tell(s)"
    return [doing(statements(template, reset=reset, tell=tell))] if node.unit else []


def _ticking(node: flow.Loop, scope: Scope) -> list[Link]:
    tick = statements("s[clock] += 1", clock=CLOCK)
    result = scope.layout.model.result
    return [doing(tick)] if result.estimate and node.unit == result.look_ahead else []

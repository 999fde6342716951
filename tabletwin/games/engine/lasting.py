"""Changes that last a turn or a round, and are then taken back."""

from typing import Any, NamedTuple

from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.scope import Frame, Layout, Scope
from tabletwin.games.engine.state import LOG, Link, Op, State
from tabletwin.games.language import flow, limits
from tabletwin.games.language.problems import error, fault


class Lasting(NamedTuple):
    depth: int  # Of the loop at the end of whose pass it lapses.
    address: int
    node: flow.Set
    back: Any  # What was added, or else the value to go back to.


def depth_of(node: flow.Set, scope: Scope) -> int:
    if not (node.lasts and (frame := scope.nearest(node.lasts))):
        hint = f"Put it inside a loop with “each: {node.lasts}”."
        raise error(node.at, f"There is no {node.lasts} here for this to last.", hint)
    return scope.frames.index(frame)


def remember(s: State, layout: Layout, change: Lasting) -> None:
    s[layout.lasting] += (change,)
    if len(s[layout.lasting]) > limits.LASTING:
        message = f"More than {limits.LASTING} changes are waiting to wear off."
        raise fault(change.node.at, message, "Let them last a shorter time.")


def forget(s: State, layout: Layout, addresses: list[int]) -> None:
    """For components that are put out anew."""
    if layout.lasting:
        s[layout.lasting] = tuple(c for c in s[layout.lasting] if c.address not in addresses)


def lapsing(frame: Frame, scope: Scope) -> list[Link]:
    """Takes back what lasted for a pass of this frame or of any within it, the latest first."""
    layout, depth = scope.layout, scope.frames.index(frame)

    def link(after: Op) -> Op:
        def op(s: State) -> Op:
            kept: list[Lasting] = []
            for change in reversed(s[layout.lasting]):
                if change.depth < depth:
                    kept.insert(0, change)
                else:
                    _take_back(s, layout, change, kept)
            s[layout.lasting] = tuple(kept)
            return after

        return op

    return [link] if layout.lasting else []


def _take_back(s: State, layout: Layout, change: Lasting, later: list[Lasting]) -> None:
    def undone(value: Any) -> Any:
        return change.back if change.node.operator == "=" else value - change.back

    address = change.address
    for place, other in enumerate(later):
        if other.address == address and other.node.operator == "=":
            # That value still stands. When it lapses, this change must not come back.
            later[place] = other._replace(back=undone(other.back))
            return
    old, new, (least, most) = s[address], undone(s[address]), layout.bounds[address]
    new = new if least is None else max(new, least)
    s[address : address + 2] = new if most is None else min(new, most), 0
    if s[LOG] is not None and s[address] != old:
        event = Event("changed", change.node, None, None, layout.spots[address], (old, s[address]))
        s[LOG].append(Logged(event, audience=layout.sight(s, address)))

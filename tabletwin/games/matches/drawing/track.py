"""The flow as a tree that is open only along the way to where play stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tabletwin.games.engine.views import Crumb
from tabletwin.games.language import flow
from tabletwin.games.language.model import Model, walk
from tabletwin.games.reading.marks import Shape, marks_of, sign_of


@dataclass(frozen=True)
class Station:
    label: str
    shapes: tuple[Shape, ...]
    count: str = ""
    is_entered: bool = False
    is_here: bool = False
    within: tuple["Station", ...] = ()


def track(model: Model, path: Sequence[Crumb]) -> list[Station]:
    crumbs = {crumb.node: crumb for crumb in path}
    unreached = set(crumbs)

    def stations(block: flow.Block) -> Iterator[Station]:
        for node in block:
            if isinstance(node, flow.Branch):
                yield from stations(node.then + node.otherwise)
            elif label := _label(node, model):
                yield station(node, label)

    def station(node: flow.Node, label: str) -> Station:
        if not (crumb := crumbs.get(node)):
            return Station(label, shapes_of(node, model))
        unreached.discard(node)
        parts = (*getattr(node, "actions", ()), *getattr(node, "outcomes", ()))
        holder = model.subflows[node.subflow] if isinstance(node, flow.Run) else node
        blocks = [_body(holder, crumb), *(part.body for part in parts if part in crumbs)]
        blocks.append(getattr(node, "if_stuck", None) or ())
        within = tuple(each for block in blocks for each in stations(block))
        count = "/".join(str(n) for n in (crumb.number, crumb.of) if n)
        return Station(label, shapes_of(node, model), count, True, crumb is path[-1], within)

    in_setup = bool(path) and path[0].node in walk(model.setup)
    found = list(stations(model.setup if in_setup else model.flow))
    # A reaction or a card's effect has no place in the flow, and stands after it.
    if path and path[-1].node in unreached:
        found += stations((path[-1].node,))
    return found


def _body(holder: object, crumb: Crumb) -> flow.Block:
    """What a campaign does between scenarios stands where it comes next, or last came."""
    if not isinstance(holder, flow.Campaign):
        return getattr(holder, "body", ())
    played = min(crumb.number or 1, len(holder.body) - 1)
    return (*holder.body[:played], *holder.between, *holder.body[played:])


def repetition(path: Sequence[Crumb]) -> Crumb | None:
    """The nearest loop, if it counts what the breadcrumb does not, such as a turn's actions."""
    nearest = next((crumb for crumb in reversed(path) if isinstance(crumb.node, flow.Loop)), None)
    return nearest if nearest and nearest.of and not nearest.unit else None


@lru_cache(maxsize=4096)
def shapes_of(node: flow.Node, model: Model) -> tuple[Shape, ...]:
    if isinstance(node, flow.Sequence | flow.Loop | flow.Run):
        return (sign_of(node),)
    return marks_of(node, model)


def _label(node: flow.Node, model: Model) -> str:
    if isinstance(node, flow.Run):
        return model.subflows[node.subflow].label
    return getattr(node, "label", "")

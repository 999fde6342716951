"""Compiles blocks of the flow. Each kind of node registers its own compiler here.

Compiling runs forwards, since a line may name something for the next. Linking then runs
backwards, since each operation has to know the one that follows it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import singledispatch
from itertools import groupby
from typing import Any

from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.scope import Binding, Frame, Scope
from tabletwin.games.engine.secrets import hidden_names
from tabletwin.games.engine.state import EVERYONE, LOG, Getter, Link, Op, Point, State
from tabletwin.games.engine.templates import constant, in_turn, routine, statements
from tabletwin.games.engine.values import maybe, seats
from tabletwin.games.language.expressions import Expression
from tabletwin.games.language.flow import Block, Limit, Node
from tabletwin.games.language.model import Reaction
from tabletwin.games.language.problems import error, quoted

INSTRUCTION_COST = 20


@singledispatch
def compile_node(node: Any, scope: Scope) -> Link:
    raise NotImplementedError(node)


def compile_block(block: Block, scope: Scope) -> Link:
    inner = scope.inner()
    scope.layout.cost += INSTRUCTION_COST * len(block)
    return chain([compile_node(node, inner.deeper(node.at)) for node in block])


@dataclass(frozen=True)
class Straight:
    """A link that neither waits nor jumps. A loop or a branch of these is plain Python."""

    work: Getter

    def __call__(self, after: Op) -> Op:
        if self is NOTHING:
            return after
        return routine("work(s)\nreturn after", work=self.work, after=after)


NOTHING = Straight(statements("pass"))


def chain(links: Sequence[Link]) -> Link:
    joined: list[Link] = []
    for is_straight, run in groupby(links, lambda each: isinstance(each, Straight)):
        neighbours = list(run)
        joined += [_as_one(neighbours)] if is_straight else neighbours
    if len(joined) < 2:
        return joined[0] if joined else NOTHING

    def link(after: Op) -> Op:
        for each in reversed(joined):
            after = each(after)
        return after

    return link


def _as_one(links: list[Link]) -> Link:
    works = [each.work for each in links if isinstance(each, Straight) and each is not NOTHING]
    if len(works) < 2:
        return Straight(works[0]) if works else NOTHING
    return Straight(in_turn(works))


def doing(work: Callable[[State], Any]) -> Link:
    return Straight(work)


def logging(entry: Logged) -> Link:
    return doing(statements("if s[LOG] is not None: s[LOG].append(entry)", entry=entry))


def waiting_at(point: Point) -> Op:
    return routine("s[POINT] = point\nreturn None", point=point)


def consulting(node: Node, scope: Scope, *read: Expression | None) -> list[Link]:
    """Notes, for undo and for the computer, which hidden things may be betrayed here."""
    if not (names := {name for each in read if each for name in hidden_names(each, scope)}):
        return []
    entry = Logged(Event("consulted", node, values=tuple(sorted(names))), audience=0)
    return [logging(entry)]


def audience(to: Expression | None, scope: Scope) -> Callable[[State], tuple[Any, int]]:
    """The seats that something is shown or said to, if not everyone, and the same as bits."""
    if to is None:
        return constant((None, EVERYONE))
    get: Getter = seats(to, scope)
    scope.layout.has_secrets = True
    return lambda s: (found := get(s), sum(1 << seat for seat in found))


def seat_of(s: State, me: int | None) -> Any:
    return None if me is None else s[me]


def uses_slot(node: Node, limit: Limit, scope: Scope) -> int:
    """Where uses are counted: a slot for each seat, then one for the table."""
    layout, frame = scope.layout, scope.nearest(limit.unit)
    if frame is None and limit.unit != "game":
        hint = f"Put it inside a loop with “each: {limit.unit}”."
        raise error(limit.at, f"There is no {limit.unit} here to count in.", hint)
    if (node, frame) not in layout.uses:
        slot = layout.uses[node, frame] = layout.slots(*[0] * (layout.seats + 1))
        if frame:
            frame.resets.extend(range(slot, slot + layout.seats + 1))
    return layout.uses[node, frame]


def reacting(
    trigger: str, subject: str | None, scope: Scope, concerned: Binding | None = None
) -> list[Link]:
    """The reactions to something, in the model's order. None of them sets itself off.

    `concerned` is the figure in turn, or the item whose counter changed.
    """
    is_turn = subject == "turn" and trigger in ("starts", "ends")
    scope.layout.size += len(scope.layout.model.reactions) // 10
    return [
        _reaction(reaction, scope, concerned)
        for reaction in scope.layout.model.reactions
        if (reaction.trigger, reaction.subject) == (trigger, subject)
        and reaction not in scope.inside
        and not (is_turn and bool(concerned) != bool(reaction.variable))
    ]


def _reaction(reaction: Reaction, outer: Scope, concerned: Binding | None) -> Link:
    scope = outer.deeper(reaction.at).within(Frame(reaction), inside=(*outer.inside, reaction))
    if reaction.variable and concerned:
        scope.variables[reaction.variable] = concerned
    nearest = {(each.name, each.type): binding for each, binding in outer.variables.items()}
    for variable in reaction.chosen:
        if (variable.name, variable.type) not in nearest:
            message = f"Not every {quoted(reaction.subject)} chooses {quoted(variable.name)}."
            raise error(reaction.at, message, "Give those actions different names.")
        scope.variables[variable] = nearest[variable.name, variable.type]
    condition, me, limit = maybe(reaction.condition, scope), scope.me, reaction.limit
    uses, table = uses_slot(reaction, limit, scope) if limit else 0, scope.layout.seats
    body = compile_block(reaction.body, scope)

    def link(after: Op) -> Op:
        first = body(after)

        def op(s: State) -> Op:
            if condition and not condition(s):
                return after
            if limit:
                slot = uses + (table if me is None else s[me])
                if s[slot] >= limit.times:
                    return after
                s[slot] += 1
            if s[LOG] is not None:
                s[LOG].append(Logged(Event("reacted", reaction, seat_of(s, scope.named_me))))
            return first

        return op

    return link

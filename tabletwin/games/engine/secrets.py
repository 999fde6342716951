"""Works out, before play, whether an expression reads what a player cannot see."""

from collections.abc import Iterator

from tabletwin.games.engine.scope import NOBODY, Scope
from tabletwin.games.engine.state import EVERYONE
from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import Expression
from tabletwin.games.language.problems import error, quoted

SIZES = ("count", "is_empty")  # The size of a hidden pile is no secret.


def is_public(node: Expression, scope: Scope) -> bool:
    return not any(_hidden(node, scope, mine=False))


def require_seen(node: Expression, scope: Scope, *, by_me: bool) -> None:
    """Call it after compiling the expression, which bounds its size."""
    for name in _hidden(node, scope, mine=by_me):
        who = "the player who acts" if by_me else "some players"
        hint = "That would give it away. Use its count, or a branch inside the action."
        raise error(node.at, f"This reads {quoted(name)}, which {who} cannot see.", hint)


def knower(place: x.Place, scope: Scope) -> int:
    """Who is sure to see what lies in a place."""
    if place.component.seen_by == "everyone":
        return EVERYONE
    if place.component.seen_by == "owner" and isinstance(place.owner, x.Me):
        return scope.actor(place.at)
    return NOBODY


def origin(node: Expression) -> x.Place | None:
    """The pile that a list of cards is taken from, if there is just one."""
    if isinstance(node, x.Each) and getattr(node.value, "variable", None) is node.variable:
        return origin(node.source)
    if isinstance(node, x.Meaning) and (node.owner is None or isinstance(node.owner, x.Me)):
        return origin(node.term.meaning)
    return node if isinstance(node, x.Place) and node.type is x.Type.CARDS else None


def _hidden(node: Expression, scope: Scope, *, mine: bool) -> Iterator[str]:
    inner = [part for part in vars(node).values() if isinstance(part, Expression)]
    if isinstance(node, x.Call | x.Items):
        inner = list(node.arguments if isinstance(node, x.Call) else node.items)
    match node:
        case x.Call(arguments=(x.Place(owner=owner),)) if node.function.name in SIZES:
            inner = [owner] if owner else []
        case x.Place(component=component) if component.seen_by != "everyone":
            if not (mine and component.seen_by == "owner" and isinstance(node.owner, x.Me)):
                yield component.name
        case x.Local(variable=variable) if binding := scope.variables.get(variable):
            if binding.knower != EVERYONE and not (mine and binding.knower == scope.me):
                yield variable.name
        case x.Meaning(term=term, owner=owner):
            still_mine = mine and (owner is None or isinstance(owner, x.Me))
            yield from _hidden(term.meaning, scope, mine=still_mine)
    for part in inner:
        yield from _hidden(part, scope, mine=mine)

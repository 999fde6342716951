"""Works out, before play, whether an expression reads what a player cannot see."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from tabletwin.games.engine.scope import NOBODY, Claim, Scope
from tabletwin.games.engine.state import EVERYONE
from tabletwin.games.engine.values import fixed
from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import Expression, Type, Variable
from tabletwin.games.language.model import (
    Board,
    Component,
    Figures,
    speaks_of_me,
    walk,
    written_out,
)
from tabletwin.games.language.problems import Fault, error, quoted

SIZES = ("count", "is_empty")  # The size of a hidden pile is no secret.
# Functions that read which pieces are on a board, and not only its shape.
OF_PIECES = ("empty", "drops", "is_full", "has_line", "flanked", "in_line", "group", "connects")
PLAYERS, FIGURES = (Type.PLAYER, Type.PLAYERS), (Type.FIGURE, Type.FIGURES)
SQUARES = (Type.SQUARE, Type.SQUARES, Type.BOARD)

Claims = frozenset[Claim]


def is_public(node: Expression, scope: Scope) -> bool:
    return not any(_eye(scope, None).hidden(node))


def hidden_names(node: Expression, scope: Scope) -> set[str]:
    """Of the components and the named values that it reads, those which not everyone sees."""
    return set(_eye(scope, None).hidden(node))


def is_seen_by_me(node: Expression, scope: Scope) -> bool:
    return not any(_eye(scope, scope.me).hidden(node))


def reads_a_hidden_map(node: Expression, scope: Scope) -> bool:
    table = scope.layout.model.table
    return any(isinstance(table.get(n), Board | Figures) for n in _eye(scope, None).hidden(node))


def require_seen(node: Expression, scope: Scope, *, by_me: bool, hint: str = "") -> None:
    """Call it after compiling the expression, which bounds its size."""
    for name in _eye(scope, scope.me if by_me else None).hidden(node):
        who = "the player who acts" if by_me else "some players"
        hint = hint or "That would give it away. Use its count, or a branch inside the action."
        raise error(node.at, f"This reads {quoted(name)}, which {who} cannot see.", hint)


def claims_of(node: Expression, scope: Scope) -> Claims:
    return _eye(scope, None).claims(node)


def is_fixed(node: Expression) -> bool:
    """Whether it is settled by the options alone, given who `me` is."""
    parts = list(written_out(node))
    own = {part.variable for part in parts if isinstance(part, x.Each)}
    own.update(*(part.term.parameters for part in parts if isinstance(part, x.Meaning)))
    return not any(
        isinstance(part, x.Place | x.Region)
        or (isinstance(part, x.Local) and part.variable not in own)
        for part in parts
    )


def knower(place: x.Place, scope: Scope) -> int:
    """Who is sure to see what lies in a place."""
    if place.component.seen_by == "everyone":
        return EVERYONE
    return scope.me if scope.me is not None and is_seen_by_me(place, scope) else NOBODY


def origin(node: Expression) -> x.Place | None:
    """The pile that a list of cards is taken from, if there is just one."""
    if isinstance(node, x.Each) and getattr(node.value, "variable", None) is node.variable:
        return origin(node.source)
    if isinstance(node, x.Meaning) and (node.owner is None or isinstance(node.owner, x.Me)):
        pile = origin(node.term.meaning)
        return None if node.arguments and any(isinstance(p, x.Local) for p in walk(pile)) else pile
    return node if isinstance(node, x.Place) and node.type is x.Type.CARDS else None


def _eye(scope: Scope, viewer: int | None) -> "_Eye":
    return _Eye(scope, viewer, frozenset([Claim(is_of=scope.me)]))


def _operands(node: Expression) -> list[Expression]:
    parts = (each if isinstance(each, tuple) else (each,) for each in vars(node).values())
    return [part for several in parts for part in several if isinstance(part, Expression)]


@dataclass(frozen=True)
class _Eye:
    """Goes through an expression for one viewer: the slot of a `me`, or None for everyone."""

    scope: Scope
    viewer: int | None
    me: Claims
    bound: Mapping[Variable, Claims] = field(default_factory=dict)

    def hidden(self, node: Expression) -> Iterator[str]:
        inner, eye = _operands(node), self
        match node:
            case x.Call(arguments=(x.Place(type=Type.CARDS | Type.NUMBERS) as pile,)) if (
                node.function.name in SIZES
            ):
                inner = _operands(pile)
            case x.Call() | x.Property():
                yield from self._unseen(self._read_by(node))
            case x.Place() if node.type not in (Type.BOARD, Type.FIGURE):
                if not self._is_always_seen(node):
                    yield from self._unseen(self._of(node.component, node.owner or node.item))
            case x.Local(variable=variable) if binding := self.scope.variables.get(variable):
                if variable not in self.bound and binding.knower not in (EVERYONE, self.viewer):
                    yield variable.name
            case x.Meaning():
                yield from self._in_term(node).hidden(node.term.meaning)
            case x.Each():
                eye = self._in_for(node)
        for part in inner:
            yield from eye.hidden(part)

    def claims(self, node: Expression) -> Claims:  # noqa: C901
        """Who a player may be, or which boards or figures a value may be from."""
        family = next((each for each in (PLAYERS, SQUARES, FIGURES) if node.type in each), ())
        if not (family and self.scope.layout.has_secrets):
            return frozenset([Claim()])
        match node:
            case x.Me():
                return self.me
            case x.Players(others=True):
                return frozenset(Claim(is_not_of=each.is_of) for each in self.me)
            case x.Call(arguments=(of,)) if node.function.name in ("left_of", "right_of"):
                return frozenset(Claim(is_not_of=each.is_of) for each in self.claims(of))
            case x.Local(variable=variable):
                binding = self.scope.variables.get(variable)
                return self.bound.get(variable) or (binding and binding.claims) or self._any(family)
            case x.Place() if family is not PLAYERS:
                return self._of(node.component, node.owner)
            case x.Region():
                return self._of(self.scope.layout.model.table[node.area.board], node.owner)
            case x.Meaning():
                return self._in_term(node).claims(node.term.meaning)
            case x.Each():
                return self._in_for(node).claims(node.value)
            case x.Property(name="place"):
                return frozenset([Claim()])  # Figures stand only on maps that everyone sees.
        is_derived = family is PLAYERS and isinstance(node, x.Place | x.Property | x.Setting)
        alike = [] if is_derived else [part for part in _operands(node) if part.type in family]
        return frozenset().union(*map(self.claims, alike)) or self._any(family)

    def _any(self, family: tuple[Type, ...]) -> Claims:
        kind = Board if family is SQUARES else Figures if family is FIGURES else ()
        table = self.scope.layout.model.table.values()
        return frozenset([Claim(), *(Claim(each) for each in table if isinstance(each, kind))])

    def _of(self, component: Component, owner: Expression | None) -> Claims:
        whose = self.claims(owner) if owner and component.is_owned else [Claim()]
        return frozenset(each._replace(component=component) for each in whose)

    def _read_by(self, node: x.Call | x.Property) -> Claims:
        """The boards or figures whose positions a function or a property looks at."""
        if isinstance(node, x.Property):
            reads = ("owner", "kind") if node.of.type is Type.SQUARE else ("place",)
            is_read = node.name in reads and node.of.type in (Type.SQUARE, Type.FIGURE)
            return self.claims(node.of) if is_read else frozenset()
        name, arguments = node.function.name, node.arguments
        if name in ("at", "figures"):
            return self.claims(arguments[0]) if name == "at" else self._any(FIGURES)
        if name in OF_PIECES or (name == "squares" and len(arguments) > 1):
            return frozenset().union(*(self.claims(a) for a in arguments if a.type in SQUARES))
        return frozenset()

    def _unseen(self, claims: Claims) -> list[str]:
        return sorted(c.component.name for c in claims if c.component and not self._sees(c))

    def _sees(self, claim: Claim) -> bool:
        assert claim.component
        seen_by = claim.component.seen_by
        if seen_by == "everyone" or self.viewer is None:
            return seen_by == "everyone"
        is_own = claim.is_of == self.viewer
        match self.scope.layout.model.sights.get(claim.component.name):
            case x.Meaning(term=term, owner=None, arguments=()):
                return (term, self.viewer) in self.scope.circles and not speaks_of_me(term.meaning)
            case x.Items(items=items):
                return is_own and any(isinstance(item, x.Me) for item in items)
            case x.Me():
                return is_own
        return {"owner": is_own, "others": claim.is_not_of == self.viewer}.get(seen_by, False)

    def _is_always_seen(self, place: x.Place) -> bool:
        """Where the options settle both whose it is and who sees it, every seat can be tried."""
        layout, component = self.scope.layout, place.component
        is_me = self.viewer is not None and self.me == {Claim(is_of=self.viewer)}
        if component.seen_by != "some" or not is_me or (place.owner and not is_fixed(place.owner)):
            return False
        for seat in range(layout.seats):
            try:
                owner = place.owner and fixed(place.owner, Scope(layout, layout.slots(seat)))
            except Fault:
                return False
            meant = (
                a for a in layout.instances(component) if owner in (None, layout.spots[a].owner)
            )
            if not all(layout.viewers[address] >> seat & 1 for address in meant):
                return False
        return True

    def _in_term(self, node: x.Meaning) -> "_Eye":
        given = zip(node.term.parameters, map(self.claims, node.arguments), strict=True)
        me = self.claims(node.owner) if node.owner else self.me
        return replace(self, me=me, bound={**self.bound, **dict(given)})

    def _in_for(self, node: x.Each) -> "_Eye":
        return replace(self, bound={**self.bound, node.variable: self.claims(node.source)})

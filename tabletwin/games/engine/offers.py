"""An action as it is offered at one place in the flow. A move is `(offer, *arguments)`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

from tabletwin.games.engine.compiling import uses_slot
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.listing import Listing
from tabletwin.games.engine.piles import KNOWN, in_order
from tabletwin.games.engine.scope import NOBODY, Frame, Scope
from tabletwin.games.engine.secrets import (
    claims_of,
    hidden_names,
    is_public,
    is_seen_by_me,
    origin,
    reads_a_hidden_map,
    require_seen,
)
from tabletwin.games.engine.state import (
    EVERYONE,
    FUEL,
    Getter,
    Op,
    State,
    exhausted,
    finish,
    too_many_choices,
)
from tabletwin.games.engine.structure import with_reactions
from tabletwin.games.engine.values import address, value
from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Local, Place, Type
from tabletwin.games.language.model import walk

Move = tuple[Any, ...]
too_many = too_many_choices


def _seen(node: Any, scope: Scope) -> Getter:
    get = value(node, scope)
    require_seen(node, scope, by_me=True)
    return get


def _is_distinct(source: x.Expression) -> bool:
    """Whether a list of squares or boxes is sure to hold no item twice, and no blank."""
    match source:
        case x.Call():
            return source.function.name != "ahead"
        case x.Meaning():
            return _is_distinct(source.term.meaning)
        case x.Conditional():
            return _is_distinct(source.then) and _is_distinct(source.otherwise)
        case x.Each(value=Local(variable=variable)) if variable is source.variable:
            return _is_distinct(source.source)
    return isinstance(source, x.Region)


class Argument:
    """One thing that an action chooses."""

    def __init__(self, choose: flow.Choose, scope: Scope, *, secret: bool) -> None:
        self.choose, self.source = choose, _seen(choose.source, scope)
        kind, pile = choose.variable.type, origin(choose.source)
        # To name a number or a square is to say it aloud; a card or dice stay behind the hand.
        unseen = (kind is Type.CARD or choose.some) and not is_public(choose.source, scope)
        self.of_cards, most = choose.source.type is Type.CARDS, choose.exactly or choose.up_to
        self.most = _seen(most, scope) if most else None
        self.private = secret or unseen or reads_a_hidden_map(choose.source, scope)
        knower = scope.actor(choose.source.at) if self.private else EVERYONE
        self.pile = address(pile, scope) if pile else None
        self.slot = scope.bind(choose.variable, knower, in_pile=bool(pile))
        scope.note(choose.variable, claims=claims_of(choose.source, scope))
        self.tracked = scope.variables[choose.variable].tracked
        self.distinct = kind in (Type.SQUARE, Type.BOX) and _is_distinct(choose.source)
        self.is_one_of_a_pile = pile is choose.source and not choose.some

    def take(self, s: State, chosen: Any, seat: int) -> None:
        s[self.slot] = chosen
        if self.tracked:
            s[self.slot + 1] = 1 << seat if self.private else EVERYONE
            s[self.slot + 2] = self.pile(s) if self.pile else None

    def values(self, s: State) -> Sequence[Any]:
        found: Sequence[Any] = self.source(s)
        if self.distinct:
            return found
        if self.choose.some:
            return self._subsets(s, sorted(found, key=in_order if self.of_cards else None))
        if self.of_cards:
            return sorted(dict.fromkeys(found), key=in_order)
        return [item for item in dict.fromkeys(found) if item is not None]

    def _subsets(self, s: State, items: list[Any]) -> list[tuple[Any, ...]]:
        most = min(self.most(s), len(items)) if self.most else len(items)
        sizes = range(max(most, 0) if self.choose.exactly else 0, max(most, 0) + 1)
        some = list(islice((c for n in sizes for c in combinations(items, n)), limits.CHOICES + 1))
        if len(some) > limits.CHOICES:
            raise too_many(self.choose.source.at, "Narrow it with “exactly” or “up_to”.")
        s[FUEL] -= sum(map(len, some))
        if s[FUEL] < 0:
            raise exhausted(self.choose.source.at)
        return list(dict.fromkeys(some))


@dataclass(frozen=True)
class Unseen:
    """A card of one's own hand that faces away, known by its place from 1."""

    name: int

    @property
    def label(self) -> str:
        return f"card {self.name}"


class BlindArgument(Argument):
    def __init__(self, choose: flow.Choose, hand: Place, scope: Scope, *, secret: bool) -> None:
        self.choose, self.hand, self.private = choose, address(hand, scope), secret
        for part in filter(None, (hand.owner, hand.item)):
            require_seen(part, scope, by_me=True)
        self.distinct, self.is_one_of_a_pile, self.tracked = False, False, True
        self.slot, self.layout = scope.bind(choose.variable, NOBODY, in_pile=True), scope.layout
        self.position = scope.layout.slots(None)
        scope.note(choose.variable, position=self.position)

    def values(self, s: State) -> Sequence[Any]:
        return [Unseen(place + 1) for place in range(len(s[self.hand(s)]))]

    def take(self, s: State, chosen: Any, seat: int) -> None:
        hand, position = self.hand(s), chosen.name - 1
        s[self.position] = position
        if position >= len(s[hand]):  # Another choice made at the same time has taken it.
            s[self.slot : self.slot + 3] = None, EVERYONE, None
            return
        known = s[hand + KNOWN][position] | self.layout.viewers[hand]
        s[self.slot : self.slot + 3] = s[hand][position], known, hand


def _argument(choose: flow.Choose, scope: Scope, *, secret: bool) -> Argument:
    hand = choose.source
    if (
        isinstance(hand, Place)
        and (hand.type, hand.component.seen_by) == (Type.CARDS, "others")
        and not (choose.some or is_seen_by_me(hand, scope))
    ):
        return BlindArgument(choose, hand, scope, secret=secret)
    return Argument(choose, scope, secret=secret)


class Offer:
    def __init__(self, action: flow.Action, outer: Scope, *, secret: bool = False) -> None:
        scope, before = outer.deeper(action.at).within(Frame(action)), outer.layout.cost
        self.action, self.secret, self.me = action, secret, scope.actor(action.at)
        self.when = _seen(action.when, scope) if action.when else None
        self.arguments = [_argument(each, scope, secret=secret) for each in action.choose]
        self._places = tuple(enumerate(self.arguments, 1))  # In a move.
        chosen = {each.variable for each in action.choose}
        self.needs: list[tuple[Getter, str]] = []
        self.argument_needs: list[tuple[Getter, str]] = []
        for need in action.needs:
            read = {part.variable for part in walk(need) if isinstance(part, Local)}
            needs = self.argument_needs if read & chosen else self.needs
            needs.append((_seen(need.condition, scope), need.reason))
        tests = filter(None, [action.when, *(need.condition for need in action.needs)])
        read_names = set().union(*(hidden_names(test, scope) for test in tests))
        scope.layout.has_telling_needs |= not read_names.isdisjoint(scope.layout.model.table)
        sources = (each.source for each in action.choose)
        self.reads_secrets = bool(read_names) or not all(is_public(e, scope) for e in sources)
        self.uses = uses_slot(action, action.limit, scope) if action.limit else 0
        self.cost = outer.layout.cost - before
        self.link = with_reactions(action.name, action.body, scope)
        self.first: Op = finish
        self.is_plain = not (self.when or action.needs or action.limit or action.choose)
        self.is_quiet = not (action.limit or action.choose)
        self.listing = Listing(self, scope.layout)

    def refusal(self, s: State) -> str:
        """Why the action is closed, whatever is chosen."""
        if self.action.limit and s[self.uses + s[self.me]] >= self.action.limit.times:
            return str(self.action.limit)
        for holds, reason in self.needs:
            if not holds(s):
                return reason
        return ""

    def moves(self, s: State) -> list[Move]:
        return list(self.listing.moves(s))

    def is_open(self, s: State) -> bool:
        return bool(self.listing.is_open(s))

    def candidates(self, s: State) -> Iterator[tuple[Move, str]]:
        """Every way to fill in the arguments, with the reason against it if there is one."""
        return iter(self.listing.candidates(s))

    def take(self, s: State, move: Move) -> None:
        if self.uses:
            s[self.uses + s[self.me]] += 1
        for place, argument in self._places:
            argument.take(s, move[place], s[self.me])

    def entry(self, move: Move, seat: int) -> Logged:
        knowers = tuple(1 << seat if each.private else EVERYONE for each in self.arguments)
        event = Event("chose", self.action, seat, values=move[1:])
        return Logged(event, knowers, 1 << seat if self.secret else EVERYONE)

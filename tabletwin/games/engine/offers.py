"""An action as it is offered at one place in the flow. A move is `(offer, *arguments)`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

from tabletwin.games.engine.compiling import uses_slot
from tabletwin.games.engine.events import Event, Logged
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
from tabletwin.games.engine.state import EVERYONE, FUEL, Getter, Op, State, exhausted, finish
from tabletwin.games.engine.structure import with_reactions
from tabletwin.games.engine.values import address, value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Call, Local, Place, Type
from tabletwin.games.language.model import walk
from tabletwin.games.language.problems import Fault, Position, fault

Move = tuple[Any, ...]


def too_many(at: Position, hint: str) -> Fault:
    return fault(at, f"This offers more than {limits.CHOICES:,} choices.", hint)


def _seen(node: Any, scope: Scope) -> Getter:
    get = value(node, scope)
    require_seen(node, scope, by_me=True)
    return get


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
        # No function but `ahead` gives a square or a box twice, which spares a search.
        is_call = isinstance(choose.source, Call) and choose.source.function.name != "ahead"
        self.distinct = is_call and kind in (Type.SQUARE, Type.BOX)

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
        once = [item for item in dict.fromkeys(found) if item is not None]
        return sorted(once, key=in_order) if self.of_cards else once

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
        self.uses = uses_slot(action, action.limit, scope) if action.limit else 0
        self.cost = outer.layout.cost - before
        self.link = with_reactions(action.name, action.body, scope)
        self.first: Op = finish
        self.is_plain = not (self.when or action.needs or action.limit or action.choose)
        self.is_quiet = not (action.limit or action.choose)

    def refusal(self, s: State) -> str:
        """Why the action is closed, whatever is chosen."""
        if self.action.limit and s[self.uses + s[self.me]] >= self.action.limit.times:
            return str(self.action.limit)
        for holds, reason in self.needs:
            if not holds(s):
                return reason
        return ""

    def moves(self, s: State) -> list[Move]:
        if (self.when and not self.when(s)) or self.refusal(s):
            return []
        if not self.arguments:
            return [(self,)]
        if len(self.arguments) == 1 and not self.argument_needs:
            return [(self, each) for each in self.arguments[0].values(s)]
        return [move for move, reason in self.candidates(s) if not reason]

    def is_open(self, s: State) -> bool:
        if (self.when and not self.when(s)) or self.refusal(s):
            return False
        return any(not reason for _, reason in self.candidates(s))

    def candidates(self, s: State) -> Iterator[tuple[Move, str]]:
        """Every way to fill in the arguments, with the reason against it if there is one."""
        for count, move in enumerate(self._completions(s, (self,))):
            if count == limits.CHOICES:
                raise too_many(self.action.at, "Split it into two steps.")
            yield move, next((reason for holds, reason in self.argument_needs if not holds(s)), "")

    def _completions(self, s: State, move: Move) -> Iterator[Move]:
        if len(move) > len(self.arguments):
            yield move
            return
        argument = self.arguments[len(move) - 1]
        for each in argument.values(s):
            s[FUEL] -= self.cost
            if s[FUEL] < 0:
                raise exhausted(self.action.at)
            s[argument.slot] = each
            yield from self._completions(s, (*move, each))

    def take(self, s: State, move: Move) -> None:
        if self.uses:
            s[self.uses + s[self.me]] += 1
        for argument, each in zip(self.arguments, move[1:], strict=True):
            argument.take(s, each, s[self.me])

    def entry(self, move: Move, seat: int) -> Logged:
        knowers = tuple(1 << seat if each.private else EVERYONE for each in self.arguments)
        event = Event("chose", self.action, seat, values=move[1:])
        return Logged(event, knowers, 1 << seat if self.secret else EVERYONE)

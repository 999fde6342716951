"""An action as it is offered at one place in the flow. A move is `(offer, *arguments)`."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Any

from tabletwin.games.engine.compiling import chain, compile_block, reacting, uses_slot
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.piles import in_order
from tabletwin.games.engine.scope import Frame, Scope
from tabletwin.games.engine.secrets import is_public, origin, require_seen
from tabletwin.games.engine.state import EVERYONE, FUEL, Getter, Op, State, exhausted, finish
from tabletwin.games.engine.values import address, value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Call, Local, Type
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
        self.private = secret or unseen
        knower = scope.actor(choose.source.at) if self.private else EVERYONE
        self.pile = address(pile, scope) if pile else None
        self.slot = scope.bind(choose.variable, knower, in_pile=bool(pile))
        self.tracked = scope.variables[choose.variable].tracked
        # The functions that give squares or boxes never repeat one, which spares a search.
        self.distinct = isinstance(choose.source, Call) and kind in (Type.SQUARE, Type.BOX)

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


class Offer:
    def __init__(self, action: flow.Action, outer: Scope, *, secret: bool = False) -> None:
        scope, before = outer.deeper(action.at).within(Frame(action)), outer.layout.cost
        self.action, self.secret, self.me = action, secret, scope.actor(action.at)
        self.when = _seen(action.when, scope) if action.when else None
        self.arguments = [Argument(each, scope, secret=secret) for each in action.choose]
        chosen = {each.variable for each in action.choose}
        self.needs: list[tuple[Getter, str]] = []
        self.argument_needs: list[tuple[Getter, str]] = []
        for need in action.needs:
            read = {part.variable for part in walk(need) if isinstance(part, Local)}
            needs = self.argument_needs if read & chosen else self.needs
            needs.append((_seen(need.condition, scope), need.reason))
        self.uses = uses_slot(action, action.limit, scope) if action.limit else 0
        self.cost = outer.layout.cost - before
        body = compile_block(action.body, scope)
        self.link = chain([body, *reacting("after", action.name, scope)])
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
            s[argument.slot] = each
            if argument.tracked:
                s[argument.slot + 1] = 1 << s[self.me] if argument.private else EVERYONE
                s[argument.slot + 2] = argument.pile(s) if argument.pile else None

    def entry(self, move: Move, seat: int) -> Logged:
        knowers = tuple(1 << seat if each.private else EVERYONE for each in self.arguments)
        event = Event("chose", self.action, seat, values=move[1:])
        return Logged(event, knowers, 1 << seat if self.secret else EVERYONE)

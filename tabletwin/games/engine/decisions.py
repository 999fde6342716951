"""The points where a person has the word: steps, windows and skills."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter

from tabletwin.games.engine.compiling import chain, compile_block, compile_node, waiting_at
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.listing import moves_of_a_step
from tabletwin.games.engine.loops import among, from_seat, players_in, repeat
from tabletwin.games.engine.offers import Move, Offer
from tabletwin.games.engine.scope import Frame, Scope
from tabletwin.games.engine.secrets import require_seen
from tabletwin.games.engine.state import (
    FUEL,
    LOG,
    POINT,
    Link,
    Op,
    Point,
    State,
    exhausted,
    key_of,
)
from tabletwin.games.engine.structure import store
from tabletwin.games.engine.templates import (
    Later,
    any_of,
    numbered,
    routine,
    routine_of_a_move,
)
from tabletwin.games.engine.values import maybe, player, seats, value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Players, Type
from tabletwin.games.language.problems import error, fault

ODDS = 10_000
_CARRYING_OUT = """
    if not (chosen := s[slot]):
        return after
    s[me], made = chosen[0]
    s[slot] = chosen[1:]
    made[0].take(s, made)
    return made[0].first
"""
WAIT = "_wait"  # No action of a model can have this name.


class Seated(Point):
    """A point that waits for a seat."""

    def __init__(self, node: flow.Step | flow.Window | flow.Skill, scope: Scope) -> None:
        if scope.sealed:
            message = "Nobody can decide anything inside a secret or simultaneous action."
            raise error(node.at, message, "Note the choice in a counter, and ask in a later step.")
        self.node, self.scope, self.me = node, scope, scope.actor(node.at)
        self.bindings = tuple(dict.fromkeys(scope.variables.values()))

    def waiting(self, s: State) -> tuple[int, ...]:
        return (s[self.me],)

    def turn_to(self, s: State, seat: int) -> None:
        """Lets one of the waiting seats move next."""


class Decision(Seated):
    by_chance = False

    def __init__(self, node: flow.Step | flow.Window, scope: Scope) -> None:
        super().__init__(node, scope)
        self.secret = isinstance(node, flow.Step) and node.secret
        sealed = isinstance(node, flow.Step) and (node.secret or node.at_once)
        scope.layout.has_secrets |= sealed
        for action in node.actions:
            if self.secret and action.limit:
                hint = "Use a flag that only its owner sees."
                raise error(action.limit.at, "A limit would give a secret action away.", hint)
        inner = scope.inner(sealed=sealed)
        self.offers = [Offer(action, inner, secret=self.secret) for action in node.actions]
        stuck = node.if_stuck if isinstance(node, flow.Step) else None
        self.if_stuck = None if stuck is None else compile_block(stuck, scope)
        self._compile()

    def _compile(self) -> None:
        self.plays_by(
            moves=moves_of_a_step(self.node, self.offers, self.me), apply=self._applying()
        )

    def link(self, after: Op) -> Op:
        for offer in self.offers:
            offer.first = offer.link(after)
        if not self.if_stuck:
            return waiting_at(self)
        return routine(
            "if is_open(s):\n    return wait\nreturn stuck",
            is_open=any_of([offer.listing.is_open for offer in self.offers]),
            wait=waiting_at(self),
            stuck=self.if_stuck(after),
        )

    def offered(self, s: State) -> list[Offer]:
        """The actions that the seat to move is shown, open or not."""
        return [offer for offer in self.offers if not offer.when or offer.when(s)]

    def _applying(self) -> Callable[[State, Move], Op | None]:
        def tell(s: State, move: Move) -> None:
            if self.secret:
                s[LOG].append(Logged(Event("committed", self.node, s[self.me])))
            s[LOG].append(move[0].entry(move, s[self.me]))

        lines = ["s[FUEL] = fuel", "if s[LOG] is not None: tell(s, move)", "offer = move[0]"]
        for number, offer in enumerate(self.offers):
            lines.append(f"if offer is offer{number}:")
            if offer.uses or any(each.tracked for each in offer.arguments):
                lines.append("    offer.take(s, move)")
            else:
                lines += [f"    s[{a.slot}] = move[{n}]" for n, a in enumerate(offer.arguments, 1)]
            lines.append(f"    return first{number}")
        firsts = [Later(partial(getattr, offer, "first")) for offer in self.offers]
        values = numbered("offer", self.offers) | numbered("first", firsts)
        return routine_of_a_move("\n".join(lines), fuel=limits.FUEL, tell=tell, **values)

    def key(self, move: Move) -> str:
        return key_of(move[0].action.name, *move[1:])


class AtOnce(Decision):
    """Collects a move from each seat unseen, then carries them out in seat order."""

    def __init__(self, node: flow.Step, scope: Scope) -> None:
        assert node.who
        self.who = (seats if node.hides_actor else players_in)(node.who, scope)
        me, is_hidden = scope.layout.slots(None), node.hides_actor or scope.hides_actor
        inner = among(node.who, scope.within(Frame(node), me=me, hides_actor=is_hidden))
        self.only = maybe(node.only, inner)
        self.pending, self.chosen = scope.layout.slots(()), scope.layout.slots(())
        super().__init__(node, inner)

    def _compile(self) -> None:
        self.plays_by(moves=moves_of_a_step(self.node, self.offers, self.me))

    def link(self, after: Op) -> Op:
        carry_out = routine(_CARRYING_OUT, slot=self.chosen, me=self.me, after=after)

        def enter(s: State) -> Op | None:
            s[self.pending], s[self.chosen] = self._asked(s), ()
            return self._ask(s)

        self.carry_out = carry_out
        super().link(carry_out)
        return enter

    def _asked(self, s: State) -> tuple[int, ...]:
        if self.only is None:
            return tuple(sorted(self.who(s)))
        asked = []
        for seat in sorted(self.who(s)):
            s[self.me] = seat
            if self.only(s):
                asked.append(seat)
        return tuple(asked)

    def _committed(self, seat: int) -> Logged:
        return Logged(Event("committed", self.node, seat))

    def _ask(self, s: State) -> Op | None:
        if s[self.pending]:
            s[self.me] = s[self.pending][0]
            s[POINT] = self
            return None
        s[self.chosen] = tuple(sorted(s[self.chosen], key=itemgetter(0)))
        if s[LOG] is not None:
            s[LOG].extend(move[0].entry(move, seat) for seat, move in s[self.chosen])
        return self.carry_out

    def waiting(self, s: State) -> tuple[int, ...]:
        return tuple(sorted(s[self.pending]))

    def turn_to(self, s: State, seat: int) -> None:
        s[self.me], s[self.pending] = seat, (seat, *sorted(set(s[self.pending]) - {seat}))

    def apply(self, s: State, move: Move) -> Op | None:
        s[FUEL] = limits.FUEL
        s[self.chosen] += ((s[self.me], move),)
        s[self.pending] = s[self.pending][1:]
        if s[LOG] is not None:
            s[LOG].append(self._committed(s[self.me]))
        return self._ask(s)


class _Covert(AtOnce):
    """Asks every seat, so that being asked gives nobody away. All but the actors just wait."""

    def __init__(self, node: flow.Step, scope: Scope) -> None:
        super().__init__(node, scope)
        waiting = flow.Action(node.at, WAIT, "Wait", None, (), (), None, ())
        self.acting, self.idle = self.offers, Offer(waiting, self.scope, secret=True)
        self.offers = [*self.acting, self.idle]

    def _compile(self) -> None:
        """Its moves depend on who is asked, so they stay a method."""

    def _asked(self, s: State) -> tuple[int, ...]:
        return tuple(range(self.scope.layout.seats))

    def _committed(self, seat: int) -> Logged:
        """Nobody is told who has answered, and no answer can be undone: either would time them."""
        return Logged(Event("consulted", self.node), audience=0)

    def offered(self, s: State) -> list[Offer]:
        acts = s[self.me] in self.who(s) and (self.only is None or self.only(s))
        shown = [each for each in self.acting if not each.when or each.when(s)] if acts else []
        return shown if any(each.is_open(s) for each in shown) else [*shown, self.idle]

    def moves(self, s: State) -> Sequence[Move]:
        return [move for offer in self.offered(s) for move in offer.moves(s)]


class Throw(Seated):
    """A skill. A person says what happened; for the computer it is chance."""

    def __init__(self, node: flow.Skill, scope: Scope) -> None:
        super().__init__(node, scope)
        self.outcomes = node.outcomes
        self.odds = [value(outcome.odds, scope) for outcome in node.outcomes]
        for outcome in node.outcomes:
            require_seen(outcome.odds, scope, by_me=True)
        self.links = [compile_block(each.body, scope.within(Frame(each))) for each in node.outcomes]

    def link(self, after: Op) -> Op:
        self.firsts = {o: link(after) for o, link in zip(self.outcomes, self.links, strict=True)}
        return self.wait

    def moves(self, s: State) -> Sequence[flow.Outcome]:
        odds = [each(s) for each in self.odds]
        if min(odds) < 0 or not 0 < sum(odds) <= ODDS:
            hint = f"None may be negative, and together they make from 1 to {ODDS:,}."
            raise fault(self.node.at, "These odds will not do.", hint)
        shares: list[flow.Outcome] = []
        for outcome, count in zip(self.outcomes, odds, strict=True):
            shares += [outcome] * count
        return shares

    def apply(self, s: State, move: flow.Outcome) -> Op | None:
        s[FUEL] = limits.FUEL
        if s[LOG] is not None:
            s[LOG].append(Logged(Event("threw", move, s[self.me])))
        return self.firsts[move]


@compile_node.register
def _skill(node: flow.Skill, scope: Scope) -> Link:
    return Throw(node, scope.within(Frame(node))).link


@compile_node.register
def _step(node: flow.Step, scope: Scope) -> Link:
    def content(inner: Scope) -> Link:
        return Decision(node, inner).link if node.actions else compile_block(node.body, inner)

    if node.at_once:
        return (_Covert if node.hides_actor else AtOnce)(node, scope).link
    if node.who is None:
        return content(scope.within(Frame(node)))
    if node.who.type is Type.PLAYER:
        me = scope.layout.slots(None)
        who = store(me, player(node.who, scope))
        return chain([who, content(among(node.who, scope.within(Frame(node), me=me)))])
    each = flow.Loop(node.at, node.label, None, node.who, None, None, node.only, None, None, ())
    return repeat(each, node, scope, content)


@compile_node.register
def _window(node: flow.Window, scope: Scope) -> Link:
    layout, who, before = scope.layout, players_in(node.who, scope), scope.layout.cost
    first = scope.me if isinstance(node.who, Players) else None
    queue, unasked, me = layout.slots(()), layout.slots(0), layout.slots(None)
    decision = Decision(node, scope.within(Frame(node), me=me))
    cost = layout.cost - before

    def link(after: Op) -> Op:
        def ask(s: State) -> Op:
            while s[unasked]:
                s[FUEL] -= cost
                if s[FUEL] < 0:
                    raise exhausted(node.at)
                s[me], s[queue] = s[queue][0], s[queue][1:] + s[queue][:1]
                s[unasked] -= 1
                if node.ask_always or len(decision.moves(s)) > 1:
                    return decision.wait
            return after

        def reopen(s: State) -> Op:
            s[unasked] = len(s[queue])
            return ask

        def enter(s: State) -> Op:
            s[queue] = who(s) if first is None else from_seat(who(s), s[first])
            return reopen

        for offer in decision.offers:
            offer.first = offer.link(ask if offer is decision.offers[-1] else reopen)
        return enter

    return link

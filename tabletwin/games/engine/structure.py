"""Compiles sequences, branches, subflows, card effects and the ways out of them."""

from dataclasses import replace
from itertools import pairwise

from tabletwin.games.engine.compiling import (
    Straight,
    audience,
    chain,
    compile_block,
    compile_node,
    consulting,
    doing,
    logging,
    reacting,
    seat_of,
)
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.lasting import lapsing
from tabletwin.games.engine.scope import NOBODY, Frame, Scope
from tabletwin.games.engine.secrets import claims_of, is_public, is_seen_by_me, require_seen
from tabletwin.games.engine.state import EVERYONE, LOG, WINNERS, Getter, Link, Op, State, finish
from tabletwin.games.engine.templates import expression, routine, statements
from tabletwin.games.engine.values import player, seats, value
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import ITEM_OF, Expression, Local
from tabletwin.games.language.model import Reaction
from tabletwin.games.language.problems import error, quoted, suggestion


def store(slot: int, get: Getter) -> Link:
    return doing(statements("s[slot] = get(s)", slot=slot, get=get))


@compile_node.register
def _sequence(node: flow.Sequence, scope: Scope) -> Link:
    return compile_block(node.body, scope.within(Frame(node)))


@compile_node.register
def _branch(node: flow.Branch, scope: Scope) -> Link:
    condition, inner = value(node.condition, scope), scope.within(Frame(node))
    then, other = compile_block(node.then, inner), compile_block(node.otherwise, inner)

    def link(after: Op) -> Op:
        template = "if condition(s):\n    return then\nreturn other"
        return routine(template, condition=condition, then=then(after), other=other(after))

    branch: Link = link
    if isinstance(then, Straight) and isinstance(other, Straight):
        template = "if condition(s):\n    then(s)\nelse:\n    other(s)"
        branch = doing(statements(template, condition=condition, then=then.work, other=other.work))
    return chain([*consulting(node, scope, node.condition), branch])


@compile_node.register
def _run(node: flow.Run, scope: Scope) -> Link:
    subflow = scope.layout.model.subflows[node.subflow]
    if subflow in scope.inside:
        raise error(node.at, f"The subflow {quoted(subflow.name)} plays itself.", "Use a loop.")
    inner, links = scope.within(Frame(node), inside=(*scope.inside, subflow)), []
    for parameter, argument in zip(subflow.parameters, node.arguments, strict=True):
        if isinstance(argument, Local):
            inner.variables[parameter] = scope.variables[argument.variable]
        else:
            links.append(store(inner.bind(parameter), _kept(argument, scope)))
            inner.note(parameter, claims=claims_of(argument, scope))
            if not scope.sealed:
                hint = "That would give it away. Name it with “let”, and pass the name."
                require_seen(argument, scope, by_me=False, hint=hint)
    if node.player:
        inner = replace(inner, me=(me := scope.layout.slots(None)))
        links.append(store(me, player(node.player, scope)))
    return chain([*links, with_reactions(subflow.name, subflow.body, inner)])


def with_reactions(name: str, body: flow.Block, scope: Scope) -> Link:
    """An action or a subflow, which is the scope's last frame, between the reactions to it."""
    frame, before = scope.frames[-1], reacting("before", name, scope)
    whole = chain([*before, compile_block(body, scope), *reacting("after", name, scope)])

    def link(after: Op) -> Op:
        frame.after = after
        return whole(after)

    return whole if isinstance(whole, Straight) else link


@compile_node.register
def _cancel(node: flow.Cancel, scope: Scope) -> Link:
    reactions = {
        inner.node.subject: outer
        for outer, inner in pairwise(scope.frames)
        if isinstance(inner.node, Reaction) and inner.node.trigger == "before"
    }
    if not (frame := reactions.get(node.subject)):
        hint = f"Put it in a reaction with “before: {node.subject}”."
        raise error(node.at, f"There is no {quoted(node.subject)} here to cancel.", hint)
    what = frame.node
    label = scope.layout.model.subflows[what.subflow].label if isinstance(what, flow.Run) else ""
    entry = Logged(Event("cancelled", what, values=(getattr(what, "label", label),)))

    def tell(s: State) -> None:
        if s[LOG] is not None and not scope.sealed:
            s[LOG].append(entry)

    leaving = chain([doing(tell), *lapsing(frame, scope)])
    return lambda after: leaving(frame.after)


def _kept(node: Expression, scope: Scope) -> Getter:
    """A value as a state can hold it."""
    get = value(node, scope)
    return expression("tuple(get(s))", get=get) if node.type in ITEM_OF else get


@compile_node.register
def _let(node: flow.Let, scope: Scope) -> Link:
    variable, get = node.variable, _kept(node.value, scope)
    if not node.is_new:
        binding = scope.variables[variable]
        if binding.knower != NOBODY and not scope.sealed:
            hint = f"{quoted(variable.name)} is shown to them. Give the secret a name of its own."
            require_seen(node.value, scope, by_me=binding.knower == scope.me, hint=hint)
        return store(binding.slot, get)
    is_changed = any(
        each.variable is variable and not each.is_new for each in scope.layout.model.every(flow.Let)
    )
    if isinstance(node.value, Local) and not node.value.variable.can_be_set and not is_changed:
        scope.variables[variable] = scope.variables[node.value.variable]
        return chain([])
    me = scope.me if scope.me is not None and is_seen_by_me(node.value, scope) else NOBODY
    knower = EVERYONE if is_public(node.value, scope) else me
    slot = scope.bind(variable, knower)
    scope.note(variable, meaning=get, claims=None if is_changed else claims_of(node.value, scope))
    if knower == EVERYONE:
        return store(slot, get)
    known = store(slot + 1, lambda s: 0 if knower == NOBODY else 1 << s[knower])
    return chain([*consulting(node, scope, node.value), store(slot, get), known])


@compile_node.register
def _resolve(node: flow.Resolve, scope: Scope) -> Link:
    get, me, effects = value(node.card, scope), scope.named_me, scope.layout.model.effects
    cards = [card for card in effects if node.among in ("", card.back)]
    scope.layout.size += len(effects) // 10
    if not set(cards).isdisjoint(scope.inside):
        hint = "Say with “among” which other set the card is from."
        raise error(node.at, "A card's effect could resolve itself here.", hint)
    shown = []
    if isinstance(node.card, Local):
        shown.append(compile_node(flow.Reveal(node.at, node.card), scope))
    links = {
        card: compile_block(effects[card], scope.within(Frame(node), inside=(*scope.inside, card)))
        for card in cards
    }

    def link(after: Op) -> Op:
        firsts = {card: each(after) for card, each in links.items()}

        def op(s: State) -> Op:
            card = get(s)
            if card and s[LOG] is not None:
                s[LOG].append(Logged(Event("resolved", node, seat_of(s, me), values=(card,))))
            return firsts.get(card, after)

        return op

    return chain([*shown, link])


def _ending(node: flow.Node, leave: Link, *, is_final: bool) -> Link:
    """Nobody is told of this entry. A playtest reads from it why a game ended."""
    entry = Logged(Event("ended", node, values=(is_final,)), audience=0)
    return chain([logging(entry), leave])


@compile_node.register
def _end(node: flow.End, scope: Scope) -> Link:
    if (frame := scope.nearest(node.unit)) and node.unit == "game":
        return _ending(node, lambda after: frame.next_pass, is_final=False)
    if frame:
        return lambda after: frame.next_pass
    if node.unit not in ("game", "match"):
        hint = f"Put it inside a loop with “each: {node.unit}”."
        raise error(node.at, f"There is no {node.unit} here to end.", hint)
    return _ending(node, lambda after: finish, is_final=True)


@compile_node.register
def _stop(node: flow.Stop, scope: Scope) -> Link:
    loops = {f.node.label: f for f in scope.frames if isinstance(f.node, flow.Loop)}
    if node.loop not in loops:
        message = f"This is inside no loop called {quoted(node.loop)}."
        raise error(node.at, message, suggestion(node.loop, loops))
    leaving = chain(lapsing(loops[node.loop], scope))

    def leave(after: Op) -> Op:
        return leaving(loops[node.loop].after)

    is_outermost = loops[node.loop].node in scope.layout.model.flow
    return _ending(node, leave, is_final=False) if is_outermost else leave


@compile_node.register
def _win(node: flow.Win, scope: Scope) -> Link:
    winners = store(WINNERS, seats(node.who, scope))
    return _ending(node, lambda after: winners(finish), is_final=True)


@compile_node.register
def _say(node: flow.Say, scope: Scope) -> Link:
    read = {part: value(part, scope) for part in node.parts if not isinstance(part, str)}
    hearers = audience(node.to, scope)

    def say(s: State) -> None:
        # Worked out even with no log, so that a playtest meets the faults that a match would.
        said = tuple(part if isinstance(part, str) else read[part](s) for part in node.parts)
        mask = hearers(s)[1]
        if s[LOG] is not None:
            event = Event("said", node, seat_of(s, scope.named_me), values=said)
            s[LOG].append(Logged(event, audience=mask))

    return chain([*consulting(node, scope, *read), doing(say)])

"""Compiles sequences, branches, subflows, card effects and the ways out of them."""

from dataclasses import replace

from tabletwin.games.engine.compiling import (
    chain,
    compile_block,
    compile_node,
    consulting,
    doing,
    reacting,
    seat_of,
)
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.scope import Frame, Scope
from tabletwin.games.engine.secrets import require_seen
from tabletwin.games.engine.state import LOG, WINNERS, Getter, Link, Op, State, finish
from tabletwin.games.engine.values import player, seats, value
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Local
from tabletwin.games.language.problems import error, quoted, suggestion


def store(slot: int, get: Getter) -> Link:
    def link(after: Op) -> Op:
        def op(s: State) -> Op:
            s[slot] = get(s)
            return after

        return op

    return link


@compile_node.register
def _sequence(node: flow.Sequence, scope: Scope) -> Link:
    return compile_block(node.body, scope.within(Frame(node)))


@compile_node.register
def _branch(node: flow.Branch, scope: Scope) -> Link:
    condition, inner = value(node.condition, scope), scope.within(Frame(node))
    links = compile_block(node.then, inner), compile_block(node.otherwise, inner)

    def link(after: Op) -> Op:
        then, otherwise = (each(after) for each in links)
        return lambda s: then if condition(s) else otherwise

    return chain([*consulting(node, scope, node.condition), link])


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
            links.append(store(inner.bind(parameter), value(argument, scope)))
            require_seen(argument, scope, by_me=False)
    if node.player:
        inner = replace(inner, me=(me := scope.layout.slots(None)))
        links.append(store(me, player(node.player, scope)))
    body = compile_block(subflow.body, inner)
    return chain([*links, body, *reacting("after", subflow.name, inner)])


@compile_node.register
def _resolve(node: flow.Resolve, scope: Scope) -> Link:
    get, me, effects = value(node.card, scope), scope.me, scope.layout.model.effects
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


@compile_node.register
def _end(node: flow.End, scope: Scope) -> Link:
    if frame := scope.nearest(node.unit):
        return lambda after: frame.next_pass
    if node.unit not in ("game", "match"):
        hint = f"Put it inside a loop with “each: {node.unit}”."
        raise error(node.at, f"There is no {node.unit} here to end.", hint)
    return lambda after: finish


@compile_node.register
def _stop(node: flow.Stop, scope: Scope) -> Link:
    loops = {f.node.label: f for f in scope.frames if isinstance(f.node, flow.Loop)}
    if node.loop not in loops:
        message = f"This is inside no loop called {quoted(node.loop)}."
        raise error(node.at, message, suggestion(node.loop, loops))
    return lambda after: loops[node.loop].after


@compile_node.register
def _win(node: flow.Win, scope: Scope) -> Link:
    winners = store(WINNERS, seats(node.who, scope))
    return lambda after: winners(finish)


@compile_node.register
def _say(node: flow.Say, scope: Scope) -> Link:
    read = {part: value(part, scope) for part in node.parts if not isinstance(part, str)}

    def say(s: State) -> None:
        # Worked out even with no log, so that a playtest meets the faults that a match would.
        said = tuple(part if isinstance(part, str) else read[part](s) for part in node.parts)
        if s[LOG] is not None:
            s[LOG].append(Logged(Event("said", node, seat_of(s, scope.me), values=said)))

    return chain([*consulting(node, scope, *read), doing(say)])

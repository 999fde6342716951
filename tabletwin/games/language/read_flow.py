"""Reads the structure of play: sequences, loops, branches, steps, windows and skills."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import cast

from tabletwin.games.language import flow, limits
from tabletwin.games.language.document import Entry, Parts
from tabletwin.games.language.expressions import ITEM_OF, Constant, Expression, Players, Type
from tabletwin.games.language.flow import UNITS, Block, Unit
from tabletwin.games.language.model import Component
from tabletwin.games.language.names import Names
from tabletwin.games.language.problems import Position, error, quoted
from tabletwin.games.language.read_effects import EFFECTS, bound
from tabletwin.games.language.read_expression import optional, read_expression

ACTION_KEYS = "when choose needs limit do"
LIMIT = re.compile(rf"(once|twice|([1-9][0-9]?) times) (?:per|a) ({'|'.join(UNITS)})")


def read_block(entry: Entry | None, names: Names) -> Block:
    nodes = []
    with names.scope():
        for item in entry.items() if entry else ():
            before = len(names.errors)
            with names.noting_errors():
                kind = item.kind(list(NODES), "an instruction")
                required, others, reader = NODES[kind]
                parts = item.parts(f"{kind} {required}", f"{others} text")
                nodes.append(replace(reader(item.at, parts, names), text=parts.text("text")))
            # Later lines would only complain about the name that this one failed to give.
            keys = item.value.keys() if isinstance(item.value, dict) else set()
            if len(names.errors) > before and keys & {"as", "let"}:
                break
    return tuple(nodes)


def read_needs(parts: Parts, key: str, names: Names) -> tuple[flow.Need, ...]:
    needs = []
    for item in parts.listed(key):
        need = item.parts("that reason")
        condition = read_expression(need["that"], names, Type.TRUTH)
        needs.append(flow.Need(item.at, condition, need.text("reason")))
    return tuple(needs)


def read_limit(parts: Parts) -> flow.Limit | None:
    if "limit" not in parts:
        return None
    if not (found := LIMIT.fullmatch(parts.text("limit"))):
        hint = "Write “once per round”, “twice per turn” or “3 times per game”."
        raise error(parts["limit"].at, f"{quoted(parts.text('limit'))} is no limit.", hint)
    times = {"once": 1, "twice": 2}.get(found[1]) or int(found[2])
    return flow.Limit(parts["limit"].at, times, cast(Unit, found[3]))


def _who(entry: Entry, names: Names, *wanted: Type) -> Expression:
    if entry.value in ("each player", "everyone"):
        return Players(entry.at, Type.PLAYERS, others=False)
    return read_expression(entry, names, *wanted)


def _refuse(parts: Parts, keys: str, message: str, hint: str) -> None:
    for key in keys.split():
        if key in parts:
            raise error(parts[key].key_at, f"{quoted(key)} {message}.", hint)


def _sequence(at: Position, parts: Parts, names: Names) -> flow.Node:
    return flow.Sequence(at, parts.text("sequence"), read_block(parts["do"], names))


def _loop(at: Position, parts: Parts, names: Names) -> flow.Node:
    over = _who(parts["over"], names, *ITEM_OF) if "over" in parts else None
    unit = cast(Unit, parts["each"].word(*UNITS)) if "each" in parts else None
    if over and over.type is Type.PLAYERS:
        unit = unit or "turn"
    else:
        _refuse(parts, "starting", "needs a loop over players", "Add “over: players”.")
    if over and over.type is Type.FIGURES:
        unit = unit or "turn"
    if not over:
        _refuse(parts, "only", "needs a loop over something", "Add “over”, or use “until”.")
    starting = optional(parts, "starting", names, Type.PLAYER)
    times = optional(parts, "times", names, Type.NUMBER)
    until = optional(parts, "until", names, Type.TRUTH)
    with names.scope():
        variable = bound(parts, ITEM_OF[over.type] if over else Type.NUMBER, names)
        only, body = optional(parts, "only", names, Type.TRUTH), read_block(parts["do"], names)
    return flow.Loop(
        at, parts.text("loop"), unit, over, variable, starting, only, times, until, body
    )


def _campaign(at: Position, parts: Parts, names: Names) -> flow.Node:
    listed = parts.listed("scenarios")
    if not 1 <= len(listed) <= limits.SCENARIOS:
        message = f"A campaign has from 1 to {limits.SCENARIOS} scenarios."
        raise error(parts["scenarios"].at, message, "Name a subflow for each.")
    scenarios = tuple(
        _run(
            each.at,
            each.parts("subflow", "with") if isinstance(each.value, dict) else Parts(subflow=each),
            names,
        )
        for each in listed
    )
    table = [name for name, thing in names.declared.items() if isinstance(thing, Component)]
    return flow.Campaign(
        at,
        label=parts.text("campaign"),
        unit="game",
        over=None,
        variable=None,
        starting=None,
        only=None,
        times=Constant(at, Type.NUMBER, len(scenarios)),
        until=optional(parts, "until", names, Type.TRUTH),
        body=scenarios,
        carries=tuple(each.word(*table) for each in parts.listed("carries")),
        between=read_block(parts.get("between"), names),
    )


def _branch(at: Position, parts: Parts, names: Names) -> flow.Node:
    then, otherwise = read_block(parts["then"], names), read_block(parts.get("else"), names)
    condition = read_expression(parts["branch"], names, Type.TRUTH)
    return flow.Branch(at, parts.text("label"), condition, then, otherwise)


def _choose(name: str, entry: Entry, names: Names) -> flow.Choose:
    parts = Parts({"from": entry})
    if isinstance(entry.value, dict):
        way = entry.kind(["from", "some_of"], "“from” or “some_of”")
        parts = entry.parts(way, "label exactly up_to" if way == "some_of" else "label")
    if some := "some_of" in parts:
        source = read_expression(parts["some_of"], names, Type.NUMBERS, Type.CARDS)
    else:
        source = read_expression(parts["from"], names, *ITEM_OF)
    exactly, up_to = (optional(parts, key, names, Type.NUMBER) for key in ("exactly", "up_to"))
    if exactly:
        _refuse(parts, "up_to", "does not go beside “exactly”", "Leave one out.")
    kind = source.type if some else ITEM_OF[source.type]
    variable = names.bind(name, kind, entry.key_at, parts.label(name))
    return flow.Choose(variable, source, some, exactly, up_to)


def _action(at: Position, name: str, label: str, parts: Parts, names: Names) -> flow.Action:
    when = optional(parts, "when", names, Type.TRUTH)
    with names.scope():
        if len(parts.named("choose")) > limits.PICKS:
            message = f"An action chooses at most {limits.PICKS} things."
            raise error(parts["choose"].at, message, "Use two steps.")
        choose = tuple(_choose(*each, names) for each in parts.named("choose").items())
        needs, body = read_needs(parts, "needs", names), read_block(parts.get("do"), names)
    return flow.Action(
        at, name, label, when, choose, needs, read_limit(parts), body, text=parts.text("text")
    )


def _actions(entry: Entry, names: Names) -> tuple[flow.Action, ...]:
    if not entry.named():
        raise error(entry.at, "There are no actions here.", "Name at least one.")
    actions = []
    for name, item in entry.named().items():
        with names.noting_errors():
            parts = item.parts("", f"label text {ACTION_KEYS}") if item.value else Parts()
            actions.append(_action(item.key_at, name, parts.title(name), parts, names))
    return tuple(actions)


def _step(at: Position, parts: Parts, names: Names) -> flow.Node:
    label, who = parts.text("step"), None
    nobody = "who" in parts and parts["who"].value == "nobody"
    if "who" in parts and not nobody:
        who = _who(parts["who"], names, Type.PLAYER, Type.PLAYERS)
    hides_actor = "secret" in parts and parts["secret"].value == "actor"
    if hides_actor and not who:
        raise error(parts["secret"].at, "It is not said who acts in secret.", "Add “who”.")
    if not who or who.type is Type.PLAYER:
        _refuse(parts, "at_once only", "needs several players", "Add “who: each player”.")
    if nobody:
        _refuse(parts, "actions choose", "needs somebody to decide", "Remove “who: nobody”.")
    actions: tuple[flow.Action, ...] = ()
    body: Block = ()
    if "actions" in parts:
        _refuse(parts, ACTION_KEYS, "does not go beside “actions”", "Move it into an action.")
        actions = _actions(parts["actions"], names)
    elif "choose" in parts:
        name = re.sub(r"\W+", "_", label.lower()).strip("_") or "choose"
        actions = (_action(at, name, label, parts, names),)
    else:
        hint = "Add “actions” or “choose”, or use a branch."
        _refuse(parts, "when needs limit at_once secret if_stuck", "needs a decision", hint)
        body = read_block(parts.get("do"), names)
    only = optional(parts, "only", names, Type.TRUTH)
    at_once, secret = hides_actor or parts.truth("at_once"), hides_actor or parts.truth("secret")
    if at_once:
        hint = "Add an action that is always possible, or leave players out with “only”."
        _refuse(parts, "if_stuck", "does not go with choosing at once", hint)
    if_stuck = _if_stuck(parts["if_stuck"], names) if "if_stuck" in parts else None
    return flow.Step(at, label, who, only, at_once, secret, actions, body, if_stuck, hides_actor)


def _if_stuck(entry: Entry, names: Names) -> Block:
    return () if entry.value == "pass" else read_block(entry, names)


def _window(at: Position, parts: Parts, names: Names) -> flow.Node:
    who = _who(parts.get("who", Entry("each player", at, at)), names, Type.PLAYER, Type.PLAYERS)
    _refuse(Parts(parts.named("actions")), "pass", "is part of every window", "Leave it out.")
    passing = flow.Action(at, "pass", "Pass", None, (), (), None, ())
    actions = (*_actions(parts["actions"], names), passing)
    always = parts.word("ask", "always", "if able") == "always"
    return flow.Window(at, parts.text("window"), who, always, actions)


def _skill(at: Position, parts: Parts, names: Names) -> flow.Node:
    outcomes = []
    for name, entry in parts.named("outcomes").items():
        outcome = entry.parts("odds", "label text do")
        odds = read_expression(outcome["odds"], names, Type.NUMBER)
        body = read_block(outcome.get("do"), names)
        label, text = outcome.title(name), outcome.text("text")
        outcomes.append(flow.Outcome(entry.key_at, name, label, odds, body, text=text))
    if not outcomes:
        raise error(at, "This skill has no outcomes.", "Name what can happen, with its odds.")
    return flow.Skill(at, parts.text("skill"), tuple(outcomes))


def _run(at: Position, parts: Parts, names: Names) -> flow.Node:
    name = parts["subflow"].word(*names.subflows)
    parameters = names.subflows[name]
    given = parts.get("with", Entry({}, at, at)).parts(" ".join(p.name for p in parameters))
    arguments = tuple(read_expression(given[p.name], names, p.type) for p in parameters)
    return flow.Run(at, name, arguments, optional(parts, "for", names, Type.PLAYER))


def _end(at: Position, parts: Parts, names: Names) -> flow.Node:
    return flow.End(at, cast(Unit, parts["end"].word(*UNITS, "match")))


def _stop(at: Position, parts: Parts, names: Names) -> flow.Node:
    return flow.Stop(at, parts.text("stop"))


def _cancel(at: Position, parts: Parts, names: Names) -> flow.Node:
    return flow.Cancel(at, parts.text("cancel"))


def _win(at: Position, parts: Parts, names: Names) -> flow.Node:
    return flow.Win(at, _who(parts["win"], names, Type.PLAYER, Type.PLAYERS))


NODES: dict[str, tuple[str, str, Callable[[Position, Parts, Names], flow.Node]]] = {
    "sequence": ("do", "", _sequence),
    "loop": ("do", "each over as starting only times until", _loop),
    "branch": ("then", "else label", _branch),
    "step": ("", f"who only at_once secret if_stuck actions {ACTION_KEYS}", _step),
    "window": ("actions", "who ask", _window),
    "skill": ("outcomes", "", _skill),
    "subflow": ("", "with for", _run),
    "campaign": ("scenarios", "carries between until", _campaign),
    "cancel": ("", "", _cancel),
    "end": ("", "", _end),
    "stop": ("", "", _stop),
    "win": ("", "", _win),
    **EFFECTS,
}

"""Reads a whole model, section by section."""

from dataclasses import replace
from typing import cast

from tabletwin.games.language import limits
from tabletwin.games.language.advice import advise
from tabletwin.games.language.document import Entry, Parts
from tabletwin.games.language.expressions import Type, Variable
from tabletwin.games.language.flow import UNITS, Action, Unit
from tabletwin.games.language.model import (
    Component,
    Counter,
    Model,
    Option,
    Pile,
    Reaction,
    Result,
    Subflow,
    Term,
)
from tabletwin.games.language.names import Names
from tabletwin.games.language.parsing import decode, parse
from tabletwin.games.language.problems import START, error, quoted, suggestion
from tabletwin.games.language.read_cards import CardReader
from tabletwin.games.language.read_expression import optional, read_expression
from tabletwin.games.language.read_flow import read_block, read_limit, read_needs
from tabletwin.games.language.read_options import before_play, read_option, read_players
from tabletwin.games.language.read_table import check_refill, read_component

SECTIONS = "format about cards lists table terms setup subflows reactions result"
TRIGGERS = ["after", "rises", "falls", "starts", "ends"]
RULES = {"highest": Type.NUMBER, "lowest": Type.NUMBER, "wins": Type.TRUTH, "together": Type.TRUTH}
PARAMETERS = {kind.name.lower(): kind for kind in (Type.NUMBER, Type.TEXT, Type.PLAYER, Type.CARD)}
PARAMETERS |= {"square": Type.SQUARE, "condition": Type.TRUTH}


def read(source: str | bytes) -> Model:
    """The model in a text, with its names and types checked. Raises ModelError."""
    text = decode(source)
    root, names = parse(text), Names()
    _check_format(root)
    top = root.parts("name players flow", SECTIONS)
    if not top["flow"].items():
        raise error(top["flow"].at, "The flow is empty.", "Give it a step or a loop.")
    setup = top["setup"].parts("", "options needs do") if "setup" in top else Parts()

    cards = CardReader(names)
    card_sets = {
        name: cards.read(name, entry, is_list=section == "lists")
        for section in ("cards", "lists")
        for name, entry in top.named(section).items()
    }
    players = read_players(top["players"])
    options = ({"players": players} if len(players.values) > 1 else {}) | _options(setup, names)
    exclusions = read_needs(setup, "needs", names)
    table = _table(top, names)
    terms = {name: _term(name, entry, names) for name, entry in top.named("terms").items()}
    for need in exclusions:
        before_play(need.condition)

    subflows = {n: e.parts("do", "label with") for n, e in _few(top, "subflows").items()}
    names.subflows = {name: _parameters(parts, names) for name, parts in subflows.items()}
    model = Model(
        name=top.text("name"),
        about=top.text("about"),
        players=players,
        options=options,
        exclusions=exclusions,
        card_sets=card_sets,
        effects={card: read_block(entry, names) for card, entry in cards.effects.items()},
        table=table,
        terms=terms,
        setup=read_block(setup.get("do"), names),
        flow=read_block(top["flow"], names),
        subflows={n: _subflow(n, e, names) for n, e in top.named("subflows").items()},
        reactions=_reactions(top, names),
        result=_result(top, names),
    )
    names.stop_at_errors()
    _check_triggers(model)
    return replace(model, warnings=advise(model, names.used, text))


def _check_format(root: Entry) -> None:
    entry = root.mapping().get("format")
    if entry and entry.number(1) > limits.FORMAT:
        message = f"This model is in format {entry.text()}, newer than this Tabletwin reads."
        raise error(entry.at, message, "Upgrade Tabletwin.")


def _few(parts: Parts, key: str, things: str = "") -> dict[str, Entry]:
    if len(entries := parts.named(key)) > limits.COMPONENTS:
        message = f"There are more than {limits.COMPONENTS} {things or key}."
        raise error(parts[key].key_at, message, "Use fewer.")
    return entries


def _options(setup: Parts, names: Names) -> dict[str, Option]:
    options: dict[str, Option] = {}
    for name, entry in _few(setup, "options").items():
        options[name] = read_option(name, entry, names)
        names.declare(options[name])
        if sum(len(option.values) for option in options.values()) > limits.VALUES:
            message = f"The options have more than {limits.VALUES:,} values between them."
            raise error(entry.at, message, "Use fewer.")
    return options


def _table(top: Parts, names: Names) -> dict[str, Component]:
    entries, table = _few(top, "table", "components"), {}
    for name, entry in entries.items():
        with names.noting_errors():
            table[name] = read_component(name, entry, names)
            names.declare(table[name])
    names.stop_at_errors()
    for name, component in table.items():
        if isinstance(component, Pile) and component.refill:
            check_refill(component, entries[name], table)
    return table


def _term(name: str, entry: Entry, names: Names) -> Term:
    parts = entry.parts("is", "label") if isinstance(entry.value, dict) else Parts({"is": entry})
    before, names.deepest = names.size, 0
    meaning = read_expression(parts["is"], names)
    term = Term(entry.key_at, name, parts.label(name), meaning, names.size - before, names.deepest)
    if term.meaning.type in (Type.BOARD, Type.SHEET):
        raise error(entry.at, f"A term cannot be {term.meaning.type}.", "Use its own name.")
    names.declare(term)
    return term


def _parameters(parts: Parts, names: Names) -> tuple[Variable, ...]:
    with names.scope():
        return tuple(
            names.bind(name, PARAMETERS[entry.word(*PARAMETERS)], entry.key_at)
            for name, entry in parts.named("with").items()
        )


def _subflow(name: str, entry: Entry, names: Names) -> Subflow:
    parts, parameters = Parts(entry.mapping()), names.subflows[name]
    with names.scope():
        names.variables |= {parameter.name: parameter for parameter in parameters}
        body = read_block(parts["do"], names)
    return Subflow(entry.key_at, name, parts.title(name), parameters, body)


def _reactions(top: Parts, names: Names) -> tuple[Reaction, ...]:
    reactions = []
    for entry in top.listed("reactions"):
        with names.noting_errors():
            if not entry.mapping().keys() & TRIGGERS:
                hint = f"Add one of: {', '.join(TRIGGERS)}."
                raise error(entry.at, "Nothing sets this reaction off.", hint)
            trigger = entry.kind(TRIGGERS, "a trigger")
            parts = entry.parts(f"reaction {trigger} do", "if limit")
            head = entry.at, parts.text("reaction"), trigger, parts.text(trigger)
            condition, limit = optional(parts, "if", names, Type.TRUTH), read_limit(parts)
            reactions.append(Reaction(*head, condition, limit, read_block(parts["do"], names)))
    return tuple(reactions)


def _check_triggers(model: Model) -> None:
    played = [*model.subflows, *(action.name for action in model.every(Action))]
    counters = [name for name, thing in model.table.items() if isinstance(thing, Counter)]
    for reaction in model.reactions:
        known = {"after": played, "rises": counters, "falls": counters}.get(reaction.trigger, UNITS)
        if reaction.subject not in known:
            message = (
                f"{quoted(reaction.subject)} cannot set off a reaction with “{reaction.trigger}”."
            )
            raise error(reaction.at, message, suggestion(reaction.subject, known))


def _result(top: Parts, names: Names) -> Result:
    with names.noting_errors():
        if entry := top.get("result"):
            rule = next((key for key in entry.mapping() if key in RULES), "none")
            scored = "ties stakes" if rule in ("highest", "lowest") else "score"
            others = " ".join(RULES) if rule == "none" else rule
            parts = entry.parts("", f"{others} {scored} teams estimate look_ahead")
            measure = optional(parts, rule, names, RULES.get(rule, Type.TRUTH))
            return Result(
                entry.key_at,
                rule,
                measure,
                ties=optional(parts, "ties", names, Type.NUMBER),
                score=optional(parts, "score", names, Type.NUMBER),
                team=optional(parts, "teams", names, Type.NUMBER, Type.TEXT),
                stakes=parts.truth("stakes"),
                estimate=optional(parts, "estimate", names, Type.NUMBER),
                look_ahead=cast(Unit, parts.word("look_ahead", "turn", "phase", "round", "game")),
            )
    return Result(START, "none")

"""Reads a whole model, section by section."""

from dataclasses import replace
from typing import cast

from tabletwin.games.language import limits
from tabletwin.games.language.advice import advise
from tabletwin.games.language.document import Entry, Parts
from tabletwin.games.language.expressions import LIST_OF, Expression, Local, Type, Variable
from tabletwin.games.language.flow import UNITS, Action, Unit
from tabletwin.games.language.model import (
    Area,
    Component,
    Counter,
    Model,
    Option,
    Pile,
    Reaction,
    Result,
    Subflow,
    Term,
    walk,
)
from tabletwin.games.language.names import Names
from tabletwin.games.language.parsing import decode, parse
from tabletwin.games.language.problems import START, error, quoted, suggestion
from tabletwin.games.language.read_cards import CardReader
from tabletwin.games.language.read_expression import optional, read_expression
from tabletwin.games.language.read_flow import read_block, read_limit, read_needs
from tabletwin.games.language.read_options import before_play, read_option, read_players
from tabletwin.games.language.read_table import SIGHTS, check_refill, read_component, with_their_own

SECTIONS = "format about cards lists table terms setup subflows reactions result"
TRIGGERS = ["before", "after", "rises", "falls", "starts", "ends"]
RULES = {"highest": Type.NUMBER, "lowest": Type.NUMBER, "wins": Type.TRUTH, "together": Type.TRUTH}
RELIED_ON = {"board", "map", "figures", "figure"}
PARAMETERS = {kind.name.lower(): kind for kind in (Type.NUMBER, Type.TEXT, Type.PLAYER, Type.CARD)}
PARAMETERS |= {"square": Type.SQUARE, "space": Type.SQUARE, "figure": Type.FIGURE}
PARAMETERS |= {f"{word}s": LIST_OF[kind] for word, kind in PARAMETERS.items()}
PARAMETERS |= {"condition": Type.TRUTH}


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

    subflows = {n: e.parts("do", "label text with") for n, e in _few(top, "subflows").items()}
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
        reactions=(),
        result=_result(top, names),
        areas={name: each for name, each in names.declared.items() if isinstance(each, Area)},
        sights={name: _sight(entry, names) for name, entry in names.sights.items()},
    )
    model = replace(model, reactions=_reactions(top, model, names))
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
    entries, table = with_their_own(_few(top, "table", "components")), {}
    if len(entries) > limits.COMPONENTS:
        message = f"There are more than {limits.COMPONENTS} components."
        raise error(top["table"].key_at, message, "Use fewer.")
    for name, entry in entries.items():
        with names.noting_errors():
            table[name] = read_component(name, entry, names)
            names.declare(table[name])
        if name not in table and isinstance(entry.value, dict) and entry.value.keys() & RELIED_ON:
            break  # What stands on it would only be blamed for its mistake.
    names.stop_at_errors()
    for name, component in table.items():
        if isinstance(component, Pile) and component.refill:
            check_refill(component, entries[name], table)
    return table


def _sight(entry: Entry, names: Names) -> Expression:
    if isinstance(word := entry.value, str) and word.isalpha() and word not in ("me", "players"):
        entry.word(*SIGHTS, *names.declared)
    return read_expression(entry, names, Type.PLAYER, Type.PLAYERS)


def _term(name: str, entry: Entry, names: Names) -> Term:
    is_plain = not isinstance(entry.value, dict)
    parts = Parts({"is": entry}) if is_plain else entry.parts("is", "label text with")
    before, names.deepest, parameters = names.size, 0, _parameters(parts, names)
    if len(parameters) > limits.PARAMETERS:
        message = f"A term takes at most {limits.PARAMETERS} things."
        raise error(parts["with"].at, message, "Use fewer.")
    with names.scope():
        names.variables |= {parameter.name: parameter for parameter in parameters}
        meaning = read_expression(parts["is"], names)
    size, label, text = names.size - before, parts.label(name), parts.text("text")
    term = Term(entry.key_at, name, label, meaning, size, names.deepest, parameters, text)
    if term.meaning.type in (Type.BOARD, Type.SHEET):
        raise error(entry.at, f"A term cannot be {term.meaning.type}.", "Use its own name.")
    names.declare(term)
    return term


def _parameters(parts: Parts, names: Names) -> tuple[Variable, ...]:
    def one(name: str, entry: Entry) -> Variable:
        is_plain = not isinstance(entry.value, dict)
        given = Parts({"is": entry}) if is_plain else entry.parts("is", "label")
        kind = PARAMETERS[given["is"].word(*PARAMETERS)]
        return names.bind(name, kind, entry.key_at, given.label(name))

    with names.scope():
        return tuple(one(name, entry) for name, entry in parts.named("with").items())


def _subflow(name: str, entry: Entry, names: Names) -> Subflow:
    parts, parameters = Parts(entry.mapping()), names.subflows[name]
    with names.scope():
        names.variables |= {parameter.name: parameter for parameter in parameters}
        body = read_block(parts["do"], names)
    return Subflow(entry.key_at, name, parts.title(name), parameters, body, parts.text("text"))


def _reactions(top: Parts, model: Model, names: Names) -> tuple[Reaction, ...]:
    reactions = []
    for entry in top.listed("reactions"):
        with names.noting_errors(), names.scope():
            if not entry.mapping().keys() & TRIGGERS:
                hint = f"Add one of: {', '.join(TRIGGERS)}."
                raise error(entry.at, "Nothing sets this reaction off.", hint)
            trigger = entry.kind(TRIGGERS, "a trigger")
            parts = entry.parts(f"reaction {trigger} do", "if limit as text")
            head = entry.at, parts.text("reaction"), trigger, (subject := parts.text(trigger))
            chosen = _chosen(subject, model) if trigger in ("before", "after") else ()
            names.variables |= {each.name: each for each in chosen}
            variable = _concerned(parts, trigger, model, names) if "as" in parts else None
            condition, limit = optional(parts, "if", names, Type.TRUTH), read_limit(parts)
            body, text = read_block(parts["do"], names), parts.text("text")
            used = {part.variable for part in walk((condition, body)) if isinstance(part, Local)}
            chosen = tuple(each for each in chosen if each in used)
            reactions.append(Reaction(*head, condition, limit, body, chosen, variable, text=text))
    return tuple(reactions)


def _chosen(subject: str, model: Model) -> tuple[Variable, ...]:
    """The names that every action and subflow called so gives to what it chooses or is given."""
    actions = (action for action in model.every(Action) if action.name == subject)
    each = [[choose.variable for choose in action.choose] for action in actions]
    if subflow := model.subflows.get(subject):
        each.append(list(subflow.parameters))
    known = [{(variable.name, variable.type) for variable in variables} for variables in each]
    return tuple(v for v in (each[0] if each else ()) if all((v.name, v.type) in k for k in known))


def _concerned(parts: Parts, trigger: str, model: Model, names: Names) -> Variable:
    counter = model.table.get(parts.text(trigger)) if trigger in ("rises", "falls") else None
    if counter and counter.per:
        kind = counter.per.variable.type
    elif trigger in ("starts", "ends") and parts.text(trigger) == "turn":
        kind = Type.FIGURE
    else:
        hint = "It names a figure in turn, or the item of a counter that is “per” something."
        raise error(parts["as"].key_at, "“as” has nothing to name here.", hint)
    return names.bind(parts.text("as"), kind, parts["as"].at)


def _check_triggers(model: Model) -> None:
    played = [*model.subflows, *(action.name for action in model.every(Action))]
    counters = [name for name, thing in model.table.items() if isinstance(thing, Counter)]
    for reaction in model.reactions:
        subjects = {"before": played, "after": played, "rises": counters, "falls": counters}
        known = subjects.get(reaction.trigger, UNITS)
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
            parts = entry.parts("", f"{others} {scored} teams estimate look_ahead text")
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
                text=parts.text("text"),
            )
    return Result(START, "none")

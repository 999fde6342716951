"""Reads what is settled before play."""

from tabletwin.games.language import limits
from tabletwin.games.language.document import Entry, Parts
from tabletwin.games.language.expressions import Expression, Place, Type
from tabletwin.games.language.model import CardSet, Option, Value, walk
from tabletwin.games.language.names import Names
from tabletwin.games.language.problems import error, quoted, suggestion


def read_players(entry: Entry) -> Option:
    if isinstance(entry.value, dict):
        parts = entry.parts("from to", "default")
        values = _span(parts, 1, limits.PLAYERS)
    else:
        parts, number = Parts(), entry.number(1, limits.PLAYERS)
        values = (Value(str(number), str(number), number),)
    label, default = "number of players", _default(parts, values)
    return Option(entry.key_at, "players", label, Type.NUMBER, False, False, values, default)


def read_option(name: str, entry: Entry, names: Names) -> Option:
    parts = entry.parts("values", "label by default unique")
    kind, values = _values(parts["values"], names)
    if not values or len({value.name for value in values}) < len(values):
        raise error(parts["values"].at, "An option needs different values.", "List each once.")
    per_player = parts.word("by", "group", "player", "each player") != "group"
    if (unique := parts.truth("unique")) and not per_player:
        raise error(parts["unique"].at, "Only players' choices can be unique.", "Add “by: player”.")
    default = _default(parts, values)
    return Option(entry.key_at, name, parts.label(name), kind, per_player, unique, values, default)


def before_play(expression: Expression) -> Expression:
    """Checks that an expression can be worked out before the table is laid."""
    for part in walk(expression):
        if isinstance(part, Place) and part.type is not Type.BOARD:
            message = f"{quoted(part.component.name)} is not on the table yet."
            raise error(part.at, message, "Use only numbers, options and the players here.")
    return expression


def _values(entry: Entry, names: Names) -> tuple[Type, tuple[Value, ...]]:
    if isinstance(entry.value, dict):
        return Type.NUMBER, _span(entry.parts("from to"), -limits.NUMBER, limits.NUMBER)
    if isinstance(entry.value, str):
        if not isinstance(listed := names.declared.get(entry.text()), CardSet):
            lists = [name for name, thing in names.declared.items() if isinstance(thing, CardSet)]
            message = f"There is no list {quoted(entry.text())}."
            raise error(entry.at, message, suggestion(entry.text(), lists))
        names.used.add(listed.name)
        return Type.CARD, tuple(Value(card.name, card.label, card) for card in listed.cards)
    items = entry.items()
    if all(item.is_number() for item in items):
        return Type.NUMBER, tuple(Value(item.text(), item.text(), item.number()) for item in items)
    return Type.TEXT, tuple(Value(item.text(), item.text(), item.text()) for item in items)


def _span(parts: Parts, least: int, most: int) -> tuple[Value, ...]:
    first = parts["from"].number(least, most)
    last = parts["to"].number(first, min(most, first + limits.LIST - 1))
    return tuple(Value(str(number), str(number), number) for number in range(first, last + 1))


def _default(parts: Parts, values: tuple[Value, ...]) -> Value:
    by_name = {value.name: value for value in values}
    return by_name[parts["default"].word(*by_name)] if "default" in parts else values[0]

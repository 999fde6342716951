"""What names, comparisons and calls stand for, and whether their types fit."""

from dataclasses import replace

from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import LIST_OF, Expression, Type
from tabletwin.games.language.functions import BY_NAME, Function
from tabletwin.games.language.model import Area, Card, CardSet, Component, Named, Option, Term
from tabletwin.games.language.names import RESERVED, Names
from tabletwin.games.language.problems import Position, error, quoted, suggestion

OF_A_SQUARE = {
    "column": Type.NUMBER,
    "row": Type.NUMBER,
    "number": Type.NUMBER,
    "owner": Type.PLAYER,
    "kind": Type.TEXT,
}
OF_A_FIGURE = {"place": Type.SQUARE, "kind": Type.CARD, "owner": Type.PLAYER}
CAN_BE_MISSING = (Type.FIGURE, Type.SQUARE, Type.CARD)  # So they may be compared with `nobody`.
OF_A_PLAYER = {"seat": Type.NUMBER}


def expect(found: Expression, *wanted: Type) -> Expression:
    if wanted and found.type not in wanted:
        needed = "a list" if set(wanted) == set(x.ITEM_OF) else " or ".join(wanted)
        message = f"This is {found.type}, but {needed} is needed."
        raise error(found.at, message, _cure(found.type, wanted))
    return found


def _cure(found: Type, wanted: tuple[Type, ...]) -> str:
    if found is Type.TRUTHS and Type.TRUTH in wanted:
        return "Put it in “any(…)” or “all(…)”."
    if Type.TRUTH in wanted:
        return "Compare it, as in “pot > 0”."
    if found in x.ITEM_OF and Type.NUMBER in wanted:
        return "Use “sum(…)” or “count(…)”." if found is Type.NUMBERS else "Use “count(…)”."
    if x.ITEM_OF.get(found) in wanted:
        return "Pick one with “choose”, “first(…)” or a loop."
    if found is Type.TRUTH and Type.NUMBER in wanted:
        return "Write “1 if … else 0”."
    if found is Type.NUMBER and Type.PLAYER in wanted:
        return "Write “player(1)”."
    return "Check what it names."


def list_of(item: Expression) -> Type:
    if item.type not in LIST_OF:
        raise error(item.at, f"A list cannot hold {item.type}.", "Join lists with +.")
    return LIST_OF[item.type]


def listing(at: Position, items: list[Expression]) -> Expression:
    if not items:
        raise error(at, "This list is empty.", "Give it at least one item.")
    return x.Items(at, list_of(items[0]), tuple(expect(item, items[0].type) for item in items))


def named(name: str, at: Position, names: Names, item: Expression | None = None) -> Expression:
    if variable := names.variables.get(name):
        return x.Local(at, variable.type, variable)
    if thing := names.declared.get(name):
        return _declared(thing, None, at, names, item)
    match name:
        case "me":
            return x.Me(at, Type.PLAYER)
        case "players" | "others":
            return x.Players(at, Type.PLAYERS, name == "others")
        case "nobody":
            return x.Constant(at, Type.PLAYER, None)
        case "true" | "false" | "True" | "False" | "TRUE" | "FALSE":  # As YAML spells them.
            return x.Constant(at, Type.TRUTH, name.lower() == "true")
    hint = suggestion(name, [*names.variables, *names.declared, *RESERVED])
    if name in names.ranks or any(name in texts for texts in names.texts.values()):
        hint = f'Put it in quotes: "{name}".'
    raise error(at, f"Nothing here is called {quoted(name)}.", hint)


def _declared(
    thing: Named,
    owner: Expression | None,
    at: Position,
    names: Names,
    item: Expression | None = None,
) -> Expression:
    names.used.add(name := thing.name)
    if isinstance(thing, Term):
        return term(thing, owner, (), at, names)
    per_player = isinstance(thing, Component | Option | Area) and thing.per_player
    if per_player and not owner:
        raise error(at, f"Each player has their own {quoted(name)}.", f"Say whose: “me.{name}”.")
    if owner and not per_player:
        raise error(at, f"{quoted(name)} belongs to no player.", f"Write just “{name}”.")
    if isinstance(thing, Component):
        return x.Place(at, thing.type, thing, owner, _item_of(thing, item, at))
    if isinstance(thing, Option):
        return x.Setting(at, thing.type, thing, owner)
    if isinstance(thing, Area):
        names.used.add(thing.board)
        return x.Region(at, thing.type, thing, owner)
    if isinstance(thing, CardSet):
        return x.Listing(at, Type.CARDS, thing)
    assert isinstance(thing, Card)
    names.used.add(thing.back)
    return x.Constant(at, Type.CARD, thing)


def _item_of(thing: Component, item: Expression | None, at: Position) -> Expression | None:
    if not thing.per:
        return None
    if item is None:
        name = f"{'me.' if thing.per_player else ''}{thing.name}"
        message = f"There is a {quoted(thing.name)} for each of {quoted(thing.per.name)}."
        raise error(at, message, f"Say which: “{name}[…]”, with the one you mean in the brackets.")
    return expect(item, thing.per.variable.type)


def term(
    called: Term,
    owner: Expression | None,
    arguments: tuple[Expression, ...],
    at: Position,
    names: Names,
) -> Expression:
    names.used.add(called.name)
    if len(arguments) != len(called.parameters):
        wanted = ", ".join(each.name for each in called.parameters)
        message = f"{quoted(called.name)} takes {' and '.join(p.type for p in called.parameters)}."
        raise error(at, message, f"Write “{called.name}({wanted})”.")
    for argument, parameter in zip(arguments, called.parameters, strict=True):
        expect(argument, parameter.type)
    return x.Meaning(at, called.meaning.type, called, owner, arguments)


def part_of(
    whole: Expression, name: str, at: Position, names: Names, item: Expression | None = None
) -> Expression:
    """What follows a dot."""
    is_player, thing = whole.type is Type.PLAYER, names.declared.get(name)
    if is_player and thing:
        return _declared(thing, whole, at, names, item)
    if isinstance(thing, Component) and thing.per and thing.per.variable.type is whole.type:
        return _declared(thing, None, at, names, whole)
    if whole.type is Type.FIGURE and name not in OF_A_FIGURE and name in names.properties:
        whole = x.Property(at, Type.CARD, whole, "kind")
    known = {
        Type.CARD: names.properties,
        Type.SQUARE: names.of_places | OF_A_SQUARE,
        Type.FIGURE: names.properties | OF_A_FIGURE,
    }.get(whole.type, OF_A_PLAYER)
    if name not in known:
        own = [n for n, each in names.declared.items() if _is_per(each, whole.type)]
        hint = suggestion(name, names.declared if is_player else [*known, *own])
        raise error(at, f"{whole.type.capitalize()} has no {quoted(name)}.", hint)
    return x.Property(at, known[name], whole, name)


def _is_per(thing: Named, kind: Type) -> bool:
    return isinstance(thing, Component) and bool(thing.per and thing.per.variable.type is kind)


def comparison(
    left: Expression, operator: str, right: Expression, at: Position, names: Names
) -> Expression:
    right = _as_answer(right, left, names)
    if isinstance(right, x.Constant) and right.value is None and left.type in CAN_BE_MISSING:
        right = replace(right, type=left.type)
    if operator in ("<", "<=", ">", ">="):
        wanted = expect(left, Type.NUMBER).type
    elif left.type not in LIST_OF:
        raise error(at, f"This compares {left.type}.", "Compare its count, or one item.")
    else:
        wanted = LIST_OF[left.type] if operator in ("in", "not in") else left.type
    return x.Operation(at, Type.TRUTH, operator, left, expect(right, wanted))


def _as_answer(given: Expression, asked: Expression, names: Names) -> Expression:
    """A rank may go by its name, and a text must be one that its subject can have."""
    if isinstance(given, x.Items):
        return listing(given.at, [_as_answer(item, asked, names) for item in given.items])
    if not isinstance(given, x.Constant):
        return given
    match asked:
        case x.Property(name="rank") | x.Call(function=Function(name="rank")):
            return _rank(given, names)
        case x.Property(of=whole, name=name, type=Type.TEXT):
            _check_text(given, names.texts.get((whole.type, name), []))
        case x.Setting(option=option, type=Type.TEXT):
            _check_text(given, [value.name for value in option.values])
    return given


def _check_text(given: x.Constant, possible: list[str]) -> None:
    if isinstance(text := given.value, str) and text and text not in possible:
        hint = suggestion(text, dict.fromkeys(possible))
        raise error(given.at, f"{quoted(text)} is not known here.", hint)


def _rank(given: x.Constant, names: Names) -> Expression:
    if not isinstance(label := given.value, str):
        labels = [each for each, counts_as in names.ranks.items() if label in counts_as]
        return x.Rank(given.at, given.type, label, labels[0]) if len(labels) == 1 else given
    _check_text(given, list(names.ranks))
    if len(counts_as := names.ranks.get(label, set())) != 1:
        raise error(given.at, f"It is not clear what {quoted(label)} counts as.", "Use a number.")
    return x.Rank(given.at, Type.NUMBER, min(counts_as), label)


def call(name: str, arguments: tuple[Expression, ...], at: Position) -> Expression:
    if name in ("top", "first", "last") and any(map(_is_face_down, arguments)):
        hint = "Use “draw” or “peek”, with “as”."
        raise error(at, "The order of a face-down pile cannot be read.", hint)
    forms = [", ".join(function.takes) for function in BY_NAME[name]]
    hint = f"It takes {'a list' if len(forms) > 4 else '; or '.join(forms)}."
    if name in ("with_highest", "with_lowest"):
        arguments, hint = _with_items(arguments), f"Write “{name}(p.score for p in players)”."
    match name, arguments:
        case "any" | "all", (x.Each(is_nested=True, type=Type.TRUTHS) as each,):
            arguments = (replace(each, value=call(name, (each.value,), at), is_nested=False),)
    for function in BY_NAME[name]:
        if function.takes == tuple(each.type for each in arguments):
            return x.Call(at, function.gives, function, arguments)
    raise error(at, f"{quoted(name)} cannot work with this.", hint)


def _with_items(arguments: tuple[Expression, ...]) -> tuple[Expression, ...]:
    """The figures of a “for”, and beside them the items that they belong to."""
    match arguments:
        case (x.Each(is_nested=True) as figures,):
            _, items = _with_items((figures.value,))
            return figures, replace(figures, type=items.type, value=items)
        case (x.Each(variable=variable) as figures,):
            item = x.Local(figures.at, variable.type, variable)
            return figures, replace(figures, type=list_of(item), value=item)
    return ()


def _is_face_down(found: Expression) -> bool:
    if not isinstance(found, x.Place) or found.type is Type.FIGURES:
        return False
    return found.component.seen_by == "nobody"

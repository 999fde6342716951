"""Reads the instructions that change the table."""

import re
from collections.abc import Callable
from typing import cast

from tabletwin.games.language import flow, limits
from tabletwin.games.language.document import Entry, Parts
from tabletwin.games.language.expressions import (
    Constant,
    Expression,
    Local,
    Me,
    Operation,
    Place,
    Players,
    Type,
    Variable,
)
from tabletwin.games.language.model import (
    Board,
    CardSet,
    Component,
    Counter,
    Dice,
    Figures,
    Flag,
    Marker,
    Note,
    Pile,
    Sheet,
)
from tabletwin.games.language.names import Names
from tabletwin.games.language.problems import Position, error, quoted
from tabletwin.games.language.read_expression import (
    optional,
    read_assignment,
    read_expression,
    read_naming,
)

SAYABLE = (Type.NUMBER, Type.TEXT, Type.PLAYER, Type.CARD, Type.SQUARE, Type.FIGURE)
SQUARES, FIGURES = (Type.SQUARE, Type.SQUARES), (Type.FIGURE, Type.FIGURES)


def bound(parts: Parts, kind: Type, names: Names) -> Variable | None:
    return names.bind(parts.text("as"), kind, parts["as"].at) if "as" in parts else None


def _as_place(found: Expression, *kinds: type[Component]) -> Place:
    if not (isinstance(found, Place) and isinstance(found.component, kinds)):
        wanted = " or ".join(kind.kind for kind in kinds)
        raise error(found.at, f"This is no {wanted}.", f"Name a {wanted} from “table”.")
    return found


def _place(entry: Entry, names: Names, *kinds: type[Component]) -> Place:
    return _as_place(read_expression(entry, names), *kinds)


def _face_down(entry: Entry, names: Names) -> Place:
    pile = _place(entry, names, Pile)
    if pile.component.seen_by != "nobody":
        message = f"{quoted(pile.component.name)} is not face down."
        raise error(entry.at, message, "Give it “seen_by: nobody”.")
    return pile


def _cards_or_place(found: Expression, *kinds: type[Component]) -> Local | Place:
    if isinstance(found, Local) and found.type in (Type.CARD, Type.CARDS):
        return found
    if found.type is Type.CARD:
        hint = "Name the card with “choose” or “as”, or use “draw” for the top one."
        raise error(found.at, "It is not known where this card lies.", hint)
    return _as_place(found, *kinds)


def _counted(parts: Parts, count: Expression | None, names: Names) -> Variable | None:
    if "as" in parts and not (isinstance(count, Constant) and count.value == 1):
        raise error(parts["as"].at, "“as” names a single card.", "Take one card at a time.")
    return bound(parts, Type.CARD, names)


def _set(at: Position, parts: Parts, names: Names) -> flow.Node:
    target, operator, value = read_assignment(parts["set"], names)
    if isinstance(target, Local) and target.variable.can_be_set:
        Entry(parts, at, at).parts("set", "text")
        new = value if operator == "=" else Operation(at, Type.NUMBER, operator[0], target, value)
        return flow.Let(at, target.variable, new, is_new=False)
    lasts = cast(flow.Unit, parts["lasts"].word(*flow.UNITS)) if "lasts" in parts else None
    return flow.Set(at, _as_place(target, Counter, Flag, Note, Marker), operator, value, lasts)


def _let(at: Position, parts: Parts, names: Names) -> flow.Node:
    name, value = read_naming(parts["let"], names)
    if value.type in (Type.BOARD, Type.SHEET):
        raise error(value.at, f"{value.type.capitalize()} must be named outright.", "Use a branch.")
    is_of_cards = value.type in (Type.CARD, Type.CARDS)
    label = parts.label(name)
    variable = names.bind(name, value.type, parts["let"].at, label, can_be_set=not is_of_cards)
    return flow.Let(at, variable, value)


def _pay(at: Position, parts: Parts, names: Names) -> flow.Node:
    source, target = (_place(parts[key], names, Counter) for key in ("from", "to"))
    return flow.Pay(at, read_expression(parts["pay"], names, Type.NUMBER), source, target)


def _share(at: Position, parts: Parts, names: Names) -> flow.Node:
    source, target = (_place(parts[key], names, Counter) for key in ("share", "to"))
    among = optional(parts, "among", names, Type.PLAYERS) or Players(at, Type.PLAYERS, False)
    only = optional(parts, "only", names, Type.TRUTH)
    return flow.Share(at, source, target, among, only, optional(parts, "best", names, Type.NUMBER))


def _roll(at: Position, parts: Parts, names: Names) -> flow.Node:
    single = parts["roll"].is_number()
    if "as" in parts and (sides := re.fullmatch(r"1?[dD](\d+)", str(parts["roll"].value))):
        hint = f"Write “roll: {sides[1]}”."
        raise error(parts["roll"].at, "A die goes by its number of sides alone.", hint)
    Entry(parts, at, at).parts(
        "roll as" if single else "roll", "text" if single else "keep count text"
    )
    if single and (face := bound(parts, Type.NUMBER, names)):
        return flow.RollDie(at, parts["roll"].number(2, limits.SIDES), face)
    keep = optional(parts, "keep", names, Type.NUMBERS)
    count = optional(parts, "count", names, Type.NUMBER)
    if keep and count:
        raise error(at, "A roll has “keep” or “count”, not both.", "Leave one out.")
    return flow.RollDice(at, _place(parts["roll"], names, Dice), keep, count)


def _draw(at: Position, parts: Parts, names: Names) -> flow.Node:
    count = read_expression(parts["draw"], names, Type.NUMBER)
    source, target = (_place(parts[key], names, Pile) for key in ("from", "to"))
    return flow.Draw(at, count, source, target, _counted(parts, count, names))


def _described(parts: Parts, names: Names) -> tuple[Variable, Expression | None]:
    with names.scope():
        card = names.bind("card", Type.CARD, next(iter(parts.values())).at)
        return card, optional(parts, "which", names, Type.TRUTH)


def _take(at: Position, parts: Parts, names: Names) -> flow.Node:
    if ("of" in parts) == ("which" in parts):
        hint = "Add either “of: copper”, or “which: card.cost < 3”."
        raise error(at, "It is not clear which cards to take.", hint)
    is_all = parts["take"].value == "all" and "all" not in {*names.declared, *names.variables}
    count = None if is_all else read_expression(parts["take"], names, Type.NUMBER)
    source, target = (_place(parts[key], names, Pile) for key in ("from", "to"))
    of, (card, which) = optional(parts, "of", names, Type.CARD), _described(parts, names)
    return flow.Take(at, count, source, target, of, card, which, _counted(parts, count, names))


def _tell(at: Position, parts: Parts, names: Names) -> flow.Node:
    hand = _place(parts["tell"], names, Pile)
    if hand.component.seen_by != "others":
        hint = "Give it “seen_by: others”. Of another hand, “say” how many cards match."
        raise error(hand.at, "Only a hand that faces away from its owner can be pointed at.", hint)
    card, which = _described(parts, names)
    assert which
    return flow.Tell(at, hand, card, which)


def _peek(at: Position, parts: Parts, names: Names) -> flow.Node:
    count = read_expression(parts["peek"], names, Type.NUMBER)
    return flow.Peek(at, count, _face_down(parts["at"], names), _counted(parts, count, names))


def _move(at: Position, parts: Parts, names: Names) -> flow.Node:
    moved = read_expression(parts["move"], names)
    if moved.type in FIGURES:
        Entry(parts, at, at).parts("move to", "text")
        return flow.MoveFigure(at, moved, read_expression(parts["to"], names, Type.SQUARE))
    if moved.type is Type.SQUARE:
        Entry(parts, at, at).parts("move to", "text")
        return flow.MovePiece(at, moved, read_expression(parts["to"], names, Type.SQUARE))
    what, target = _cards_or_place(moved, Pile), _place(parts["to"], names, Pile)
    return flow.Move(at, what, target, parts.word("at", "top", "bottom") == "bottom")


def _shuffle(at: Position, parts: Parts, names: Names) -> flow.Node:
    return flow.Shuffle(at, _face_down(parts["shuffle"], names))


def _audience(parts: Parts, names: Names) -> Expression | None:
    if "to" not in parts or parts["to"].value == "everyone":
        return None
    return read_expression(parts["to"], names, Type.PLAYER, Type.PLAYERS)


def _reveal(at: Position, parts: Parts, names: Names) -> flow.Node:
    what = read_expression(parts["reveal"], names)
    if what.type not in (*SQUARES, *FIGURES):
        what = _cards_or_place(what, Pile, Dice, Counter, Flag, Note, Marker, Board, Sheet)
    if isinstance(what, Place) and isinstance(pile := what.component, Pile) and not pile.is_hand:
        hint = "Turn face-down cards up with “move” or “draw”, to a pile that everyone sees."
        raise error(at, "Of the piles, only a hand can be revealed.", hint)
    return flow.Reveal(at, what, _audience(parts, names))


def _resolve(at: Position, parts: Parts, names: Names) -> flow.Node:
    sets = [name for name, thing in names.declared.items() if isinstance(thing, CardSet)]
    among = parts["among"].word(*sets) if "among" in parts else ""
    return flow.Resolve(at, read_expression(parts["resolve"], names, Type.CARD), among)


def _put(at: Position, parts: Parts, names: Names) -> flow.Node:
    player = optional(parts, "for", names, Type.PLAYER) or Me(at, Type.PLAYER)
    kinds = names.texts.get((Type.SQUARE, "kind"), [])
    squares, kind = read_expression(parts["place"], names, *SQUARES), parts.text("kind")
    if kind not in kinds and re.split(r"\W", kind)[0] in {*names.variables, *names.declared}:
        chosen = read_expression(parts["kind"], names, Type.TEXT, Type.CARD)
        return flow.Put(at, squares, player, chosen_kind=chosen)
    return flow.Put(at, squares, player, kind and parts["kind"].word(*kinds))


def _clear(at: Position, parts: Parts, names: Names) -> flow.Node:
    return flow.Put(at, read_expression(parts["clear"], names, *SQUARES), None)


def _add(at: Position, parts: Parts, names: Names) -> flow.Node:
    sets = [each for each in names.declared.values() if type(each) is Figures]
    if not sets:
        hint = "Put “figures: …” on the table. A single “figure” comes on with “move”."
        raise error(at, "There are no figures to add.", hint)
    names.used.update(each.name for each in sets)
    kind = read_expression(parts["add"], names, Type.CARD)
    square = read_expression(parts["to"], names, Type.SQUARE)
    player = optional(parts, "for", names, Type.PLAYER)
    return flow.AddFigure(at, kind, square, player, bound(parts, Type.FIGURE, names))


def _remove(at: Position, parts: Parts, names: Names) -> flow.Node:
    return flow.MoveFigure(at, read_expression(parts["remove"], names, *FIGURES), None)


def _write(at: Position, parts: Parts, names: Names) -> flow.Node:
    box = read_expression(parts["write"], names, Type.BOX)
    return flow.Write(at, box, _place(parts["on"], names, Sheet))


def _say(at: Position, parts: Parts, names: Names) -> flow.Node:
    said: list[str | Expression] = []
    start, text = parts["say"].at, parts.text("say")
    for found in re.finditer(r"\{([^{}]*)\}|\{?[^{]*", text):
        if found[1] is None:
            said.append(found[0])
        else:
            inner_at = Position(start.line, start.column + found.start(1))
            said.append(read_expression(Entry(found[1], inner_at, inner_at), names, *SAYABLE))
    return flow.Say(at, tuple(filter(None, said)), _audience(parts, names))


# For each instruction: its other required keys, its optional keys, and its reader.
EFFECTS: dict[str, tuple[str, str, Callable[[Position, Parts, Names], flow.Node]]] = {
    "set": ("", "lasts", _set),
    "let": ("", "label", _let),
    "pay": ("from to", "", _pay),
    "share": ("to", "among only best", _share),
    "roll": ("", "as keep count", _roll),
    "draw": ("from to", "as", _draw),
    "take": ("from to", "of which as", _take),
    "tell": ("which", "", _tell),
    "peek": ("at", "as", _peek),
    "move": ("to", "at", _move),
    "shuffle": ("", "", _shuffle),
    "reveal": ("", "to", _reveal),
    "resolve": ("", "among", _resolve),
    "place": ("", "for kind", _put),
    "clear": ("", "", _clear),
    "add": ("to", "for as", _add),
    "remove": ("", "", _remove),
    "write": ("on", "", _write),
    "say": ("", "to", _say),
}

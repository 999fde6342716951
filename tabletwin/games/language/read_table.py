"""Reads the components under `table`."""

from collections.abc import Callable
from typing import TypedDict

from tabletwin.games.language import limits
from tabletwin.games.language.document import Entry, Parts
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.model import (
    Board,
    Bonus,
    Box,
    CardSet,
    Component,
    Counter,
    Dice,
    Flag,
    Marker,
    Note,
    Pile,
    Sheet,
)
from tabletwin.games.language.names import Names
from tabletwin.games.language.problems import Position, error, quoted
from tabletwin.games.language.read_expression import read_expression
from tabletwin.games.language.read_options import before_play


class Common(TypedDict):
    """What every component has."""

    at: Position
    name: str
    label: str
    per_player: bool
    seen_by: str
    shown: bool


def read_component(name: str, entry: Entry, names: Names) -> Component:
    kind = entry.kind(list(KINDS), "a kind of component")
    keys, reader = KINDS[kind]
    parts = entry.parts(kind, f"label {keys}")
    per_player = parts.word("per", "table", "player") == "player"
    seen_by = parts.word("seen_by", "everyone", "owner", "nobody")
    if parts.truth("shuffled") and "seen_by" not in parts:
        seen_by = "nobody"
    if seen_by == "owner" and not per_player:
        raise error(parts["seen_by"].at, f"{quoted(name)} has no owner.", "Add “per: player”.")
    common = Common(
        at=entry.key_at,
        name=name,
        label=parts.label(name),
        per_player=per_player,
        seen_by=seen_by,
        shown="shown" not in parts or parts.truth("shown"),
    )
    return reader(common, parts, names)


def check_refill(pile: Pile, entry: Entry, table: dict[str, Component]) -> None:
    others = [
        name
        for name, other in table.items()
        if isinstance(other, Pile) and other is not pile and other.per_player <= pile.per_player
    ]
    entry.mapping()["refill"].word(*others)


def _fixed(entry: Entry, names: Names, wanted: Type) -> Expression:
    return before_play(read_expression(entry, names, wanted))


def _counter(common: Common, parts: Parts, names: Names) -> Component:
    least, most = (
        _fixed(parts[key], names, Type.NUMBER) if key in parts else None for key in ("min", "max")
    )
    if "track" in parts and not (least and most and common["seen_by"] == "everyone"):
        hint = "Give the counter “min” and “max”, and let everyone see it."
        raise error(parts["track"].key_at, "A track has two ends, and lies in plain sight.", hint)
    start = _fixed(parts["counter"], names, Type.NUMBER)
    return Counter(**common, start=start, least=least, most=most, track=parts.text("track"))


def _flag(common: Common, parts: Parts, names: Names) -> Component:
    return Flag(**common, start=parts.truth("flag"))


def _note(common: Common, parts: Parts, names: Names) -> Component:
    return Note(**common, start="" if parts["note"].value in ("", "empty") else parts.text("note"))


def _marker(common: Common, parts: Parts, names: Names) -> Component:
    return Marker(**common, start=_fixed(parts["marker"], names, Type.PLAYER))


def _pile(common: Common, parts: Parts, names: Names) -> Component:
    sets = {n: s for n, s in names.declared.items() if isinstance(s, CardSet) and not s.is_list}
    held, refill = parts["pile"].word("empty", *sets), parts.text("refill")
    names.used.update((held, refill))
    shuffled, face_down = parts.truth("shuffled"), common["seen_by"] == "nobody"
    if (shuffled or refill) and not face_down:
        message = "Only a pile that nobody sees can be shuffled."
        raise error(parts["pile"].at, message, "Give it “seen_by: nobody”.")
    with names.scope():
        card = names.bind("card", Type.CARD, parts["pile"].at)
        only = _fixed(parts["only"], names, Type.TRUTH) if "only" in parts else None
    return Pile(
        **common,
        cards=sets.get(held),
        variable=card,
        only=only,
        shuffled=shuffled,
        refill=refill,
        stacked=parts.truth("stacked") if "stacked" in parts else face_down,
    )


def _dice(common: Common, parts: Parts, names: Names) -> Component:
    sides = parts["sides"].number(2, limits.SIDES) if "sides" in parts else 6
    return Dice(**common, count=parts["dice"].number(1, limits.DICE), sides=sides)


def _board(common: Common, parts: Parts, names: Names) -> Component:
    size = parts["board"].parts("columns rows")
    columns, rows = (size[key].number(1, limits.BOARD_SIDE) for key in ("columns", "rows"))
    piece, marks = parts.text("piece", "piece"), tuple(e.text() for e in parts.listed("marks"))
    kinds = {name: sign.text() if sign.value else "" for name, sign in parts.named("kinds").items()}
    if len(kinds) > limits.PIECE_KINDS:
        message = f"There are more than {limits.PIECE_KINDS} kinds of piece."
        raise error(parts["kinds"].at, message, "Use fewer.")
    names.texts.setdefault((Type.SQUARE, "kind"), []).extend(kinds)
    return Board(**common, columns=columns, rows=rows, piece=piece, marks=marks, kinds=kinds)


def _sheet(common: Common, parts: Parts, names: Names) -> Component:
    boxes: dict[str, Box] = {}
    for name, entry in parts.named("sheet").items():
        box = entry.parts("worth", "label")
        worth = read_expression(box["worth"], names, Type.NUMBER)
        boxes[name] = Box(entry.key_at, name, box.label(name), len(boxes), worth)
    bonuses = []
    for name, entry in parts.named("bonuses").items():
        bonus = entry.parts("boxes at_least worth", "label")
        counted = tuple(boxes[item.word(*boxes)] for item in bonus.listed("boxes"))
        if not counted:
            raise error(bonus["boxes"].at, "This bonus counts no boxes.", "Name at least one.")
        numbers = bonus["at_least"].number(), bonus["worth"].number()
        bonuses.append(Bonus(entry.key_at, name, bonus.label(name), counted, *numbers))
    return Sheet(**common, boxes=tuple(boxes.values()), bonuses=tuple(bonuses))


# For each kind of component: its optional keys, and its reader.
KINDS: dict[str, tuple[str, Callable[[Common, Parts, Names], Component]]] = {
    "counter": ("per seen_by shown min max track", _counter),
    "flag": ("per seen_by shown", _flag),
    "note": ("per seen_by shown", _note),
    "marker": ("per shown", _marker),
    "pile": ("per seen_by only shuffled refill stacked", _pile),
    "dice": ("per seen_by sides", _dice),
    "board": ("piece marks kinds", _board),
    "sheet": ("per bonuses", _sheet),
}

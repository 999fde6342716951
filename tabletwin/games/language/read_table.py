"""Reads the components under `table`."""

from collections.abc import Callable
from typing import Any

from . import limits
from .document import Entry, Parts
from .expressions import Expression, Type
from .model import Board, Bonus, Box, CardSet, Component, Counter, Dice, Flag, Marker, Pile, Sheet
from .names import Names
from .problems import error, quoted
from .read_expression import read_expression
from .read_options import before_play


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
    return reader((entry.key_at, name, parts.label(name), per_player, seen_by), parts, names)


def check_refill(pile: Pile, entry: Entry, table: dict[str, Component]) -> None:
    others = [
        name
        for name, other in table.items()
        if isinstance(other, Pile) and other is not pile and other.per_player <= pile.per_player
    ]
    entry.mapping()["refill"].word(*others)


def _fixed(parts: Parts, key: str, names: Names, wanted: Type) -> Expression | None:
    return before_play(read_expression(parts[key], names, wanted)) if key in parts else None


def _counter(common: Any, parts: Parts, names: Names) -> Component:
    start, least, most = (_fixed(parts, k, names, Type.NUMBER) for k in ("counter", "min", "max"))
    return Counter(*(*common, start, least, most))


def _flag(common: Any, parts: Parts, names: Names) -> Component:
    return Flag(*(*common, parts.truth("flag")))


def _marker(common: Any, parts: Parts, names: Names) -> Component:
    return Marker(*(*common, _fixed(parts, "marker", names, Type.PLAYER)))


def _pile(common: Any, parts: Parts, names: Names) -> Component:
    sets = {n: s for n, s in names.declared.items() if isinstance(s, CardSet) and not s.is_list}
    names.used.update((held := parts["pile"].word("empty", *sets), parts.text("refill")))
    face_down = common[-1] == "nobody"
    if (parts.truth("shuffled") or "refill" in parts) and not face_down:
        message = "Only a pile that nobody sees can be shuffled."
        raise error(parts["pile"].at, message, "Give it “seen_by: nobody”.")
    with names.scope():
        card = names.bind("card", Type.CARD, parts["pile"].at)
        only = _fixed(parts, "only", names, Type.TRUTH)
    stacked = parts.truth("stacked") if "stacked" in parts else face_down
    shuffled, refill = parts.truth("shuffled"), parts.text("refill")
    return Pile(*(*common, sets.get(held), card, only, shuffled, refill, stacked))


def _dice(common: Any, parts: Parts, names: Names) -> Component:
    sides = parts["sides"].number(2, limits.SIDES) if "sides" in parts else 6
    return Dice(*(*common, parts["dice"].number(1, limits.DICE), sides))


def _board(common: Any, parts: Parts, names: Names) -> Component:
    size = parts["board"].parts("columns rows")
    columns, rows = (size[key].number(1, limits.BOARD_SIDE) for key in ("columns", "rows"))
    marks = tuple(mark.text() for mark in parts.listed("marks"))
    return Board(*(*common, columns, rows, parts.text("piece", "piece"), marks))


def _sheet(common: Any, parts: Parts, names: Names) -> Component:
    boxes: dict[str, Box] = {}
    for name, entry in parts.named("sheet").items():
        box = entry.parts("worth", "label")
        worth = read_expression(box["worth"], names, Type.NUMBER)
        boxes[name] = Box(entry.key_at, name, box.label(name), len(boxes), worth)
    bonuses = []
    for name, entry in parts.named("bonuses").items():
        bonus = entry.parts("boxes at_least worth", "label")
        counted = tuple(boxes[item.word(*boxes)] for item in bonus.listed("boxes"))
        numbers = bonus["at_least"].number(), bonus["worth"].number()
        bonuses.append(Bonus(entry.key_at, name, bonus.label(name), counted, *numbers))
    return Sheet(*(*common, tuple(boxes.values()), tuple(bonuses)))


KINDS: dict[str, tuple[str, Callable[[Any, Parts, Names], Component]]] = {
    "counter": ("per seen_by min max", _counter),
    "flag": ("per seen_by", _flag),
    "marker": ("per", _marker),
    "pile": ("per seen_by only shuffled refill stacked", _pile),
    "dice": ("per seen_by sides", _dice),
    "board": ("piece marks", _board),
    "sheet": ("per bonuses", _sheet),
}

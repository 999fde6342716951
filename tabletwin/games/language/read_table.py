"""Reads the components under `table`."""

from collections.abc import Callable, Sequence
from typing import Any, TypedDict

from tabletwin.games.language import limits, read_maps
from tabletwin.games.language.document import Entry, Parts
from tabletwin.games.language.expressions import Constant, Expression, Type, Variable
from tabletwin.games.language.model import (
    Board,
    Bonus,
    Box,
    CardSet,
    Component,
    Counter,
    Dice,
    Figures,
    Flag,
    Marker,
    Note,
    OneFigure,
    Per,
    Pile,
    Sheet,
)
from tabletwin.games.language.names import Names
from tabletwin.games.language.problems import Position, error, quoted, suggestion
from tabletwin.games.language.read_expression import read_expression
from tabletwin.games.language.read_options import before_play

SIGHTS = ("everyone", "owner", "others", "nobody")


class Common(TypedDict):
    """What every component has."""

    at: Position
    name: str
    label: str
    per_player: bool
    seen_by: str
    shown: bool
    per: Per | None
    text: str
    sign: str


def read_component(name: str, entry: Entry, names: Names) -> Component:
    kind = entry.kind(list(KINDS), "a kind of component")
    keys, reader = KINDS[kind]
    parts = entry.parts(kind, f"label text {keys}")
    per_player, per = _repeated(parts, names)
    if per and kind not in ("counter", "flag", "note", "marker", "pile", "dice"):
        message = f"There cannot be a {kind} for each of {quoted(per.name)}."
        raise error(parts["per"].at, message, "Use “per: player”, or none.")
    common = Common(
        at=entry.key_at,
        name=name,
        label=parts.label(name),
        per_player=per_player,
        seen_by=_seen_by(name, parts, names, is_owned=per_player or bool(per and per.is_owned)),
        shown="shown" not in parts or parts.truth("shown"),
        per=per,
        text=parts.text("text"),
        sign=parts.text("sign"),
    )
    with names.scope():
        if per and "item" not in names.declared:
            names.variables["item"] = per.variable
        return reader(common, parts, names)


def with_their_own(entries: dict[str, Entry]) -> dict[str, Entry]:
    """What figures have under `has` are components that are `per` those figures."""
    every: dict[str, Entry] = {}
    for name, entry in entries.items():
        every[name] = entry
        if not (isinstance(entry.value, dict) and entry.value.keys() & {"figures", "figure"}):
            continue
        for own, given in Parts(entry.value).named("has").items():
            if own in entries or own in every:
                message = f"{quoted(own)} is given twice."
                raise error(given.key_at, message, "Choose another name.")
            if isinstance(given.value, dict):
                parts = given.value
            else:
                parts = {"flag" if given.is_truth() else "counter": given}
            per = Entry(name, given.at, given.key_at)
            every[own] = Entry({**parts, "per": per}, given.at, given.key_at)
    return every


def _seen_by(name: str, parts: Parts, names: Names, *, is_owned: bool) -> str:
    if "seen_by" not in parts:
        return "nobody" if parts.truth("shuffled") else "everyone"
    entry = parts["seen_by"]
    if not isinstance(entry.value, str) or entry.text() not in SIGHTS:
        names.sights[name] = entry
        return "some"
    if entry.text() in ("owner", "others") and not is_owned:
        raise error(entry.at, f"{quoted(name)} has no owner.", "Add “per: player”.")
    return entry.text()


def _repeated(parts: Parts, names: Names) -> tuple[bool, Per | None]:
    """Whether each player has one, and what else there is one for."""
    given = parts.listed("per")
    words = [each.value.strip() if isinstance(each.value, str) else "" for each in given]
    others = [e for e, word in zip(given, words, strict=True) if word not in ("player", "table")]
    per = _per(others[0], names) if others else None
    if len(others) > 1 or (per and per.is_owned and "player" in words):
        hint = "Write “per: heaps”, or “per: [player, heaps]” for what all players share."
        raise error(parts["per"].at, "A component cannot be repeated like this.", hint)
    return "player" in words, per


def _per(entry: Entry, names: Names) -> Per:
    def per(name: str, label: str, kind: Type, items: Sequence[Any] = (), own: bool = False) -> Per:
        return Per(entry.at, name, label, Variable("item", label, kind), tuple(items), own)

    if isinstance(entry.value, dict):
        numbers = entry.span(limits.LIST)
        span = f"{numbers[0]} to {numbers[-1]}"
        return per(span, f"number from {span}", Type.NUMBER, numbers)
    names.used.add(name := entry.text())
    match thing := names.declared.get(name):
        case CardSet():
            return per(name, thing.label, Type.CARD, thing.cards)
        case Board():
            return per(name, thing.plan.space, Type.SQUARE, own=thing.per_player)
        case Figures():
            return per(name, thing.label, Type.FIGURE, own=thing.per_player)
    if name == "suit" and (suits := names.texts.get((Type.CARD, "suit"))):
        return per(name, name, Type.TEXT, [*dict.fromkeys(suits)])
    known = [n for n, each in names.declared.items() if isinstance(each, CardSet | Board | Figures)]
    message = f"{quoted(name)} is no list, and no board or figures above this line."
    raise error(entry.at, message, suggestion(name, ["player", "suit", *known]))


def check_refill(pile: Pile, entry: Entry, table: dict[str, Component]) -> None:
    others = [
        name
        for name, other in table.items()
        if isinstance(other, Pile)
        and other is not pile
        and other.per_player <= pile.per_player
        and (not other.per or (pile.per and pile.per.name == other.per.name))
    ]
    refill = _refill(Parts(entry.mapping()))
    if table[refill["from"].word(*others)].seen_by != "everyone" and pile.keep:
        hint = "Let everyone see that pile, or leave out “keep”."
        raise error(refill["keep"].at, "Only a face-up pile can keep its top cards.", hint)


def _refill(parts: Parts) -> Parts:
    if "refill" not in parts:
        return Parts()
    entry = parts["refill"]
    return entry.parts("from", "keep") if isinstance(entry.value, dict) else Parts({"from": entry})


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
    held, refill = parts["pile"].word("empty", *sets), _refill(parts).text("from")
    keep = _refill(parts).get("keep")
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
        keep=keep.number(0, limits.CARDS) if keep else 0,
    )


def _dice(common: Common, parts: Parts, names: Names) -> Component:
    sides = parts["sides"].number(2, limits.SIDES) if "sides" in parts else 6
    if parts["dice"].is_number():
        return Dice(**common, count=parts["dice"].number(1, limits.DICE), sides=sides)
    number = _fixed(parts["dice"], names, Type.NUMBER)
    return Dice(**common, count=0, sides=sides, number=number)


def _board(common: Common, parts: Parts, names: Names) -> Component:
    kinds = read_maps.read_kinds(parts, names)
    plan = read_maps.read_plan(parts, kinds, names)
    for area in read_maps.read_areas(common["name"], parts, plan, per_player=common["per_player"]):
        names.declare(area)
    sides = [e.value for e in plan.size if isinstance(e, Constant) and isinstance(e.value, int)]
    columns, rows = sides if len(sides) == 2 else (0, 0)
    piece, marks = parts.text("piece", "piece"), tuple(e.text() for e in parts.listed("marks"))
    return Board(
        **common, columns=columns, rows=rows, piece=piece, marks=marks, kinds=kinds, plan=plan
    )


def _figures(common: Common, parts: Parts, names: Names) -> Component:
    maps = [
        name
        for name, each in names.declared.items()
        if isinstance(each, Board) and not each.per_player and each.seen_by == "everyone"
    ]
    if not maps:
        hint = "Put a “map” or a “board” above them, which all share and see."
        raise error(common["at"], "Figures need a map to stand on.", hint)
    on = parts["on"].word(*maps) if "on" in parts else ""
    names.used.update([on] if on else maps)
    start = _fixed(parts["at"], names, Type.SQUARE) if "at" in parts else None
    if "figure" in parts:
        kind = _fixed(parts["figure"], names, Type.CARD)
        return OneFigure(**common, kinds=kind, on=on, start=start)
    kinds = _fixed(parts["figures"], names, Type.CARDS)
    return Figures(**common, kinds=kinds, on=on, start=start)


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
    "counter": ("per seen_by shown min max track sign", _counter),
    "flag": ("per seen_by shown sign", _flag),
    "note": ("per seen_by shown", _note),
    "marker": ("per seen_by shown", _marker),
    "pile": ("per seen_by shown only shuffled refill stacked", _pile),
    "dice": ("per seen_by shown sides", _dice),
    "board": (read_maps.KEYS, _board),
    "map": (f"{read_maps.KEYS} layout", _board),
    "figures": ("per seen_by on at has", _figures),
    "figure": ("per seen_by on at has", _figures),
    "sheet": ("per seen_by bonuses", _sheet),
}

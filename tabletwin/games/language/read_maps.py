"""Reads boards and maps: their shape, places, lines, areas and starting position."""

import re
from collections.abc import Sized
from itertools import pairwise

from tabletwin.games.language import limits
from tabletwin.games.language.document import Entry, Parts, check_name
from tabletwin.games.language.expressions import Constant, Expression, Type
from tabletwin.games.language.meanings import OF_A_SQUARE
from tabletwin.games.language.model import Area, CardSet
from tabletwin.games.language.names import Names
from tabletwin.games.language.plans import Cell, Plan, Site, Spaces
from tabletwin.games.language.problems import Position, error, quoted, suggestion
from tabletwin.games.language.read_expression import read_expression
from tabletwin.games.language.read_options import before_play

KEYS = "per seen_by piece marks kinds space lines areas homes start"
SPACE_WORDS = {"squares": "square", "hexes": "hex", "ring": "space", "places": "place"}
EDGES = ("top", "bottom", "left", "right")


def read_kinds(parts: Parts, names: Names) -> dict[str, str]:
    """The kinds of piece with their signs, given outright or as the name of a list."""
    if "kinds" in parts and isinstance(parts["kinds"].value, str):
        lists = {n: each for n, each in names.declared.items() if isinstance(each, CardSet)}
        listed = lists[parts["kinds"].word(*lists)]
        names.used.add(listed.name)
        kinds = {card.name: str(card.properties.get("sign", "")) for card in listed.cards}
    else:
        kinds = {name: e.text() if e.value else "" for name, e in parts.named("kinds").items()}
    if len(kinds) > limits.PIECE_KINDS:
        message = f"There are more than {limits.PIECE_KINDS} kinds of piece."
        raise error(parts["kinds"].at, message, "Use fewer.")
    names.texts.setdefault((Type.SQUARE, "kind"), []).extend(kinds)
    return kinds


def read_plan(parts: Parts, kinds: dict[str, str], names: Names) -> Plan:
    _at_most(limits.LINES, "lines", parts.listed("lines"), parts.get("lines"))
    lines = tuple(map(_spaces, parts.listed("lines")))
    marks = [mark.text() for mark in parts.listed("marks")]
    start = tuple(_piece(cell, marks, kinds) for cell in _diagram(parts.get("start")))
    if "map" in parts:
        sites, links, layout = _places(parts, lines, names)
        return Plan("places", (), parts.text("space", "place"), sites, links, lines, layout, start)
    shape, size = _shape(parts["board"], names)
    return Plan(shape, size, parts.text("space", SPACE_WORDS[shape]), lines=lines, start=start)


def read_areas(board: str, parts: Parts, plan: Plan, *, per_player: bool) -> list[Area]:
    """A name for each place and area. On a board for each player, each has their own."""

    def area(name: str, at: Position, label: str, spaces: list[Spaces], is_own: bool) -> Area:
        is_one = all(
            len(runs) == 1 and runs[0][0] == runs[0][1] and runs[0][0] not in edges
            for _, runs in spaces
        )
        kind = Type.SQUARE if is_one else Type.SQUARES
        return Area(at, name, label, board, tuple(spaces), is_own or per_player, kind)

    edges = EDGES if plan.is_grid else ()
    at = parts["map" if plan.sites else "board"].at
    areas = [
        area(name, at, site.label, [Spaces(at, ((name, name),))], False)
        for name, site in plan.sites.items()
    ]
    for key in ("areas", "homes"):
        _at_most(limits.COMPONENTS, key, parts.named(key), parts.get(key))
        for name, entry in parts.named(key).items():
            spaces = [_spaces(each) for each in (entry.items() if key == "homes" else [entry])]
            if not spaces:
                raise error(entry.at, "This names no spaces.", "Give them for each seat in turn.")
            areas.append(area(name, entry.key_at, name.replace("_", " "), spaces, key == "homes"))
    return areas


def _at_most(most: int, things: str, found: Sized, entry: Entry | None) -> None:
    if entry and len(found) > most:
        raise error(entry.at, f"There are more than {most:,} {things}.", "Use fewer.")


def _shape(entry: Entry, names: Names) -> tuple[str, tuple[Expression, ...]]:
    def side(key: str, most: int = limits.BOARD_SIDE) -> Expression:
        if size[key].is_number():
            return Constant(size[key].at, Type.NUMBER, size[key].number(1, most))
        return before_play(read_expression(size[key], names, Type.NUMBER))

    if "ring" in entry.mapping():
        size = entry.parts("ring")
        return "ring", (side("ring", limits.PLACES),)
    if "hexes" in entry.mapping():
        size = entry.parts("hexes", "rows")
        return "hexes", (side("hexes"), side("rows" if "rows" in size else "hexes"))
    size = entry.parts("columns rows", "hexes ring")
    return "squares", (side("columns"), side("rows"))


def _spaces(entry: Entry) -> Spaces:
    """Names between spaces or in a list, in which “1 to 6” is a run of them."""
    text = " ".join(item.text() for item in entry.items()).replace(",", " ")
    runs = tuple((first, last or first) for first, last in re.findall(r"(\S+)(?: to (\S+))?", text))
    if not runs:
        raise error(entry.at, "This names no spaces.", "Write their names, as in “a1 a2 a3”.")
    return Spaces(entry.at, runs)


def _diagram(entry: Entry | None) -> tuple[Cell, ...]:
    """The signs of a list of rows, top row first. A dot is an empty cell."""
    if entry is None:
        return ()
    if isinstance(entry.value, str):
        rows = [(entry.at, line.split()) for line in entry.value.split("\n") if line.strip()]
    else:
        rows = [(row.at, row.text().split()) for row in entry.items()]
    for at, signs in rows:
        if len(signs) != len(rows[0][1]):
            message = f"A row has {len(signs)} signs, but the first has {len(rows[0][1])}."
            raise error(at, message, "Put a space between signs, and a dot for each gap.")
        if max(len(signs), len(rows)) > (limits.PLACES if len(rows) == 1 else limits.BOARD_SIDE):
            message = f"This diagram is larger than {limits.BOARD_SIDE} by {limits.BOARD_SIDE}."
            raise error(at, message, "Draw it smaller.")
    return tuple(
        Cell(at, column, len(rows) - down, sign)
        for down, (at, signs) in enumerate(rows)
        for column, sign in enumerate(signs, 1)
        if sign != "."
    )


def _piece(cell: Cell, marks: list[str], kinds: dict[str, str]) -> tuple[Cell, int, str]:
    """A seat's number or mark, then perhaps a kind's name or sign."""
    seats = {str(seat + 1): seat for seat in range(limits.PLAYERS)}
    seats |= {mark: seat for seat, mark in enumerate(marks)}
    endings = {"": ""} | {
        word: kind for kind, sign in kinds.items() for word in (kind, sign) if word
    }
    for whose, seat in seats.items():
        if cell.sign.startswith(whose) and (rest := cell.sign.removeprefix(whose)) in endings:
            return cell, seat, endings[rest]
    hint = "Write a seat’s number or mark, then any kind, as in “1” or “2king”; or a dot."
    raise error(cell.at, f"{quoted(cell.sign)} is no piece.", hint)


def _places(
    parts: Parts, lines: tuple[Spaces, ...], names: Names
) -> tuple[dict[str, Site], tuple[tuple[str, str], ...], tuple[Cell, ...]]:
    """A map is its places with their links, or a diagram of places that only its lines link."""
    drawn, sites, links = parts["map"], dict[str, Site](), list[tuple[str, str]]()
    if isinstance(drawn.value, dict):
        layout, linked = _diagram(parts.get("layout")), []
        for name, entry in drawn.named().items():
            sites[name], others = _site(name, entry, names)
            linked += [(name, other) for other in others]
        for name, other in linked:
            links.append((name, other.word(*sites)))
    else:
        layout = _diagram(drawn)
        sites = {check_name(cell.sign, cell.at): Site(_title(cell.sign)) for cell in layout}
    if not sites:
        raise error(drawn.at, "This map has no places.", "Write each as “docks: [market]”.")
    _at_most(limits.PLACES, "places", sites, drawn)
    for at, runs in lines:
        if any(first != last for first, last in runs):
            raise error(at, "A line of places names each of them.", "Leave out “to”.")
        links += pairwise(Entry(name, at, at).word(*sites) for name, _ in runs)
    _at_most(limits.LINKS, "links", links, drawn)
    _check_layout(layout, sites, parts.get("layout", drawn))
    return sites, tuple(links), layout


def _title(name: str) -> str:
    return name if re.fullmatch(r"[a-z]\d+", name) else name.replace("_", " ").capitalize()


def _site(name: str, entry: Entry, names: Names) -> tuple[Site, list[Entry]]:
    if not isinstance(entry.value, dict):
        return Site(_title(name)), entry.items() if entry.value else []
    parts, properties = Parts(entry.named()), dict[str, int | str]()
    for key, given in parts.items():
        if key in OF_A_SQUARE:
            raise error(given.key_at, f"Every place has a {quoted(key)}.", "Choose another name.")
        if key not in ("label", "text", "links"):
            kind, properties[key] = _property(given)
            if names.of_places.setdefault(key, kind) is not kind:
                message = f"{quoted(key)} is {kind} here, but {names.of_places[key]} elsewhere."
                raise error(given.at, message, "Use the same kind of value on every place.")
            if kind is Type.TEXT:
                names.texts.setdefault((Type.SQUARE, key), []).append(given.text())
    site = Site(parts.text("label", _title(name)), parts.text("text"), properties)
    return site, parts.listed("links")


def _property(entry: Entry) -> tuple[Type, int | str]:
    if entry.is_number():
        return Type.NUMBER, entry.number()
    return (Type.TRUTH, entry.truth()) if entry.is_truth() else (Type.TEXT, entry.text())


def _check_layout(layout: tuple[Cell, ...], sites: dict[str, Site], entry: Entry) -> None:
    undrawn = dict(sites)
    for cell in layout:
        if cell.sign not in sites:
            raise error(cell.at, f"{quoted(cell.sign)} is no place.", suggestion(cell.sign, sites))
        if not undrawn.pop(cell.sign, None):
            raise error(cell.at, f"{quoted(cell.sign)} is drawn twice.", "Draw each place once.")
    if layout and undrawn:
        message = f"{quoted(next(iter(undrawn)))} is not in the diagram."
        raise error(entry.at, message, "Draw each place once.")

"""Boards and maps with all that lies on them, as their templates draw them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tabletwin.games.engine.boards import Square
from tabletwin.games.engine.scope import Figure, Layout
from tabletwin.games.engine.table import family_label
from tabletwin.games.engine.views import SpotView
from tabletwin.games.language import flow
from tabletwin.games.language.model import Board, Card, Counter, Figures, Flag, Marker, Model, Note
from tabletwin.games.matches.drawing.controls import Controls
from tabletwin.games.reading.placing import placing

Drawn = dict[str, Any]

MOST_SEEDS = 12
SMALL = (Counter, Flag, Note, Marker)


def is_on_a_board(spot: SpotView) -> bool:
    """Whether it is drawn on a space or beside a figure, and not by itself."""
    component = spot.component
    is_small = isinstance(component, SMALL) and isinstance(component.item, Square | Figure)
    return is_small or isinstance(component, Figures)


def homes(layout: Layout) -> dict[Square, int]:
    """The number of the seat whose home a space is, or 0 where several share it."""
    found: dict[Square, int] = {}
    for area, by_seat in layout.areas.items():
        for number, squares in enumerate(by_seat if len(area.spaces) > 1 else (), 1):
            found |= {q: number if found.get(q, number) == number else 0 for q in squares}
    return found


def board(
    spot: SpotView,
    controls: Controls,
    last: object,
    table: Sequence[SpotView] = (),
    home_of: Mapping[Square, int] | None = None,
) -> Drawn:
    component, contents = spot.component, [each for row in spot.value for each in row]
    assert isinstance(component, Board)
    grid, marks, figures = contents[0][0].grid, _marks(table), defaultdict(list)
    for each in table:
        if isinstance(each.component, Figures) and each.value:
            figures[each.value].append(_token(each.component.item))

    def cell(square: Square, seat: int | None, kind: str) -> Drawn:
        mark = component.marks[seat] if seat is not None and seat < len(component.marks) else ""
        return {
            "name": square.label,
            "text": site.text if (site := grid.plan.sites.get(square.name)) else "",
            "number": None if seat is None else seat + 1,
            "kind": kind.replace("_", " "),
            "sign": component.kinds.get(kind) or mark,
            "is_dark": (square.column + square.row) % 2 == 0,
            "is_last": square is last,
            "taps": controls.on(spot, square),
            "marks": marks.get(square, ()),
            "figures": figures.get(square, ()),
            "home": (home_of or {}).get(square),
        }

    cells = {square: cell(square, seat, kind) for square, seat, kind in contents}
    drawn = {
        "board": component,
        "is_in_use": any(c["figures"] or c["number"] or c["taps"] for c in cells.values()),
        "has_taps": any(each["taps"] for each in cells.values()),
    }
    if grid.plan.shape == "squares":
        columns = [[cells[square] for square in reversed(column)] for column in grid.columns]
        return drawn | {"columns": columns, "row_numbers": range(grid.height, 0, -1)}
    is_wordy = any(len(square.label) > 3 for square in cells) or bool(figures)
    look = grid.plan.shape if grid.plan.shape != "places" else "named" if is_wordy else "points"
    return drawn | {"kind": "map", "look": look, "place": placing(grid), "rows": _rows(cells)}


def _rows(cells: dict[Square, Drawn]) -> list[list[Drawn]]:
    """Each row is its cells, two halves wide, and the gaps between them, one or two."""
    place = placing(next(iter(cells)).grid)
    by_point = {point: cells[square] for square, point in place.at.items()}
    rows = []
    for y in range(place.height):
        x, row = 0, []
        while x < place.width:
            is_narrow = (x + 1, y) in by_point or x + 1 == place.width
            row.append(by_point.get((x, y)) or {"gap": 1 if is_narrow else 2})
            x += row[-1].get("gap", 2)
        rows.append(row)
    return rows


def _marks(table: Sequence[SpotView]) -> dict[Any, list[Drawn]]:
    """By space or figure: what is noted of it, leaving out what is blank or hidden."""
    marks = defaultdict(list)
    for spot in table:
        component, value = spot.component, spot.value
        if not (isinstance(component, SMALL) and component.shown and is_on_a_board(spot)):
            continue
        is_count = isinstance(component, Counter)
        if isinstance(component, Marker):
            value = None if value is None else f"player {value + 1}"
        if value or (value == 0 and is_count and component.sign):
            is_seeds = is_count and bool(component.sign)
            marks[component.item].append(
                {
                    "label": family_label(component),
                    "sign": component.sign,
                    "value": "" if value is True else str(value),
                    "seeds": component.sign * min(value, MOST_SEEDS) if is_seeds else "",
                    "seat": spot.owner + 1
                    if component.per_player and spot.owner is not None
                    else 0,
                }
            )
    return marks


def _token(figure: Figure) -> Drawn:
    sign = str(figure.kind.properties.get("sign", "")) or figure.kind.label[:1].upper()
    seat = 0 if figure.owner is None else figure.owner + 1
    is_plain = seat and "sign" not in figure.kind.properties and not figure.number
    return {
        "label": figure.label + (f", player {seat}" if seat else ""),
        "sign": str(seat) if is_plain else f"{sign}{figure.number or ''}",
        "seat": seat,
        "is_friendly": figure.kind.properties.get("friendly") is True,
    }


def roster(table: Sequence[SpotView], mattering: set[str]) -> Iterator[Drawn]:
    """Each figure that the viewer sees on a map, unless its seat's place says all there is."""
    marks = _marks(table)
    for spot in table:
        if isinstance(spot.component, Figures) and spot.value:
            figure = spot.component.item
            if figure.owner is None or figure in marks:
                yield _token(figure) | {
                    "place": spot.value.label,
                    "marks": marks.get(figure, ()),
                    "facts": facts(figure.kind, mattering),
                    "text": figure.kind.text,
                }


def facts(kind: Card, mattering: set[str]) -> str:
    return " · ".join(
        name.replace("_", " ") + ("" if value is True else f" {value}")
        for name, value in kind.properties.items()
        if name in mattering and value is not False and value != ""
    )


def own_sign(table: Sequence[SpotView], seat: int) -> str:
    """That of the seat's figure, if it has just one."""
    own = [s.component.item for s in table if isinstance(s.component, Figures) and s.owner == seat]
    return str(own[0].kind.properties.get("sign", "")) if len(own) == 1 else ""


def in_use(boards: list[Drawn], model: Model) -> list[Drawn]:
    """Of a campaign's several maps, those where something stands or can be chosen."""
    used = [each for each in boards if each["is_in_use"]]
    is_campaign = bool(model.every(flow.Campaign))
    return used if used and is_campaign else boards

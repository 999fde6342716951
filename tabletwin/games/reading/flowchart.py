"""Draws a laid-out outline as SVG.

Colours are attributes, so the file stands alone; a page's stylesheet overrides them by class.
"""

import re
from collections.abc import Callable, Iterator, Set
from html import escape

from tabletwin.games.reading import layout
from tabletwin.games.reading.layout import (
    LEADING,
    PAD,
    SYMBOL,
    TEXT_SIZE,
    TITLE_SIZE,
    Box,
    Edge,
    Frame,
)
from tabletwin.games.reading.marks import Mark, Shape, Sign
from tabletwin.games.reading.parts import Outline

INK, MUTED, PAPER, GROUND, EDGE = "#241d1a", "#655a52", "#ffffff", "#faf7f1", "#b9ad9b"
COLOURS: dict[Shape, str] = {
    Mark.CHOICE: "#1d5fbf",
    Mark.CHANCE: "#7a3db8",
    Mark.SKILL: "#a15c00",
    Mark.WINDOW: "#0b7570",
}
FONT = "-apple-system, 'Segoe UI', Roboto, Inter, 'Noto Sans', 'Liberation Sans', sans-serif"

Link = Callable[[str], str]


def flowchart(outline: Outline, folded: Set[str] = frozenset(), link: Link | None = None) -> str:
    """`folded` names subflows to draw as one box, and `link` gives the address that toggles one."""
    chart = layout.lay_out(outline, folded)
    size = f'width="{chart.width:g}" height="{chart.height:g}"'
    unfolded = {frame.part.subflow for frame in chart.frames}
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="flowchart" {size} '
            f'viewBox="0 0 {chart.width:g} {chart.height:g}" font-family="{FONT}">',
            f"<title>{_text(outline.name)}: flowchart</title>",
            f'<rect class="paper" {size} fill="{PAPER}"/>',
            *map(_frame, chart.frames),
            *map(_edge, chart.edges),
            *(_box(box, link, is_open=box.part.subflow in unfolded) for box in chart.boxes),
            "</svg>\n",
        ]
    )


def _text(text: str) -> str:
    return escape(re.sub(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text))


def _rectangle(shape: Box | Frame, paint: str, radius: int = 8) -> str:
    place = f'x="{shape.x:g}" y="{shape.y:g}" width="{shape.width:g}" height="{shape.height:g}"'
    return f'<rect {place} rx="{radius}" {paint}/>'


def _frame(frame: Frame) -> str:
    dashes = ' stroke-dasharray="5 4"' if frame.part.sign is Sign.SUBFLOW else ""
    return _rectangle(frame, f'class="frame" fill="{GROUND}" stroke="{EDGE}"{dashes}', 12)


def _edge(edge: Edge) -> str:
    path = "M" + " ".join(f"{x:g} {y:g}" for x, y in edge.points)
    if edge.arrow:
        (before, _), (x, y) = edge.points[-2:]
        path += f"M{x - 4:g} {y - 6:g}l4 5 4-5" if before == x else f"M{x - 6:g} {y - 4:g}l5 4-5 4"
    paint = f'fill="none" stroke="{MUTED}" stroke-width="1.25" stroke-linejoin="round"'
    return f'<path class="edge" d="{path}" {paint}/>'


def _symbol(symbol: Shape, x: float, y: float) -> str:
    return (
        f'<g class="mark-{symbol.label}" color="{COLOURS.get(symbol, MUTED)}" '
        f'transform="translate({x:g} {y:g}) scale(.667)">'
        f"<title>{symbol.label}</title>{symbol.paths()}</g>"
    )


def _box(box: Box, link: Link | None, *, is_open: bool) -> str:
    part, drawn = box.part, []
    if box.style in ("head", "heading"):
        drawn.append(_rectangle(box, 'fill="transparent" fill-opacity="0"'))
    else:
        deciding = part.marks[0] if part.marks and part.sign is Sign.STEP else Mark.AUTOMATIC
        paint = f'fill="{PAPER}" stroke="{COLOURS.get(deciding, EDGE)}" stroke-width="1.25"'
        radius = 17 if box.style == "terminal" else 8
        drawn.append(
            _rectangle(box, f'class="box {box.style} by-{deciding.label}" {paint}', radius)
        )
    for number, symbol in enumerate(box.symbols):
        drawn.append(_symbol(symbol, box.x + PAD + number * SYMBOL, box.y + 9))
    drawn += _lines(box)
    line = f' data-line="{part.line}"' if part.line else ""
    group = f'<g class="node"{line}>{"".join(drawn)}</g>'
    if not (link and part.subflow):
        return group
    label = f"{'Fold' if is_open else 'Unfold'} {_text(part.title)}"
    return f'<a href="{escape(link(part.subflow))}" aria-label="{label}" data-folds="">{group}</a>'


def _lines(box: Box) -> Iterator[str]:
    for row, words in enumerate(box.title + box.text):
        is_title = row < len(box.title)
        title_indent, text_indent = layout.indents(box.part)
        if is_title:
            x, look = (
                box.x + title_indent,
                f'class="title" font-size="{TITLE_SIZE}" font-weight="600"',
            )
        else:
            x, look = box.x + text_indent, f'class="text" font-size="{TEXT_SIZE}"'
        if box.style == "terminal":
            x, look = box.middle, f'{look} text-anchor="middle"'
        colour, y = INK if is_title or not box.title else MUTED, box.y + 22 + row * LEADING
        yield f'<text {look} x="{x:g}" y="{y:g}" fill="{colour}">{_text(words)}</text>'

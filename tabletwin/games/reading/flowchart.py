"""Draws a laid-out outline as SVG.

Colours are attributes, so the file stands alone; a page's stylesheet overrides them by class.
"""

import re
from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from html import escape

from tabletwin.games.reading import layout
from tabletwin.games.reading.folding import whole
from tabletwin.games.reading.layout import (
    LEADING,
    PAD,
    SYMBOL,
    TEXT_SIZE,
    TITLE_SIZE,
    Box,
    Chart,
    Edge,
    Frame,
)
from tabletwin.games.reading.marks import Mark, Shape, Sign
from tabletwin.games.reading.parts import Outline, Part

INK, MUTED, PAPER, GROUND, EDGE = "#241d1a", "#655a52", "#ffffff", "#faf7f1", "#b9ad9b"
COLOURS: dict[Shape, str] = {
    Mark.CHOICE: "#1d5fbf",
    Mark.CHANCE: "#7a3db8",
    Mark.SKILL: "#a15c00",
    Mark.WINDOW: "#0b7570",
}
FONT = "-apple-system, 'Segoe UI', Roboto, Inter, 'Noto Sans', 'Liberation Sans', sans-serif"

PAGE = (700, 960)  # Of a sheet of paper inside its margins, in CSS pixels.

Link = Callable[[str], str]


def flowchart(
    outline: Outline,
    folded: Set[str] = frozenset(),
    link: Link | None = None,
    widest: float = layout.LAPTOP,
) -> str:
    """`folded` names subflows to draw as one box, and `link` gives the address that toggles one."""
    chart = layout.lay_out(whole(outline, folded), frozenset(), widest)
    return _svg(outline.name, chart, link, key=lambda part: part.subflow)


def foldable(shown: Outline, link: Link, widest: float) -> str:
    """Of what `Folds` shows. `link` gives the address that folds or unfolds the part with a key."""

    def key(part: Part) -> str:
        return part.key if part.is_folded or part.parts or (part.title and part.text) else ""

    return _svg(shown.name, layout.lay_out(shown, frozenset(), widest), link, key)


def sheets(shown: Outline) -> list[str]:
    """For print: a drawing for each sheet of paper, with every box whole on one of them."""
    chart = layout.lay_out(shown, frozenset(), PAGE[0])
    tallest, top, drawings = PAGE[1] * max(chart.width / PAGE[0], 1), 0.0, []
    boxes = sorted(chart.boxes, key=lambda box: box.bottom)
    while boxes:
        fitting = [box for box in boxes if box.bottom <= top + tallest] or boxes[:1]
        # The last place where no box is under way, unless that would waste much of the sheet.
        clean = (
            b.bottom for b in reversed(fitting) if not any(o.y < b.bottom < o.bottom for o in boxes)
        )
        cut = next((y for y in clean if y > top + tallest * 0.6), fitting[-1].bottom)
        here, boxes = [b for b in boxes if b.bottom <= cut], [b for b in boxes if b.bottom > cut]
        bottom = cut + 2 if boxes else chart.height
        part = replace(chart, boxes=here, height=bottom - top)
        drawings.append(_svg(shown.name, part, None, lambda part: "", top))
        top = min([cut + 2, *(box.y - 2 for box in boxes)])
    return drawings


def _svg(
    name: str, chart: Chart, link: Link | None, key: Callable[[Part], str], top: float = 0
) -> str:
    size = f'width="{chart.width:g}" height="{chart.height:g}"'
    boxes = (_box(box, link(k) if link and (k := key(box.part)) else "") for box in chart.boxes)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" class="flowchart" {size} '
            f'viewBox="0 {top:g} {chart.width:g} {chart.height:g}" font-family="{FONT}">',
            f"<title>{_text(name)}: flowchart</title>",
            f'<rect class="paper" y="{top:g}" {size} fill="{PAPER}"/>',
            *map(_frame, chart.frames),
            *map(_edge, chart.edges),
            *boxes,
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
        path += (
            f"M{x - 4:g} {y - 6:g}l4 5 4-5"
            if abs(before - x) < 1
            else f"M{x - 6:g} {y - 4:g}l5 4-5 4"
        )
    paint = f'fill="none" stroke="{MUTED}" stroke-width="1.25" stroke-linejoin="round"'
    return f'<path class="edge" d="{path}" {paint}/>'


def _symbol(symbol: Shape, x: float, y: float) -> str:
    return (
        f'<g class="mark-{symbol.label}" color="{COLOURS.get(symbol, MUTED)}" '
        f'transform="translate({x:g} {y:g}) scale(.667)">'
        f"<title>{symbol.label}</title>{symbol.paths()}</g>"
    )


def _box(box: Box, link: str) -> str:
    part, drawn = box.part, []
    if box.style in ("head", "heading", "label"):
        drawn.append(_rectangle(box, 'fill="transparent" fill-opacity="0"'))
    else:
        deciding = part.marks[0] if part.marks and part.sign is Sign.STEP else Mark.AUTOMATIC
        paint = f'fill="{PAPER}" stroke="{COLOURS.get(deciding, EDGE)}" stroke-width="1.25"'
        radius = 17 if box.style == "terminal" else 12 if box.style == "exit" else 8
        drawn.append(
            _rectangle(box, f'class="box {box.style} by-{deciding.label}" {paint}', radius)
        )
    for number, symbol in enumerate(box.symbols):
        drawn.append(_symbol(symbol, box.x + PAD + number * SYMBOL, box.y + 9))
    drawn += _lines(box)
    if link and part.is_folded:
        plus = f"M{box.x + box.width - 22:g} {box.y + 17:g}h10m-5-5v10"
        drawn.append(f'<path class="edge" d="{plus}" stroke="{MUTED}" stroke-width="1.5"/>')
    line = f' data-line="{part.line}"' if part.line else ""
    group = f'<g class="node"{line}>{"".join(drawn)}</g>'
    if not link:
        return group
    label = f"{'Unfold' if part.is_folded else 'Fold'} {_text(part.title or part.text)}"
    return f'<a href="{escape(link)}" aria-label="{label}" data-folds="{part.key}">{group}</a>'


def _lines(box: Box) -> Iterator[str]:
    baseline = {"exit": 16, "label": 13}.get(box.style, 22)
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
        if box.style in ("terminal", "exit", "label"):
            x, look = box.middle, f'{look} text-anchor="middle"'
        colour, y = INK if is_title or not box.title else MUTED, box.y + baseline + row * LEADING
        yield f'<text {look} x="{x:g}" y="{y:g}" fill="{colour}">{_text(words)}</text>'

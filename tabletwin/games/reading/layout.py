"""Places an outline's boxes and arrows.

The flow is a tree, so each part takes a width and stacks what it holds; nothing can overlap. The
ways of a choice stand side by side, in as many rows as the width calls for.
"""

import unicodedata
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import groupby

from tabletwin.games.reading.marks import Shape, Sign
from tabletwin.games.reading.parts import Outline, Part
from tabletwin.games.reading.widths import (
    BRIEF,
    COMFORTABLE,
    GAP,
    RAIL,
    is_brief,
    is_label,
    needs,
    rows_of,
    wants,
)
from tabletwin.games.reading.widths import NARROWEST as NARROWEST
from tabletwin.games.reading.widths import PAD as PAD

WIDEST_BOX = 520
USUAL_WIDTH = 360  # Of a chart on a phone.
LAPTOP = 1100
MARGIN = 8
RETURN = RAIL
SYMBOL = 18
FIRST_LINE = 17  # From a box's top to the middle of its first line.
TITLE_SIZE, TEXT_SIZE, LEADING = 14, 13, 18

Point = tuple[float, float]
End = tuple[float, float | None]  # The bottom edge, and where along it play goes on, if it does.


@dataclass(frozen=True)
class Box:
    part: Part
    x: float
    y: float
    width: float
    height: float
    title: list[str]
    text: list[str]
    style: str  # step, way, head, heading, terminal, exit or label

    @property
    def symbols(self) -> tuple[Shape, ...]:
        return symbols_of(self.part)

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


@dataclass(frozen=True)
class Frame:
    part: Part
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Edge:
    points: tuple[Point, ...]
    arrow: bool = True


@dataclass
class Chart:
    width: float
    height: float = 0
    frames: list[Frame] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)


def symbols_of(part: Part) -> tuple[Shape, ...]:
    if part.sign is None or part.sign in (Sign.STEP, Sign.OPTION):
        return part.marks
    return (part.sign,) if part.is_folded else (part.sign, *part.marks)


def indents(part: Part) -> tuple[int, int]:
    """Of a box's title and of its text, which under a title need not clear all the symbols."""
    symbols = len(symbols_of(part))
    return PAD + 4 + SYMBOL * symbols, PAD + 4 + SYMBOL * (
        min(symbols, 1) if part.title else symbols
    )


def text_width(text: str, size: float) -> float:
    """An upper estimate, since the font is the reader's."""

    def ems(letter: str) -> float:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@—":
            return 1.0
        return 0.34 if letter in " iljtfr.,:;'’!()" else 0.74 if letter.isupper() else 0.62

    return size * sum(map(ems, text))


def wrap(text: str, size: float, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if text_width(lines[-1] + letter, size) > width:
                lines.append("")
            lines[-1] += letter
    return lines


def unfold(parts: Sequence[Part], waiting: dict[str, Part]) -> tuple[Part, ...]:
    """Puts each subflow's body into its first call, and takes it out of `waiting`."""
    unfolded = []
    for part in parts:
        body = waiting.pop(part.subflow).parts if part.subflow in waiting else part.parts
        unfolded.append(replace(part, parts=unfold(body, waiting)))
    return tuple(unfolded)


def lay_out(outline: Outline, folded: Set[str], widest: float = USUAL_WIDTH) -> Chart:
    """It is no wider than `widest`, unless its parts are nested too deeply for that."""
    waiting = {name: part for name, part in outline.subflows.items() if name not in folded}
    setup = [Part(Sign.SEQUENCE, "Setting up", parts=outline.setup)] if outline.setup else []
    course = unfold([*setup, *outline.flow], waiting)
    reactions = unfold(outline.reactions, waiting)
    wanted = max(wants(course), wants(reactions), WIDEST_BOX)
    width = max(min(wanted, widest), needs([*course, *reactions]))
    pen = Pen(Chart(width + 2 * MARGIN))

    start = pen.box(Part(None, outline.name), MARGIN, MARGIN, width, "terminal")
    y, way_on = pen.stack(course, MARGIN, start.bottom, width, start.middle)
    end = pen.box(Part(None, "The end", outline.ending), MARGIN, y + GAP, width, "terminal")
    pen.down(way_on, y, end.middle)
    y = end.bottom
    if reactions:
        y = pen.box(Part(None, "Reactions"), MARGIN, y + PAD, width, "heading").bottom - PAD
    for row in rows_of(reactions, width):
        y = max(pen.reaction(part, MARGIN + x, y + PAD, room) for part, x, room in row)
    pen.chart.height = y + MARGIN
    return pen.chart


@dataclass
class Pen:
    """Each method draws from a top edge, and tells where it ended."""

    chart: Chart

    def box(self, part: Part, x: float, y: float, width: float, style: str) -> Box:
        """In the middle of its width, if it needs less."""
        indent = indents(part)[0]
        longest = max(text_width(part.title, TITLE_SIZE + 1), text_width(part.text, TEXT_SIZE))
        snug = longest + indent + PAD + 2 + SYMBOL * part.is_folded
        if style not in ("head", "heading"):
            own = min(width, WIDEST_BOX, snug if style == "exit" else max(snug, COMFORTABLE))
            x, width = x + (width - own) / 2, own
        title_room, text_room = (width - n - PAD - SYMBOL * part.is_folded for n in indents(part))
        title = wrap(part.title, TITLE_SIZE + 1, title_room)
        text = wrap(part.text, TEXT_SIZE, text_room)
        height = LEADING * max(len(title) + len(text), 1) + (6 if style == "exit" else 16)
        self.chart.boxes.append(box := Box(part, x, y, width, height, title, text, style))
        return box

    def edge(self, *points: Point, arrow: bool = True) -> None:
        self.chart.edges.append(Edge(points, arrow))

    def down(self, start: float | None, y: float, middle: float, *, arrow: bool = True) -> None:
        """An arrow across a gap."""
        if start is not None:
            sideways = [(start, y + 8), (middle, y + 8)] if abs(start - middle) > 1 else []
            self.edge((start if sideways else middle, y), *sideways, (middle, y + GAP), arrow=arrow)

    def stack(
        self, parts: Sequence[Part], x: float, y: float, width: float, way_on: float | None
    ) -> End:
        across = int((width + GAP) // (BRIEF + GAP))
        for in_a_row, group in groupby(parts, is_brief):
            run = list(group)
            rows = -(-len(run) // across) if in_a_row and across > 1 else len(run)
            step = -(-len(run) // rows)
            for row in (run[first : first + step] for first in range(0, len(run), step)):
                y, way_on = self._row(row, x, y, width, way_on)
        return y, way_on

    def _row(
        self, parts: list[Part], x: float, y: float, width: float, way_on: float | None
    ) -> End:
        """Folded steps go from left to right."""
        if len(parts) == 1:
            self.down(way_on, y, x + width / 2)
            return self.part(parts[0], x, y + GAP, width)
        room = min((width + GAP) / len(parts) - GAP, COMFORTABLE)
        x += (width + GAP - len(parts) * (room + GAP)) / 2
        self.down(way_on, y, x + room / 2)
        ends: list[End] = []
        for part in parts:
            if ends and ends[-1][1] is not None:
                self.edge((x - GAP, y + GAP + FIRST_LINE), (x, y + GAP + FIRST_LINE))
            ends.append(self.part(part, x, y + GAP, room))
            x += room + GAP
        return self._to_foot(ends[-1], max(bottom for bottom, _ in ends))

    def _to_foot(self, end: End, foot: float) -> End:
        bottom, way_on = end
        if way_on is not None and bottom < foot:
            self.edge((way_on, bottom), (way_on, foot), arrow=False)
        return foot, way_on

    def part(self, part: Part, x: float, y: float, width: float) -> End:
        if part.parts and part.sign in (Sign.SEQUENCE, Sign.LOOP, Sign.SUBFLOW):
            return self._frame(part, x, y, width)
        if is_label(part):
            middle = x + width / 2
            self.chart.boxes.append(
                Box(part, middle - 20, y, 40, LEADING, [], [part.title], "label")
            )
            return self.stack(part.parts, x, y + LEADING, width, middle)
        box = self.box(part, x, y, width, "step" if part.sign else "way")
        bottom, way_on = self._exit(box)
        if part.forks:
            return self._fork(part.parts, x, bottom, width, way_on or box.middle)
        return self.stack(part.parts, x, bottom, width, way_on)

    def reaction(self, part: Part, x: float, y: float, width: float) -> float:
        """Nothing follows it, so a line that passes a sudden ending says where it goes."""
        bottom, way_on = self.part(part, x, y, width)
        if self.chart.edges[-1].points[-1] != (way_on, bottom):
            return bottom
        self.down(way_on, bottom, x + width / 2)
        return self.box(Part(None, "", "Play goes on"), x, bottom + GAP, width, "exit").bottom

    def _exit(self, box: Box) -> End:
        """A sudden ending is an arrow out of its box. If play may go on, that passes beside it."""
        part, y = box.part, box.bottom + GAP - 4
        if not part.exit:
            return box.bottom, None if part.leaves else box.middle
        room = box.width if part.leaves else min(box.width - 2 * PAD, 150)
        end = self.box(Part(None, "", part.exit), box.x, y, room, "exit")
        self.edge((end.middle, box.bottom), (end.middle, y))
        beside = max(box.middle, end.x + end.width + PAD)
        return self._to_foot((box.bottom, None if part.leaves else beside), end.bottom)

    def _frame(self, part: Part, x: float, y: float, width: float) -> End:
        loops, place = part.sign is Sign.LOOP, len(self.chart.frames)
        inset, head = RAIL if loops else PAD, self.box(part, x, y, width, "head")
        top = head.bottom - PAD
        bottom, way_on = self.stack(part.parts, x + inset, top - 8, width - 2 * inset, None)
        foot = bottom + (GAP if loops else PAD)
        if way_on is not None and loops:
            # It goes back to whatever stands first in the loop.
            first = self.chart.boxes[self.chart.boxes.index(head) + 1]
            rail, back, low = x + RAIL / 2 - 1, first.y + FIRST_LINE, foot - PAD
            self.edge((way_on, bottom), (way_on, low), (rail, low), (rail, back), (first.x, back))
        elif way_on is not None:
            self.edge((way_on, bottom), (way_on, foot), arrow=False)
        self.chart.frames.insert(place, Frame(part, x, y, width, foot - y))
        return foot, head.middle if loops or (part.unit and way_on is None) else way_on

    def _fork(self, ways: Sequence[Part], x: float, y: float, width: float, start: float) -> End:
        """Ways in several rows are fed by a rail on the left, and meet in one on the right."""
        is_one_row = len(rows := rows_of(ways, width)) == 1
        rows, inset = (rows, 0) if is_one_row else (rows_of(ways, width - 2 * RAIL), RAIL)
        left, right, joins = x + RAIL / 2 - 2, x + width - RAIL / 2 + 2, list[float]()
        feed: list[Point] = [(start, y), (start, y + 8)]
        for row in rows:
            self.edge(*feed, arrow=False)
            middles, bus = [x + inset + offset + room / 2 for _, offset, room in row], feed[-1]
            reach = [bus[0], *middles, *([] if is_one_row else [left])]
            self.edge((min(reach), bus[1]), (max(reach), bus[1]), arrow=False)
            ends = []
            for (way, offset, room), middle in zip(row, middles, strict=True):
                self.edge((middle, bus[1]), (middle, y + GAP), arrow=not is_label(way))
                ends.append(self.part(way, x + inset + offset, y + GAP, room))
            y = max(bottom for bottom, _ in ends)
            if ways_on := [on for end in ends if (on := self._to_foot(end, y + 8)[1]) is not None]:
                goal, y = x + width / 2 if is_one_row else right, y + 8
                self.edge((min(*ways_on, goal), y), (max(*ways_on, goal), y), arrow=False)
                joins.append(y)
            feed = [(left, bus[1]), (left, y + 8)]
        if not joins:
            return y, None
        return self._to_foot((joins[0], x + width / 2 if is_one_row else right), y)

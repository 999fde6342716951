"""Places an outline's boxes and arrows.

The flow is a tree, so each part takes a width and stacks what it holds; nothing can overlap. The
ways of a choice stand under each other between two rails, which keeps a chart as narrow as a phone.
"""

import unicodedata
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace

from tabletwin.games.reading.marks import Shape, Sign
from tabletwin.games.reading.parts import Outline, Part

NARROWEST = 170
USUAL_WIDTH = 360
MARGIN = 8
GAP = 20
PAD = 10
RAIL = 24  # Left of a choice's ways, and of a loop's body.
RETURN = 12  # Right of them.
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
    style: str  # step, way, head, heading or terminal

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
    return (part.sign, *part.marks)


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


def _needs(parts: Sequence[Part]) -> float:
    def one(part: Part) -> float:
        is_flat = part.sign in (None, Sign.STEP) and not part.forks
        inset = RAIL + RETURN if part.forks or part.sign is Sign.LOOP else 0 if is_flat else 2 * PAD
        return _needs(part.parts) + inset if part.parts else NARROWEST

    return max(map(one, parts), default=NARROWEST)


def lay_out(outline: Outline, folded: Set[str]) -> Chart:
    waiting = {name: part for name, part in outline.subflows.items() if name not in folded}
    setup = [Part(Sign.SEQUENCE, "Setting up", parts=outline.setup)] if outline.setup else []
    course = unfold([*setup, *outline.flow], waiting)
    reactions = unfold(outline.reactions, waiting)
    width = max(USUAL_WIDTH, _needs([*course, *reactions]))
    pen = Pen(Chart(width + 2 * MARGIN))

    start = pen.box(Part(None, outline.name), MARGIN, MARGIN, width, "terminal")
    y, way_on = pen.stack(course, MARGIN, start.bottom, width, start.middle)
    end = pen.box(Part(None, "The end", outline.ending), MARGIN, y + GAP, width, "terminal")
    pen.down(way_on, y, end.middle)
    y = end.bottom
    if reactions:
        y = pen.box(Part(None, "Reactions"), MARGIN, y + GAP, width, "heading").bottom - PAD
    for reaction in reactions:
        y, _ = pen.part(reaction, MARGIN, y + PAD, width)
    pen.chart.height = y + MARGIN
    return pen.chart


@dataclass
class Pen:
    """Each method draws from a top edge, and tells where it ended."""

    chart: Chart

    def box(self, part: Part, x: float, y: float, width: float, style: str) -> Box:
        title_room, text_room = (width - indent - PAD for indent in indents(part))
        title = wrap(part.title, TITLE_SIZE + 1, title_room)
        text = wrap(part.text, TEXT_SIZE, text_room)
        height = LEADING * max(len(title) + len(text), 1) + 16
        self.chart.boxes.append(box := Box(part, x, y, width, height, title, text, style))
        return box

    def edge(self, *points: Point, arrow: bool = True) -> None:
        self.chart.edges.append(Edge(points, arrow))

    def down(self, start: float | None, y: float, middle: float) -> None:
        """An arrow across a gap."""
        if start is not None:
            sideways = [(start, y)] if start != middle else []
            self.edge(*sideways, (middle, y), (middle, y + GAP))

    def stack(
        self, parts: Sequence[Part], x: float, y: float, width: float, way_on: float | None
    ) -> End:
        for part in parts:
            self.down(way_on, y, x + width / 2)
            y, way_on = self.part(part, x, y + GAP, width)
        return y, way_on

    def part(self, part: Part, x: float, y: float, width: float) -> End:
        if part.parts and part.sign in (Sign.SEQUENCE, Sign.LOOP, Sign.SUBFLOW):
            return self._frame(part, x, y, width)
        box = self.box(part, x, y, width, "step" if part.sign else "way")
        if part.forks:
            return self._fork(part.parts, box)
        return self.stack(part.parts, x, box.bottom, width, None if part.leaves else box.middle)

    def _frame(self, part: Part, x: float, y: float, width: float) -> End:
        loops, place = part.sign is Sign.LOOP, len(self.chart.frames)
        left, right = (RAIL, RETURN) if loops else (PAD, PAD)
        head, inside = self.box(part, x, y, width, "head"), width - left - right
        bottom, way_on = self.stack(part.parts, x + left, head.bottom - GAP + 2, inside, None)
        foot = bottom + (GAP if loops else PAD)
        if way_on is not None and loops:
            rail, top, low = x + RAIL / 2 - 2, head.bottom + 18, foot - PAD
            self.edge((way_on, bottom), (way_on, low), (rail, low), (rail, top), (x + left, top))
        elif way_on is not None:
            sideways = [(way_on, bottom)] if way_on != head.middle else []
            self.edge(*sideways, (head.middle, bottom), (head.middle, foot), arrow=False)
        self.chart.frames.insert(place, Frame(part, x, y, width, foot - y))
        return foot, head.middle if way_on is not None or loops or part.unit else None

    def _fork(self, ways: Sequence[Part], head: Box) -> End:
        """Each rail is drawn a stretch at a time, so that no line lies on another."""
        left, right = head.x + RAIL / 2 - 2, head.x + head.width - 3
        x, width, y = head.x + RAIL, head.width - RAIL - RETURN, head.bottom + PAD
        reached, joins = head.bottom, []
        for way in ways:
            self.edge((left, reached), (left, y + FIRST_LINE), (x, y + FIRST_LINE))
            reached = y + FIRST_LINE
            y, way_on = self.part(way, x, y, width)
            if way_on is not None and way.parts:
                self.edge((way_on, y), (way_on, y + PAD), (right, y + PAD), arrow=False)
                joins.append(y := y + PAD)
            elif way_on is not None:
                self.edge((x + width, reached), (right, reached), arrow=False)
                joins.append(reached)
            y += PAD
        if not joins:
            return y - PAD, None
        self.edge((right, joins[0]), (right, y), arrow=False)
        return y, right

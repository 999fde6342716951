"""A flowchart that opens as an overview, and unfolds a part at a time."""

from collections import deque
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from textwrap import shorten

from tabletwin.games.reading.layout import LAPTOP, lay_out
from tabletwin.games.reading.marks import Mark, Sign
from tabletwin.games.reading.parts import THE_END, Outline, Part

OVERVIEW_HEIGHT = 600  # What a laptop has left under the page's heading.
MOST_TRIES = 40
ENDINGS = (THE_END, "The scenario ends")


@dataclass(frozen=True)
class Folds:
    """A part's key is its number among the flow's, then among those inside it, and so on."""

    outline: Outline

    def overview(self) -> frozenset[str]:
        """Opens parts from the outside in, as long as the chart still fits a laptop's screen."""
        opened: set[str] = set()
        waiting = deque(part for part in self._keyed(self._course(), "") if part.key != "setup")
        for _ in range(MOST_TRIES):
            while waiting and not (inside := self._inside(waiting[0])):
                waiting.popleft()
            if not waiting:
                break
            part = waiting.popleft()
            if lay_out(self.showing(opened | {part.key}), set(), LAPTOP).height <= OVERVIEW_HEIGHT:
                opened.add(part.key)
                for each in self._keyed(inside, part.key):
                    is_way = each.sign is None and each.title in ("Yes", "No")
                    waiting += self._keyed(each.parts, each.key) if is_way else [each]
        return frozenset(opened)

    def everything(self, folded: Set[str] = frozenset()) -> frozenset[str]:
        """Each subflow, but those `folded`, is opened where it is first played."""
        seen: set[str] = set(folded)

        def keys(parts: Sequence[Part]) -> Iterator[str]:
            for part in parts:
                if not (name := part.subflow or (part.cards and f"cards {part.cards}")):
                    yield part.key
                    yield from keys(self._keyed(part.parts, part.key))
                elif name not in seen or not part.subflow:
                    yield part.key
                    inside = self._keyed(self._inside(part), part.key)
                    is_repeat = name in seen and part.cards in self.outline.cards
                    seen.add(name)
                    yield from keys(inside[is_repeat:])

        reactions = self._keyed(self.outline.reactions, "r")
        return frozenset(keys([*self._keyed(self._course(), ""), *reactions])) | {"end"}

    def showing(self, opened: Set[str]) -> Outline:
        """The outline with only these parts open."""

        def shown(part: Part) -> Part:
            inside = self._keyed(self._inside(part), part.key)
            if part.sign is None and part.title in ("Yes", "No"):
                return self._answer(part, tuple(map(shown, inside)))
            if part.key in opened:
                text = part.text or self._called(part).text
                return replace(part, text=text, parts=tuple(map(shown, inside)))
            return self._folded(part, has_more=bool(inside))

        outline = self.outline
        return Outline(
            name=outline.name,
            setup=(),
            flow=tuple(map(shown, self._keyed(self._course(), ""))),
            ending=outline.ending if "end" in opened else "",
            reactions=tuple(map(shown, self._keyed(outline.reactions, "r"))),
        )

    def _course(self) -> tuple[Part, ...]:
        setup = Part(Sign.SEQUENCE, "Setting up", parts=self.outline.setup, key="setup")
        return (setup, *self.outline.flow) if setup.parts else self.outline.flow

    def _called(self, part: Part) -> Part:
        return self.outline.subflows.get(part.subflow, Part(None))

    def _inside(self, part: Part) -> tuple[Part, ...]:
        if cards := self.outline.cards.get(part.cards):
            return (replace(cards, title="Which card is it?", marks=(Mark.AUTOMATIC,)), *part.parts)
        return self._called(part).parts or part.parts

    def _keyed(self, parts: Sequence[Part], outer: str) -> list[Part]:
        return [
            replace(part, key=part.key or f"{outer}.{number}".lstrip("."))
            for number, part in enumerate(parts, 1)
        ]

    def _answer(self, way: Part, inside: tuple[Part, ...]) -> Part:
        """“Yes” or “No” alone, with whatever it said as a step under it."""
        said = replace(way, sign=Sign.STEP, title="", parts=(), key="")
        return Part(None, way.title, parts=(said, *inside) if way.text else inside)

    def _folded(self, part: Part, *, has_more: bool) -> Part:
        title = part.title
        text = "" if title else shorten(part.text, 64, placeholder="…")
        ending = part.exit or next(self._endings(part, set()), "")
        is_folded = has_more or text != part.text
        return replace(part, text=text, parts=(), exit=ending, is_folded=is_folded)

    def _endings(self, part: Part, entered: set[str]) -> Iterator[str]:
        if part.exit in ENDINGS:
            yield part.exit
        if part.subflow not in entered:
            entered.update(filter(None, [part.subflow]))
            for each in self._called(part).parts or part.parts:
                yield from self._endings(each, entered)


def whole(outline: Outline, folded: Set[str] = frozenset()) -> Outline:
    """With everything open, but for these subflows."""
    folds = Folds(outline)
    return folds.showing(folds.everything(folded))

"""A track's boxes, and what damage and healing do to them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from chronicles.sheets.books import Track

IMPAIRMENT = -2


@dataclass(frozen=True)
class Boxes:
    track: Track
    length: int
    marks: tuple[str, ...] = ()  # The kind in each marked box, the worst first.
    levels: tuple[tuple[str, int], ...] = ()  # The track's, where the sheet has more of some.

    @classmethod
    def marked(
        cls,
        track: Track,
        length: int,
        counts: Mapping[str, int],
        extra_levels: Mapping[str, int] | None = None,
    ) -> "Boxes":
        marks = [kind for kind in reversed(track.kinds) for _ in range(counts.get(kind, 0))]
        extra = extra_levels or {}
        levels = [level for level in track.levels for _ in range(1 + extra.get(level[0], 0))]
        return cls(track, length, tuple(marks[:length]), tuple(levels) if extra else ())

    @property
    def counts(self) -> dict[str, int]:
        return {kind: self.marks.count(kind) for kind in self.track.kinds if kind in self.marks}

    @property
    def empty(self) -> int:
        return self.length - len(self.marks)

    @property
    def is_impaired(self) -> bool:
        return bool(self.track.impairs and self.marks and not self.empty)

    @property
    def is_destroyed(self) -> bool:
        return self.is_impaired and self.marks[-1] == self.track.kinds[-1]

    @property
    def level(self) -> tuple[str, int] | None:
        """The worst marked level and its penalty. Boxes with no level repeat the first."""
        levels = self.levels or self.track.levels
        if not (levels and self.marks):
            return None
        return levels[max(len(levels) - 1 - self.empty, 0)]

    def take(self, kind: str, amount: int) -> tuple["Boxes", int]:
        """The boxes afterwards, and how many points found no room."""
        marks, beyond = list(self.marks), 0
        for _ in range(amount):
            if len(marks) < self.length:
                marks.append(kind)
            elif marks and (worse := self._worsened(marks[-1], kind)):
                marks[-1] = worse
            else:
                beyond += 1
            marks.sort(key=self.track.kinds.index, reverse=True)
        return replace(self, marks=tuple(marks)), beyond

    def heal(self, kind: str, amount: int) -> "Boxes":
        left = {kind: max(self.marks.count(kind) - amount, 0)}
        return replace(self, marks=self.marked(self.track, self.length, self.counts | left).marks)

    def _worsened(self, lightest: str, kind: str) -> str | None:
        """What a point of `kind` makes of the lightest mark on a full track."""
        kinds = self.track.kinds
        if lightest == kinds[-1]:
            return None
        if kind == kinds[-1]:
            return kind
        return kinds[1] if lightest == kind == kinds[0] else None


def halved(amount: int) -> int:
    return (amount + 1) // 2

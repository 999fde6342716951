"""A map as its author drew it. The engine works out its spaces once the options are settled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletwin.games.language.expressions import Expression
from tabletwin.games.language.problems import Position


class Spaces(NamedTuple):
    """Some spaces by name. Each run is a first and a last, which are the same for one space."""

    at: Position
    runs: tuple[tuple[str, str], ...]


class Cell(NamedTuple):
    """One sign of a diagram. Column 1 is on the left, and row 1 at the bottom."""

    at: Position
    column: int
    row: int
    sign: str


@dataclass(frozen=True, eq=False)
class Site:
    """One named place."""

    label: str
    text: str = ""
    properties: Mapping[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Plan:
    shape: str = "squares"  # Or hexes, ring or places.
    size: tuple[Expression, ...] = ()  # Columns and rows, or the length of a ring.
    space: str = "square"  # What one of its spaces is called.
    sites: Mapping[str, Site] = field(default_factory=dict)
    links: tuple[tuple[str, str], ...] = ()
    lines: tuple[Spaces, ...] = ()
    layout: tuple[Cell, ...] = ()  # Where each place is drawn.
    start: tuple[tuple[Cell, int, str], ...] = ()  # Each piece's cell, seat and kind.

    @property
    def is_grid(self) -> bool:
        return self.shape in ("squares", "hexes")

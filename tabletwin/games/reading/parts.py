"""A flow in marks and words: what the rules and the flowchart are both made from.

It names no model, so anything with a course of play can be read the same way.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tabletwin.games.reading.marks import Mark, Sign

OTHER_CARDS = "Other"
THE_END = "The game ends"


@dataclass(frozen=True)
class Part:
    sign: Sign | None  # None for one of the ways on from a branch or a choice.
    title: str = ""
    text: str = ""
    marks: tuple[Mark, ...] = ()
    line: int = 0
    parts: tuple["Part", ...] = ()  # In order; or, if they have no sign, one of them.
    unit: str = ""
    subflow: str = ""
    leaves: bool = False  # Play does not go on to what follows.
    exit: str = ""  # Where play goes instead: always if it `leaves`, and otherwise sometimes.
    cards: str = ""  # The outline's `cards` that may be carried out here.
    key: str = ""  # Its place in a chart that folds.
    is_folded: bool = False

    @property
    def forks(self) -> bool:
        return bool(self.parts) and self.parts[0].sign is None


@dataclass(frozen=True)
class Outline:
    name: str
    setup: tuple[Part, ...]
    flow: tuple[Part, ...]
    ending: str
    reactions: tuple[Part, ...] = ()
    subflows: Mapping[str, Part] = field(default_factory=dict)
    cards: Mapping[str, Part] = field(default_factory=dict)  # Those that hold a decision, by set.

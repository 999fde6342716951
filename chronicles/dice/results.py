"""What any roll comes to, in the one shape that the feed draws."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

MOST_DRAWN = 100
FUDGE = 0  # In place of a number of sides.


class Worth(StrEnum):
    PLAIN = auto()  # It is added up, not compared.
    MISS = auto()
    SUCCESS = auto()
    CRITICAL = auto()
    BANE = auto()  # A 1 that cancels a success or wakes the Beast.
    DROPPED = auto()


class Tone(StrEnum):
    PLAIN = auto()
    WIN = auto()
    CRITICAL = auto()
    FAILURE = auto()
    DIRE = auto()


@dataclass(frozen=True)
class Face:
    value: int
    sides: int = 10
    worth: Worth = Worth.PLAIN
    hunger: bool = False
    again: bool = False  # It came of a reroll or an explosion.

    @property
    def in_words(self) -> str:
        notes = [
            "Hunger die" if self.hunger else "",
            "" if self.worth == Worth.PLAIN else self.worth,
        ]
        return ", ".join([str(self.value), *filter(None, notes)])


@dataclass(frozen=True, kw_only=True)
class Result:
    faces: tuple[Face, ...]
    total: int | float
    successes: int | None = None  # None if the roll counts none.
    outcome: str = ""
    tone: Tone = Tone.PLAIN
    working: str = ""
    undrawn: int = 0  # Dice that count, but are no longer among the faces.
    # Its figure gives away the dots that went into it. This decides who is told, and is not stored.
    shows_dots: bool = field(default=False, compare=False)

    @property
    def value(self) -> int | float:
        """The figure that the table reads: successes if it counts them, or else the total."""
        return self.total if self.successes is None else self.successes

    @property
    def in_brief(self) -> str:
        """For the presser's confirmation, since on a phone the feed may be out of sight."""
        counted = {None: "", 1: " success"}.get(self.successes, " successes")
        return " · ".join(filter(None, [f"{self.value}{counted}", self.outcome]))

    def as_json(self) -> dict[str, Any]:
        """For storing and drawing, which a thousand dice would weigh down."""
        stored = vars(self) | {
            "faces": tuple(dict(vars(face)) for face in self.faces[:MOST_DRAWN]),
            "undrawn": self.undrawn + len(self.faces[MOST_DRAWN:]),
        }
        del stored["shows_dots"]
        return stored

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        faces = tuple(Face(**face | {"worth": Worth(face["worth"])}) for face in data["faces"])
        return cls(**data | {"faces": faces, "tone": Tone(data["tone"])})

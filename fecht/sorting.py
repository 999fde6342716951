"""The four sorting schemes, for initiatives and for slots."""

import re
from enum import IntEnum
from typing import NamedTuple

Rank = tuple[float, ...]

_SLOT = re.compile(r"([+-]?[0-9]{1,15})(?:\.([0-9]{1,15}))?")


class Scheme(IntEnum):
    LOWEST_FIRST = 0
    LOWEST_FIRST_FLIPPED = 1
    HIGHEST_FIRST = 2
    HIGHEST_FIRST_FLIPPED = 3

    def rank(self, sign: int, tier: int, within: float) -> Rank:
        """A sort key for the value whose whole part is `tier`, such as -2.1 as (-1, 2, 1)."""
        if self == Scheme.LOWEST_FIRST:
            return (sign, sign * tier, sign * within)
        if sign > 0:
            descends = self != Scheme.LOWEST_FIRST_FLIPPED
        else:
            descends = self == Scheme.HIGHEST_FIRST_FLIPPED
        return (-sign, -tier if descends else tier, within)

    def rank_number(self, number: float) -> Rank:
        return self.rank(_sign(number), int(abs(number)), abs(number) % 1)

    def rank_slot(self, slot: "Slot") -> Rank:
        return self.rank(_sign(slot.number), abs(slot.number), slot.reply)


class Slot(NamedTuple):
    """Two whole numbers, because the tenth reply, 2.10, comes after 2.9."""

    number: int
    reply: int = 0

    def __str__(self) -> str:
        return f"{self.number}.{self.reply}" if self.reply else str(self.number)

    @classmethod
    def read(cls, text: str) -> "Slot | None":
        found = _SLOT.fullmatch(text)
        return cls(int(found[1]), int(found[2] or 0)) if found else None


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)

"""Dice, and where each of them comes from."""

from dataclasses import dataclass
from typing import NamedTuple

GENERAL_POOLS = ("Physical", "Social", "Mental")  # A stat block has these for its dots.
LARGEST_POOL = 30


class Part(NamedTuple):
    """Some of a pool's dice, and where they come from."""

    name: str
    dice: int


@dataclass(frozen=True)
class Pool:
    parts: tuple[Part, ...] = ()

    @property
    def size(self) -> int:
        return sum(part.dice for part in self.parts)

    @property
    def working(self) -> str:
        """Such as “Composure 3 + Awareness 2”."""
        terms = [f"{'+' if dice >= 0 else '-'} {name} {abs(dice)}" for name, dice in self.parts]
        return " ".join(" ".join(terms).removeprefix("+").split())

    def plus(self, name: str, dice: int) -> "Pool":
        return Pool((*self.parts, Part(name, dice))) if dice else self

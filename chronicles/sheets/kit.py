"""What a sheet has besides dots: saved rolls, modifiers, convictions and experience."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

MOST_SAVED = 100
MOST_MODIFIERS = 40
MOST_CONVICTIONS = 10
MOST_EXPERIENCE = 99_999
POOL_LENGTH = 200


@dataclass(frozen=True)
class Experience:
    earned: int = 0
    spent: int = 0

    @property
    def left(self) -> int:
        return self.earned - self.spent

    @property
    def in_words(self) -> str:
        return f"{self.earned} earned, {self.spent} spent"


@dataclass(frozen=True)
class Conviction:
    """A belief, and the mortal who stands for it. Either may be missing."""

    conviction: str = ""
    touchstone: str = ""
    about: str = ""  # The touchstone.


@dataclass(frozen=True)
class SavedRoll:
    """A power, a weapon or a favourite. One with no pool only pays its costs."""

    name: str
    pool: str = ""  # In “Wits / Resolve + Auspex” the better of the two is taken.
    difficulty: int | None = None
    options: Sequence[str] = ()
    costs: Mapping[str, int] = field(default_factory=dict)  # By the key of a book's Cost.
    level: int = 0  # Of a power.
    damage: str = ""  # Such as “2” or “Strength + 1”.
    damage_kind: str = ""  # The key of a book's Harm. Without one it does no damage.
    resisted_by: str = ""


@dataclass(frozen=True)
class Modifier:
    """A named number of dice, or armour, or both."""

    name: str
    dice: int = 0
    pools: Sequence[str] = ()  # Traits and groups of attributes. With none, it is for every action.
    armour: Mapping[str, int] = field(default_factory=dict)  # By kind of damage.
    is_on: bool = True

    def applies_to(self, traits: Sequence[str], group: str | None, *, is_action: bool) -> bool:
        is_general = is_action and (not self.pools or group in self.pools)
        return bool(self.is_on and self.dice) and (is_general or bool({*traits} & {*self.pools}))

    @property
    def in_words(self) -> str:
        dice = f"{self.dice:+} {', '.join(self.pools) or 'to every action'}" if self.dice else ""
        armour = ", ".join(f"{points} {kind}" for kind, points in self.armour.items() if points)
        return " · ".join(filter(None, [dice, armour and f"armour {armour}"]))

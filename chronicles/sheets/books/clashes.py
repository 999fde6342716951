"""What a book is told of a contest, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from chronicles.dice.results import Result
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.pools import Pool

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet


@dataclass(frozen=True)
class Side:
    sheet: "Sheet"
    move: SavedRoll
    successes: int
    damage: Pool = field(default_factory=Pool)  # The move's, in this sheet's dots.


@dataclass(frozen=True)
class Blow:
    """Damage that is offered. With no marks, nothing got through."""

    on_attacker: bool
    track: str
    marks: Mapping[str, int] | None  # None leaves the amount to the storyteller.
    working: str
    damage_roll: Result | None = None
    soak_roll: Result | None = None


@dataclass(frozen=True)
class Settled:
    margin: int  # The attacker's successes, less the defender's.
    attacker_wins: bool | None  # None for a tie.
    blows: Sequence[Blow] = ()


def compared(attack: Side, defence: Side) -> Settled:
    margin = attack.successes - defence.successes
    return Settled(margin, margin > 0 if margin else None)

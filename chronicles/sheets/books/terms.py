"""The values in which a book describes itself."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from chronicles.dice.chance import Die
from chronicles.dice.results import Face, Result

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet

Groups = Mapping[str, tuple[str, ...]]

MOST_DOTS = 10
LONGEST_TRACK = 30
SPENT = "spent"  # The one kind of mark on a track whose points are spent, not damaged.


def listed(names: str) -> tuple[str, ...]:
    return tuple(names.split(", "))


@dataclass(frozen=True)
class Vital:
    """A rating that moves in play, such as Hunger. One called “Max NAME” is its ceiling."""

    name: str
    highest: int
    usual: int
    on_card: bool = False
    of_the_blood: bool = False  # Mortals have none.
    is_rolled: bool = False
    in_drops: bool = False  # It is drawn as drops of blood.
    is_passing: bool = False  # It comes and goes in a night: nobody buys it or approves it.
    stained_by: str = ""  # The vital that is drawn on this one's empty dots.


@dataclass(frozen=True)
class Track:
    name: str
    kinds: tuple[str, ...]  # Of damage, the lightest first.
    traits: tuple[str, ...] = ()  # Their dots, and `plus`, are its length unless the sheet has one.
    plus: int = 0
    levels: tuple[tuple[str, int], ...] = ()  # Each box's name and dice penalty.
    impairs: tuple[str, ...] = ()  # The groups whose pools suffer while it is full.
    halved: str = ""  # The kind that may be halved as it is taken.
    stat_block_length: int = 0  # If it is not what two dots in each of `traits` give.
    is_rolled: bool = False  # Its empty boxes are a pool.


@dataclass(frozen=True, kw_only=True)
class Option:
    """Something that a player may tick for one roll."""

    key: str
    label: str
    words: tuple[str, ...]  # What is typed for it after a pool.
    of_the_blood: bool = False
    spends: str = ""  # The track on which it costs a point.
    check: str = ""  # The key of the check that it costs, which follows the roll.
    is_no_action: bool = False  # Wounds, and modifiers that name no trait, leave the roll alone.

    @property
    def has_a_cost(self) -> bool:
        return bool(self.spends or self.check)


@dataclass(frozen=True, kw_only=True)
class Cost:
    """What a saved roll may cost: so many checks, points of a vital, or points of a track."""

    key: str
    label: str
    check: str = ""
    vital: str = ""
    track: str = ""
    of_the_blood: bool = False


@dataclass(frozen=True)
class Harm:
    """What a weapon or a power does, before the book has looked at its victim."""

    key: str
    label: str
    is_physical: bool = True


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A pool that has been gathered, and the terms on which it is thrown."""

    traits: Sequence[str]
    dice: int
    difficulty: int | None = None
    options: Set[str] = frozenset()
    success_number: int | None = None  # The chronicle's, if the book has `success_numbers`.


class Checked(NamedTuple):
    result: Result
    traits: Mapping[str, int]  # Those that it changes, as they are afterwards.


@dataclass(frozen=True, kw_only=True)
class CheckRule:
    """A roll with rules of its own, which may change the sheet that makes it."""

    key: str  # What is typed for it.
    title: str
    button: str
    hint: str
    roll: Callable[["Sheet", int | None, Die], Checked]
    of_the_blood: bool = False
    difficulties: Sequence[int] = ()
    on_sheet: bool = False  # It is made so often that the sheet has its button.
    ends_a_session: Callable[["Sheet"], bool] | None = None  # Whether this sheet then owes it.


@dataclass(frozen=True, kw_only=True)
class Reroll:
    """Some dice of a roll are thrown again, once, for a point of a track."""

    spends: str
    terms: str  # For the dialog.
    allows: Callable[[Face], bool]
    suggested: Callable[[Sequence[Face]], list[int]]
    roll: Callable[[Sequence[Face], Set[int], int | None, Die], Result]


@dataclass(frozen=True, kw_only=True)
class Initiative:
    """One way to say who goes first: a total of traits, or steps that the storyteller picks."""

    key: str
    title: str
    description: str
    traits: tuple[str, ...] = ()
    die: int = 0  # The sides of the one die that is added.
    steps: tuple[str, ...] = ()  # The first goes first.
    npcs_stay: bool = False  # It gives NPCs no number, and orders no other book's sheets.

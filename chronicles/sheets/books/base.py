"""What the table asks of a book, and the answers of one that says nothing else."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from chronicles.dice.chance import BadRoll, Die
from chronicles.dice.results import Result
from chronicles.sheets.books.clashes import Settled, Side, compared
from chronicles.sheets.books.deeds import Deed, Effect, Outcome
from chronicles.sheets.books.purchases import Purchase
from chronicles.sheets.books.terms import (
    LONGEST_TRACK,
    MOST_DOTS,
    Attempt,
    CheckRule,
    Cost,
    Groups,
    Harm,
    Initiative,
    Option,
    Reroll,
    Track,
    Vital,
)
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.pools import GENERAL_POOLS, Part, Pool

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet


class Dice(Enum):
    """`Book(dice=Dice.V5, …)` makes a book with traits of its own and V5's rules."""

    V5 = auto()
    V20 = auto()
    V6 = auto()


_LENDERS: dict[Dice, type["Book"]] = {}


@dataclass(frozen=True, kw_only=True, eq=False)
class Book:
    """An instance holds a book's traits, and its subclass holds the rules."""

    key: str
    title: str
    dice: Dice | None = None
    attributes: Groups
    skills: Groups
    skills_title: str = "Skills"
    disciplines: tuple[str, ...] = ()
    virtues: tuple[str, ...] = ()
    vitals: tuple[Vital, ...] = ()
    tracks: tuple[Track, ...] = ()  # The first is the one that wounds mark.
    most_dots: int = 5
    details: tuple[str, ...] = ("Clan", "Generation", "Concept", "Sire")
    usual_rolls: tuple[str, ...] = ()  # What a storyteller often asks for.
    fighting_pools: tuple[str, ...] = ()  # What a fecht offers in place of typing.
    # Which general pool each skill falls under, where `skills` is not grouped in that way.
    skill_pools: Groups = field(default_factory=dict)
    chronicles: tuple[str, ...] = ()  # The kinds that take it. A Custom chronicle takes any.
    spellings: tuple[str, ...] = ()  # Other names for it in people's files.
    position: int = 100  # In lists of books.

    disciplines_title: ClassVar[str] = "Disciplines"
    vitals_title: ClassVar[str] = "Blood and soul"
    options: ClassVar[tuple[Option, ...]] = ()
    checks: ClassVar[tuple[CheckRule, ...]] = ()
    uses_of_blood: ClassVar[tuple[Deed, ...]] = ()  # The deeds that a vampire's player presses.
    consequences: ClassVar[tuple[Deed, ...]] = ()  # Those that are offered.
    rituals: ClassVar[tuple[str, ...]] = ()  # The Disciplines whose rituals are bought one by one.
    costs: ClassVar[tuple[Cost, ...]] = ()
    harms: ClassVar[tuple[Harm, ...]] = ()
    armour_kinds: ClassVar[tuple[str, ...]] = ()  # The kinds of damage that armour is rated for.
    attacks: ClassVar[tuple[SavedRoll, ...]] = ()  # Those that need no weapon or power.
    splits_pools: ClassVar[bool] = False  # Several actions in a turn share one pool.
    a_miss_is_final: ClassVar[bool] = False  # No reroll saves it, and no defence strikes back.
    further_opponent: ClassVar[int] = 0  # The dice that each one costs a defender in a round.
    reroll: ClassVar[Reroll | None] = None
    difficulties: ClassVar[Sequence[int]] = range(1, 11)
    usual_difficulty: ClassVar[int | None] = None
    success_numbers: ClassVar[tuple[int, ...]] = ()  # For a chronicle to choose from.
    initiatives: ClassVar[tuple[Initiative, ...]] = ()  # The first is the book's own.
    fecht_preset: ClassVar[str] = "plain"

    def __init_subclass__(cls, lends: Dice | None = None) -> None:
        if lends:
            _LENDERS[lends] = cls

    def __post_init__(self) -> None:
        if type(self) is Book and self.dice:
            object.__setattr__(self, "__class__", _LENDERS[self.dice])

    def __str__(self) -> str:
        return self.title

    # Traits

    @cached_property
    def attribute_names(self) -> tuple[str, ...]:
        return tuple(name for group in self.attributes.values() for name in group)

    @cached_property
    def skill_names(self) -> tuple[str, ...]:
        return tuple(name for group in self.skills.values() for name in group)

    @cached_property
    def blank(self) -> Mapping[str, int]:
        """Every trait of the book, as a new sheet has it."""
        return {
            **dict.fromkeys(self.attribute_names, 1),
            **dict.fromkeys(self.skill_names + self.disciplines, 0),
            **dict.fromkeys(self.virtues, 1),
            **{vital.name: vital.usual for vital in self.vitals},
        }

    @cached_property
    def stat_block_lengths(self) -> Mapping[str, int]:
        """An ordinary person's, since a stat block has no dots to derive its tracks from."""
        return {
            track.name: track.stat_block_length or track.plus + 2 * len(track.traits)
            for track in self.tracks
        }

    def track(self, name: str) -> Track | None:
        return next((track for track in self.tracks if track.name == name), None)

    def highest(self, trait: str) -> int:
        if vital := next((vital for vital in self.vitals if vital.name == trait), None):
            return vital.highest
        if self.track(trait):
            return LONGEST_TRACK
        return self.most_dots if trait in self.blank else MOST_DOTS

    def general_pool(self, group: str) -> str | None:
        """Groups of attributes with other names stand for the general pools in their order."""
        if group in GENERAL_POOLS:
            return group
        return dict(zip(self.attributes, GENERAL_POOLS, strict=False)).get(group)

    def derived(self, sheet: "Sheet") -> Mapping[str, int]:
        """Ratings that follow from the sheet's details, unless it has its own."""
        return {}

    def stand_ins(self, sheet: "Sheet") -> Mapping[str, str]:
        """The book's traits that this sheet lacks, each with the added trait in its place."""
        return {}

    # States

    def state(self, sheet: "Sheet", track: str) -> str:
        """The word for how a track stands, if there is one."""
        boxes = sheet.tracks[track]
        if boxes.is_impaired:
            return "Impaired"
        return boxes.level[0] if boxes.level else ""

    def incapacity(self, sheet: "Sheet") -> str:
        """The state that keeps them from acting, if they are in one."""
        return ""

    def is_inward(self, sheet: "Sheet", traits: Sequence[str]) -> bool:
        """Whether these are rolled without wounds and the like."""
        return False

    # Rolls

    def options_for(self, sheet: "Sheet") -> list[Option]:
        return [each for each in self.options if not (each.of_the_blood and sheet.is_mortal)]

    def checks_for(self, sheet: "Sheet") -> list[CheckRule]:
        return [each for each in self.checks if not (each.of_the_blood and sheet.is_mortal)]

    def check(self, key: str) -> CheckRule | None:
        return next((each for each in self.checks if each.key == key), None)

    def gather(self, sheet: "Sheet", traits: Sequence[str], pool: Pool, options: Set[str]) -> Pool:
        """The pool with the dice that its options add."""
        return pool

    def modifiers(self, sheet: "Sheet", traits: Sequence[str], options: Set[str]) -> list[Part]:
        """The dice that a pool gains or loses unasked. Each can be left out of one roll."""
        is_action = not any(each.is_no_action for each in self.options if each.key in options)
        group, penalty = sheet.group_of(traits), sheet.penalty(traits) if is_action else None
        own = [m for m in sheet.modifiers if m.applies_to(traits, group, is_action=is_action)]
        return [*(Part(each.name, each.dice) for each in own), *([penalty] if penalty else [])]

    def check_pool(self, sheet: "Sheet", pool: Pool) -> None:
        """Raises CannotAct if it cannot be rolled."""

    def check_to_pay(self, sheet: "Sheet", cost: Cost, level: int) -> str:
        """The key of the check that pays this cost, for a power of that level."""
        return cost.check

    def throw(self, sheet: "Sheet", attempt: Attempt, die: Die) -> Result:
        """Roll and judge. The result's working holds only remarks, such as the difficulty."""
        raise BadRoll(f"{self} has no dice of its own. Write them out, as in 3d6.")

    # Deeds

    def uses_for(self, sheet: "Sheet") -> Sequence[Deed]:
        return () if sheet.is_mortal else self.uses_of_blood

    def consequence(self, key: str) -> Deed | None:
        return next((each for each in (*self.consequences, Purchase()) if each.key == key), None)

    def after_roll(self, sheet: "Sheet", outcome: Outcome, die: Die) -> Effect:
        """What it offers. `sheet` is as it was before the roll."""
        return Effect()

    def after_change(self, before: "Sheet", after: "Sheet") -> Effect:
        return Effect()

    def at_session_start(self, sheet: "Sheet") -> Effect:
        return Effect()

    def hunting_pool(self, sheet: "Sheet") -> str:
        """Empty for one who does not hunt by this book."""
        return ""

    # Experience

    def price(self, sheet: "Sheet", trait: str, dots: int) -> int | None:
        """Of the one dot that brings it to `dots`. None leaves it to the storyteller."""
        return None

    def price_of_name(self, sheet: "Sheet", trait: str, level: int) -> int | None:
        """Of a specialty or, under a Discipline, of a ritual of that level."""
        return None

    # Contests

    def harm(self, move: SavedRoll) -> Harm | None:
        return next((each for each in self.harms if each.key == move.damage_kind), None)

    def defences(self, sheet: "Sheet", traits: Sequence[str], harm: Harm | None) -> list[SavedRoll]:
        """Against a pool of these traits. Of several, the one with most dice is suggested."""
        return []

    def settle(self, attack: Side, defence: Side, die: Die) -> Settled:
        """Both sides are of this book."""
        return compared(attack, defence)

    def fate(self, sheet: "Sheet", kind: str, beyond: int) -> str:
        """What becomes of them, as in “dies”, now that they have taken damage of this kind."""
        return ""

    # Initiative

    def own_initiative(self, sheet: "Sheet") -> Initiative:
        """For the turn order and for a fecht. Raises BadRoll if the sheet has no number."""
        if not self.initiatives:
            raise BadRoll(f"{self} has no initiative")
        if self.initiatives[0].npcs_stay and sheet.is_npc:
            raise BadRoll(f"a {self} NPC goes where you put them")
        return self.initiatives[0]

    def ties(self, sheet: "Sheet") -> tuple[int, ...]:
        """Among equal totals of dots, the higher of these goes first."""
        return ()


def remarks(attempt: Attempt, *more: str) -> str:
    difficulty = "" if attempt.difficulty is None else f"difficulty {attempt.difficulty}"
    return " · ".join(filter(None, [difficulty, *more]))

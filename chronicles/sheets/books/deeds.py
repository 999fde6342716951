"""What a book does to a character. A person presses a deed, or takes it when it is offered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from chronicles.dice.chance import Die
from chronicles.dice.results import Result

if TYPE_CHECKING:
    from chronicles.sheets.damage import Boxes
    from chronicles.sheets.rules import Sheet

# Keys and numbers, as JSON. An effect also gets “choice”, and “by_storyteller”.
Terms = Mapping[str, Any]

WAKE = "wake"  # The key of the deed that New night does.
HUNT = "Hunt"  # The name of the saved roll that finds blood.


@dataclass(frozen=True)
class Proposal:
    """A deed to offer. It takes the place of a waiting one with the same key and subject."""

    key: str
    terms: Terms = field(default_factory=dict)
    subject: str = ""


@dataclass(frozen=True)
class Borne:
    """A condition that a rule gives."""

    key: str
    name: str
    dice: int = 0
    pools: Sequence[str] = ()
    ignores_wounds: bool = False
    ends_with_scene: bool = False
    adds_up: bool = False  # Given again, its dice are added to those that it has.
    is_obvious: bool = False  # Players see it on an NPC.


class Thrown(NamedTuple):
    title: str
    result: Result
    is_cost: bool = False


@dataclass(frozen=True, kw_only=True)
class Effect:
    sheet: "Sheet | None" = None  # As it is afterwards.
    told: str = ""
    rolls: Sequence[Thrown] = ()
    ends: Sequence[str] = ()  # The keys of conditions.
    gains: Sequence[Borne] = ()
    lapses: Sequence[str] = ()  # The keys of offers that no longer hold.
    proposals: Sequence[Proposal] = ()


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """A roll that has been made, for its book to draw the consequences."""

    result: Result
    check: str = ""
    difficulty: int | None = None
    saved: str = ""  # The name of the saved roll that it is, or that it pays for.
    is_reroll: bool = False
    is_won: bool | None = None  # Where a contest decided that, and not a difficulty.


class Choice(NamedTuple):
    key: str
    label: str
    hint: str = ""


class Deed:
    key: ClassVar[str]
    title: ClassVar[str]  # Why the sheet changed, in its history.
    button: ClassVar[str] = "Apply"
    number: ClassVar[str] = ""  # The term that a person may change before applying it.
    adds_up: ClassVar[bool] = False  # Offered again, its number is added to the waiting one's.
    together: ClassVar[str] = (
        ""  # With this, several offers of it are one card, before their names.
    )
    on_sheet: ClassVar[bool] = False  # It is pressed so often that the sheet has its button.
    ends_last_roll: ClassVar[bool] = False  # After it, the roll before can no longer be rerolled.
    is_request: ClassVar[bool] = False  # It waits for a storyteller, between sessions too.

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        """What its offer says."""
        return f"{self.title} for {sheet.name}."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        """Its cost or its working."""
        return ""

    def choices(self, sheet: "Sheet", terms: Terms) -> Sequence[Choice]:
        """If there are several ways to do it."""
        return ()

    def obstacle(self, sheet: "Sheet") -> str:
        """Why there is nothing for it to do, if that is so."""
        return ""

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        """Raises BadRoll if it cannot be done."""
        raise NotImplementedError


def rated(sheet: "Sheet", trait: str, dots: int) -> "Sheet":
    return replace(sheet, traits={**sheet.traits, trait: dots})


def marked(sheet: "Sheet", boxes: "Boxes") -> "Sheet":
    return replace(sheet, damage={**sheet.damage, boxes.track.name: boxes.counts})


class Frenzy(Deed):
    key, title = "frenzy", "Frenzy"

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        return f"The Beast takes {sheet.name}."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return f"{self._name(terms)}: wounds cost no dice until it is ended"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        name = self._name(terms)
        frenzy = Borne(self.key, name, ignores_wounds=True, is_obvious=True)
        return Effect(told=f"{sheet.name} falls into a {name.lower()}.", gains=[frenzy])

    def _name(self, terms: Terms) -> str:
        return "Fear frenzy" if terms.get("of_fear") else "Frenzy"


class Torpor(Deed):
    key, title = "torpor", "Torpor"

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        return f"{sheet.name} has no blood left to give, and falls into torpor."

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        torpor = Borne(self.key, self.title, is_obvious=True)
        return Effect(told=f"{sheet.name} falls into torpor.", gains=[torpor])

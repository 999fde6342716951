"""The books, as data. Every view of a sheet is drawn from these."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

Groups = Mapping[str, tuple[str, ...]]

MOST_DOTS = 10
LONGEST_TRACK = 30


class Dice(Enum):
    V5 = auto()
    V20 = auto()
    V6 = auto()


@dataclass(frozen=True)
class Vital:
    """A rating that moves in play, such as Hunger."""

    name: str
    highest: int
    usual: int
    on_card: bool = False
    of_the_blood: bool = False  # Mortals have none.


@dataclass(frozen=True)
class Track:
    name: str
    kinds: tuple[str, ...]  # Of damage, the lightest first.
    traits: tuple[str, ...] = ()  # Their dots, and `plus`, are its length unless the sheet has one.
    plus: int = 0
    levels: tuple[tuple[str, int], ...] = ()  # Each box's name and dice penalty.
    impairs: tuple[str, ...] = ()  # The groups whose pools suffer while it is full.


@dataclass(frozen=True, kw_only=True)
class Book:
    key: str
    title: str
    dice: Dice
    attributes: Groups
    skills: Groups
    skills_title: str = "Skills"
    disciplines: tuple[str, ...] = ()
    virtues: tuple[str, ...] = ()
    vitals: tuple[Vital, ...] = ()
    tracks: tuple[Track, ...] = ()
    most_dots: int = 5
    details: tuple[str, ...] = ("Clan", "Generation", "Concept", "Sire")
    usual_rolls: tuple[str, ...] = ()  # What a storyteller often asks for.

    def __str__(self) -> str:
        return self.title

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

    def track(self, name: str) -> Track | None:
        return next((track for track in self.tracks if track.name == name), None)

    def highest(self, trait: str) -> int:
        if vital := next((vital for vital in self.vitals if vital.name == trait), None):
            return vital.highest
        if self.track(trait):
            return LONGEST_TRACK
        return self.most_dots if trait in self.blank else MOST_DOTS


def _names(listed: str) -> tuple[str, ...]:
    return tuple(listed.split(", "))


V5 = Book(
    key="v5",
    title="V5",
    dice=Dice.V5,
    attributes={
        "Physical": _names("Strength, Dexterity, Stamina"),
        "Social": _names("Charisma, Manipulation, Composure"),
        "Mental": _names("Intelligence, Wits, Resolve"),
    },
    skills={
        "Physical": _names(
            "Athletics, Brawl, Craft, Drive, Firearms, Larceny, Melee, Stealth, Survival"
        ),
        "Social": _names(
            "Animal Ken, Etiquette, Insight, Intimidation, Leadership, Performance, Persuasion, "
            "Streetwise, Subterfuge"
        ),
        "Mental": _names(
            "Academics, Awareness, Finance, Investigation, Medicine, Occult, Politics, Science, "
            "Technology"
        ),
    },
    disciplines=_names(
        "Animalism, Auspex, Blood Sorcery, Celerity, Dominate, Fortitude, Obfuscate, Oblivion, "
        "Potence, Presence, Protean, Thin-Blood Alchemy"
    ),
    vitals=(
        Vital("Hunger", 5, 1, on_card=True, of_the_blood=True),
        Vital("Blood Potency", 10, 1, of_the_blood=True),
        Vital("Humanity", 10, 7),
        Vital("Stains", 10, 0),
    ),
    tracks=(
        Track("Health", ("superficial", "aggravated"), ("Stamina",), 3, impairs=("Physical",)),
        Track(
            "Willpower",
            ("superficial", "aggravated"),
            ("Composure", "Resolve"),
            impairs=("Social", "Mental"),
        ),
    ),
    details=_names("Clan, Generation, Concept, Sire, Predator, Ambition, Desire"),
    usual_rolls=_names("Wits + Awareness, Dexterity + Stealth, Rouse, Frenzy, Remorse"),
)

INCAPACITATED = "Incapacitated"
SPENT = "spent"
_LEVELS = (
    *(("Bruised", 0), ("Hurt", -1), ("Injured", -1), ("Wounded", -2), ("Mauled", -2)),
    *(("Crippled", -5), (INCAPACITATED, -5)),
)
_TALENTS = "Alertness, Athletics, Awareness, Brawl, Empathy, Expression, Intimidation, Leadership"

V20 = Book(
    key="v20",
    title="V20",
    dice=Dice.V20,
    attributes={
        "Physical": _names("Strength, Dexterity, Stamina"),
        "Social": _names("Charisma, Manipulation, Appearance"),
        "Mental": _names("Perception, Intelligence, Wits"),
    },
    skills_title="Abilities",
    skills={
        "Talents": _names(f"{_TALENTS}, Streetwise, Subterfuge"),
        "Skills": _names(
            "Animal Ken, Crafts, Drive, Etiquette, Firearms, Larceny, Melee, Performance, "
            "Stealth, Survival"
        ),
        "Knowledges": _names(
            "Academics, Computer, Finance, Investigation, Law, Medicine, Occult, Politics, "
            "Science, Technology"
        ),
    },
    disciplines=_names(
        "Animalism, Auspex, Celerity, Chimerstry, Dementation, Dominate, Fortitude, Necromancy, "
        "Obfuscate, Obtenebration, Potence, Presence, Protean, Quietus, Serpentis, Thaumaturgy, "
        "Vicissitude"
    ),
    virtues=_names("Conscience, Self-Control, Courage"),
    vitals=(
        Vital("Blood Pool", 100, 10, on_card=True, of_the_blood=True),
        Vital("Max Blood Pool", 100, 10, of_the_blood=True),
        Vital("Humanity", 10, 7),
        Vital("Willpower", 10, 5),
    ),
    tracks=(
        Track("Health", ("bashing", "lethal", "aggravated"), plus=len(_LEVELS), levels=_LEVELS),
        Track("Willpower", (SPENT,)),
    ),
    most_dots=MOST_DOTS,
    details=_names("Clan, Generation, Concept, Sire, Nature, Demeanor, Path"),
    usual_rolls=_names("Perception + Alertness, Dexterity + Stealth, Self-Control, Courage"),
)

DARK_AGES = replace(
    V20,
    key="dark-ages",
    title="Dark Ages",
    skills={
        "Talents": _names(f"{_TALENTS}, Legerdemain, Subterfuge"),
        "Skills": _names(
            "Animal Ken, Archery, Commerce, Crafts, Etiquette, Melee, Performance, Ride, Stealth, "
            "Survival"
        ),
        "Knowledges": _names(
            "Academics, Enigmas, Hearth Wisdom, Investigation, Law, Medicine, Occult, Politics, "
            "Seneschal, Theology"
        ),
    },
)

V6 = Book(
    key="v6",
    title="V6",
    dice=Dice.V6,
    attributes=V5.attributes,
    skills={
        "": _names(
            "Athletics, Awareness, Craft, Expression, Fighting, Investigation, Knowledge, "
            "Medicine, Persuasion, Sabotage, Shooting, Subterfuge, Survival"
        )
    },
    tracks=(Track("Health", ("damage",), plus=5), Track("Willpower", ("damage",), plus=5)),
    most_dots=MOST_DOTS,
)

BOOKS = {book.key: book for book in (V5, V20, DARK_AGES, V6)}

_TAKEN = {"v5": [V5], "v20": [V20, DARK_AGES], "dark-ages": [DARK_AGES, V20]}


def books_for(chronicle_kind: str) -> list[Book]:
    """The books that a chronicle takes, its own first."""
    return _TAKEN.get(chronicle_kind, list(BOOKS.values()))

"""A sheet, and the pools that it gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

from chronicles.sheets import names
from chronicles.sheets.books import Book, Dice
from chronicles.sheets.damage import IMPAIRMENT, Boxes
from chronicles.sheets.names import MissingTrait

GENERAL_POOLS = ("Physical", "Social", "Mental")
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


@dataclass(frozen=True, kw_only=True)
class Sheet:
    name: str
    book: Book
    is_npc: bool = False
    is_mortal: bool = False
    details: Mapping[str, str] = field(default_factory=dict)
    # What differs from the book's blank sheet. A track's name here overrides its length.
    traits: Mapping[str, int] = field(default_factory=dict)
    specialties: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # An added trait is a Discipline if it has an entry here, even an empty one.
    powers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # A stat block's whole pools: the general ones, and named exceptions.
    pools: Mapping[str, int] = field(default_factory=dict)
    damage: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    notes: str = ""
    private_notes: str = ""

    @property
    def is_stat_block(self) -> bool:
        return bool(self.pools)

    @cached_property
    def ratings(self) -> Mapping[str, int]:
        """Every trait that has dots. A stat block has pools for its attributes and skills."""
        book = self.book
        pooled = book.attribute_names + book.skill_names if self.is_stat_block else ()
        bloodless = {v.name: 0 for v in book.vitals if v.of_the_blood and self.is_mortal}
        blank = {name: dots for name, dots in book.blank.items() if name not in pooled}
        return {**blank, **self.traits, **bloodless}

    @cached_property
    def trait_names(self) -> list[str]:
        tracks = [track.name for track in self.book.tracks]
        return list(dict.fromkeys([*self.book.blank, *self.traits, *self.pools, *tracks]))

    @cached_property
    def tracks(self) -> Mapping[str, Boxes]:
        dots = {**self.book.blank, **self.traits}
        return {
            track.name: Boxes.marked(
                track,
                dots.get(track.name, sum(dots[name] for name in track.traits) + track.plus),
                self.damage.get(track.name, {}),
            )
            for track in self.book.tracks
        }

    def dots(self, trait: str) -> int | None:
        """None if the sheet has no such dots."""
        return self.ratings.get(trait)

    def find(self, typed: str) -> str:
        """The trait that was meant, whatever its case, spacing or abbreviation."""
        if not names.candidates(typed, self.trait_names):
            elsewhere = names.candidates(typed, names.ANY_BOOKS)
            if len(elsewhere) == 1:
                raise self._missing(elsewhere[0])
        return names.find(typed, self.trait_names)

    def pool(self, traits: Sequence[str]) -> Pool:
        """The dice of these traits, before any penalty. Raises MissingTrait."""
        if lacking := [trait for trait in traits if trait not in self.trait_names]:
            raise self._missing(lacking[0])
        if self.is_stat_block and traits and (whole := self._whole_pool(traits)):
            return Pool((whole,))
        return Pool(tuple(Part(trait, self._dice(trait)) for trait in traits))

    def group_of(self, traits: Sequence[str]) -> str | None:
        """Physical, Social or Mental: the first attribute's, or else the first skill's."""
        for groups in (
            {name: (name,) for name in GENERAL_POOLS},
            self.book.attributes,
            self.book.skills,
        ):
            for trait in traits:
                for group in GENERAL_POOLS:
                    if trait in groups.get(group, ()):
                        return group
        return None

    @property
    def wound(self) -> Part | None:
        """V20's worst marked health level and its penalty, which is 0 or less."""
        levels = [boxes.level for boxes in self.tracks.values() if boxes.level]
        return Part(*levels[0]) if levels else None

    def penalty(self, traits: Sequence[str]) -> Part | None:
        """What impairment or wounds take from a pool of these traits."""
        if self.is_inward(traits):
            return None
        group = self.group_of(traits)
        if any(b.is_impaired and group in b.track.impairs for b in self.tracks.values()):
            return Part("Impaired", IMPAIRMENT)
        return self.wound

    def is_inward(self, traits: Sequence[str]) -> bool:
        """Willpower, Humanity and the Virtues are rolled without wounds or Hunger."""
        return bool(traits) and set(traits) <= {"Willpower", "Humanity", *self.book.virtues}

    def state(self, track: str) -> str:
        """The word for how a track stands, if there is one."""
        boxes = self.tracks[track]
        if boxes.is_destroyed and track == "Health":
            return "Dead" if self.is_mortal else "Torpor"
        if boxes.is_impaired:
            return "Impaired"
        return boxes.level[0] if boxes.level else ""

    def highest(self, trait: str) -> int:
        return self.ratings.get(f"Max {trait}", self.book.highest(trait))

    def _dice(self, trait: str) -> int:
        if trait in self.tracks and self.book.dice != Dice.V20:
            return self.tracks[trait].empty
        if trait not in self.ratings:
            raise MissingTrait(f"this sheet has no pool for {trait}")
        return self.ratings[trait]

    def _whole_pool(self, traits: Sequence[str]) -> Part | None:
        named = [name for name in traits if name in self.pools and name not in GENERAL_POOLS]
        name = max(named, key=self.pools.__getitem__) if named else self.group_of(traits)
        return Part(f"{name} pool", self.pools[name]) if name and name in self.pools else None

    def _missing(self, trait: str) -> MissingTrait:
        return MissingTrait(f"this {self.book} sheet has no {trait}")


SHEET_FIELDS = tuple(each.name for each in fields(Sheet))


def copy_name(name: str, taken: Iterable[str], longest: int) -> str:
    """Thug 2 for Thug, then Thug 3 for either of them."""
    stem, _, last = name.rpartition(" ")
    stem = (stem if stem and last.isdecimal() else name)[: longest - 5].rstrip()
    used = {other.casefold() for other in taken}
    copies = (f"{stem} {number}" for number in range(2, len(used) + 3))
    return next(copy for copy in copies if copy.casefold() not in used)

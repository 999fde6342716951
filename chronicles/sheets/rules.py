"""A sheet, and the pools that it gives."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

from chronicles.sheets import names
from chronicles.sheets.books import Book
from chronicles.sheets.damage import IMPAIRMENT, Boxes
from chronicles.sheets.kit import Conviction, Experience, Modifier, SavedRoll
from chronicles.sheets.names import MissingTrait
from chronicles.sheets.pools import GENERAL_POOLS, LARGEST_POOL, Part, Pool

__all__ = ["GENERAL_POOLS", "LARGEST_POOL", "SHEET_FIELDS", "Part", "Pool", "Sheet", "copy_name"]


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
    # By track, how many more boxes than one each named level has.
    extra_levels: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    advantages: Mapping[str, str] = field(default_factory=dict)  # Which traits are a merit or flaw.
    saved_rolls: Sequence[SavedRoll] = ()
    modifiers: Sequence[Modifier] = ()
    convictions: Sequence[Conviction] = ()
    experience: Experience = field(default_factory=Experience)
    notes: str = ""
    private_notes: str = ""
    ignores_wounds: bool = False  # A condition gives this, so it is not stored.

    @property
    def is_stat_block(self) -> bool:
        return bool(self.pools)

    @cached_property
    def ratings(self) -> Mapping[str, int]:
        """Every trait that has dots. A stat block has pools for its attributes and skills."""
        book = self.book
        pooled = book.attribute_names + book.skill_names if self.is_stat_block else ()
        bloodless = {v.name: 0 for v in book.vitals if v.of_the_blood and self.is_mortal}
        lacking = {*pooled, *book.stand_ins(self)}
        blank = {name: dots for name, dots in book.blank.items() if name not in lacking}
        ratings = {**blank, **book.derived(self), **self.traits, **bloodless}
        for vital in book.vitals:
            if (ceiling := ratings.get(f"Max {vital.name}")) is not None:
                ratings[vital.name] = min(ratings[vital.name], ceiling)
        return ratings

    @cached_property
    def trait_names(self) -> list[str]:
        book = self.book
        replaced = book.stand_ins(self)
        own = [name for name in book.blank if name not in replaced]
        tracks = [track.name for track in book.tracks]
        return list(dict.fromkeys([*own, *self.traits, *self.pools, *tracks]))

    @cached_property
    def tracks(self) -> Mapping[str, Boxes]:
        dots = {**self.book.blank, **self.traits}
        tracks = {}
        for track in self.book.tracks:
            extra = self.extra_levels.get(track.name, {})
            usual = sum(dots[name] for name in track.traits) + track.plus + sum(extra.values())
            marks = self.damage.get(track.name, {})
            tracks[track.name] = Boxes.marked(track, dots.get(track.name, usual), marks, extra)
        return tracks

    def dots(self, trait: str) -> int | None:
        """None if the sheet has no such dots."""
        return self.ratings.get(trait)

    def find(self, typed: str) -> str:
        """The trait that was meant, whatever its case, spacing or abbreviation."""
        if not names.candidates(typed, self.trait_names):
            elsewhere = names.candidates(typed, names.of_any_book())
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
        """Such as Physical: the first attribute's group, or else the first skill's."""
        book, general = self.book, {name: (name,) for name in GENERAL_POOLS}
        for groups in (general, book.attributes, book.skill_pools or book.skills):
            for trait in traits:
                for group, members in groups.items():
                    if trait in members and book.general_pool(group):
                        return group
        return None

    @property
    def wound(self) -> Part | None:
        """The worst marked level of a track that has levels, and its penalty of 0 or less."""
        levels = [boxes.level for boxes in self.tracks.values() if boxes.level]
        return Part(*levels[0]) if levels else None

    def penalty(self, traits: Sequence[str]) -> Part | None:
        """What impairment or wounds take from a pool of these traits."""
        if self.is_inward(traits):
            return None
        group = self.group_of(traits)
        is_numb = self.ignores_wounds and not self.book.incapacity(self)
        felt = list(self.tracks.values())[1 if is_numb else 0 :]
        if any(boxes.is_impaired and group in boxes.track.impairs for boxes in felt):
            return Part("Impaired", IMPAIRMENT)
        return None if is_numb else self.wound

    def is_discipline(self, trait: str) -> bool:
        return trait in self.book.disciplines or trait in self.powers

    def is_inward(self, traits: Sequence[str]) -> bool:
        return self.book.is_inward(self, traits)

    def state(self, track: str) -> str:
        return self.book.state(self, track)

    def estimate(self, trait: str) -> int:
        """Its dots. A stat block's attribute counts as half of its general pool, rounded up."""
        if trait in self.ratings:
            return self.ratings[trait]
        return (
            self.pools.get(self.book.general_pool(self.group_of([trait]) or "") or "", 0) + 1
        ) // 2

    def saved_roll(self, name: str) -> SavedRoll | None:
        wanted = name.casefold()
        return next((each for each in self.saved_rolls if each.name.casefold() == wanted), None)

    def armour(self, kind: str) -> list[Part]:
        worn = [each for each in self.modifiers if each.is_on and each.armour.get(kind)]
        return [Part(each.name, each.armour[kind]) for each in worn]

    def pools_named(self, typed: str) -> list[str]:
        """The traits and groups in “physical, stealth”, for a modifier. Raises UnknownTrait."""
        words = [word.strip() for word in re.split(r"[,+]", typed) if word.strip()]
        groups = [*self.book.attributes]
        return list(dict.fromkeys(names.same(word, groups) or self.find(word) for word in words))

    def highest(self, trait: str) -> int:
        return self.ratings.get(f"Max {trait}", self.book.highest(trait))

    def _dice(self, trait: str) -> int:
        if trait in self.tracks and trait not in self.book.blank:
            return self.tracks[trait].empty
        if trait not in self.ratings:
            raise MissingTrait(f"this sheet has no pool for {trait}")
        return self.ratings[trait]

    def _whole_pool(self, traits: Sequence[str]) -> Part | None:
        named = [name for name in traits if name in self.pools and name not in GENERAL_POOLS]
        general = self.book.general_pool(self.group_of(traits) or "")
        name = max(named, key=self.pools.__getitem__) if named else general
        return Part(f"{name} pool", self.pools[name]) if name and name in self.pools else None

    def _missing(self, trait: str) -> MissingTrait:
        return MissingTrait(f"this {self.book} sheet has no {trait}")


SHEET_FIELDS = tuple(each.name for each in fields(Sheet) if each.name != "ignores_wounds")


def copy_name(name: str, taken: Iterable[str], longest: int) -> str:
    """Thug 2 for Thug, then Thug 3 for either of them."""
    stem, _, last = name.rpartition(" ")
    stem = (stem if stem and last.isdecimal() else name)[: longest - 5].rstrip()
    used = {other.casefold() for other in taken}
    copies = (f"{stem} {number}" for number in range(2, len(used) + 3))
    return next(copy for copy in copies if copy.casefold() not in used)

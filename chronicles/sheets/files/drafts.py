"""Gathers what a reader finds into a sheet, and keeps note of what it leaves out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from chronicles.sheets import schema
from chronicles.sheets.books import Book
from chronicles.sheets.kit import MOST_CONVICTIONS, MOST_MODIFIERS, MOST_SAVED, POOL_LENGTH
from chronicles.sheets.names import key
from chronicles.sheets.rules import GENERAL_POOLS, Sheet

# Other tools' names for the books' traits. One applies only where the book has its meaning.
_SPELLINGS = {
    "sorcery": "Blood Sorcery",
    "alchemy": "Thin-Blood Alchemy",
    "thinbloodedalchemy": "Thin-Blood Alchemy",
    "craft": "Crafts",
    "crafts": "Craft",
    "computers": "Computer",
    "potency": "Blood Potency",
    "bp": "Blood Potency",
    "blood": "Blood Pool",
    "wp": "Willpower",
}


@dataclass(frozen=True)
class Reading:
    sheet: Sheet
    source: str
    left_out: list[str]
    assumed: list[str]  # What the file does not say, and a sheet needs.
    # Such as “book” and “traits/Hunger”: what the sheet has only because it was assumed.
    unstated: frozenset[str] = frozenset()
    lengths: Mapping[str, int] = field(default_factory=dict)  # Of the tracks whose length it gives.
    portrait: str = ""  # As the file has it: a data URL.


def titled(name: str) -> str:
    """Side Hustler for sideHustler or side_hustler. A name with capitals of its own stays."""
    if not name[:1].islower():
        return name
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).split()
    small = {"of", "the", "and"}
    return " ".join(
        word.lower() if place and word.lower() in small else word.capitalize()
        for place, word in enumerate(words)
    )


def traits_by_key(book: Book) -> dict[str, str]:
    own = [*book.blank, *(track.name for track in book.tracks)]
    spelled = {spelling: name for spelling, name in _SPELLINGS.items() if name in own}
    short = {key(name)[:3]: name for name in book.attribute_names}
    return short | spelled | {key(name): name for name in own}


@dataclass
class Draft:
    name: str
    book: Book
    is_npc: bool = False
    is_mortal: bool = False
    details: dict[str, str] = field(default_factory=dict)
    traits: dict[str, int] = field(default_factory=dict)
    specialties: dict[str, list[str]] = field(default_factory=dict)
    powers: dict[str, list[str]] = field(default_factory=dict)
    pools: dict[str, int] = field(default_factory=dict)
    damage: dict[str, dict[str, int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    private_notes: str = ""
    left_out: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    extra_levels: dict[str, dict[str, int]] = field(default_factory=dict)
    advantages: dict[str, str] = field(default_factory=dict)
    saved_rolls: list[dict[str, Any]] = field(default_factory=list)
    modifiers: list[dict[str, Any]] = field(default_factory=list)
    convictions: list[dict[str, str]] = field(default_factory=list)
    experience: dict[str, int] = field(default_factory=dict)
    portrait: str = ""
    unstated: set[str] = field(default_factory=set)
    lengths: dict[str, int] = field(default_factory=dict)
    is_whole: bool = False  # We wrote it, so it lacks nothing.

    def __post_init__(self) -> None:
        self._known = traits_by_key(self.book)

    def trait(self, written: str) -> str:
        """The book's name for it, or the one that it was first given here."""
        return self._known.setdefault(key(written), _short(titled(written)))

    def knows(self, written: str) -> bool:
        """Whether it is one of the book's own traits."""
        return self._known.get(key(written)) in self.book.blank

    def rate(self, written: str, dots: int | None) -> None:
        if dots is not None and key(written):
            name = self.trait(written)
            if dots or name in self.book.blank:
                self.traits[name] = dots

    def add(self, written: str, dots: int | None, kind: str = "") -> None:
        """A Merit, Flaw or Background. It never overwrites a book's trait of the same name."""
        name = self.trait(written)
        if name in self.book.blank or self.book.track(name) or name == self.details.get("Path"):
            name = f"{name} (advantage)"
        dots = abs(dots or 0)
        if not key(name) or not 0 < dots <= self.book.highest(name):
            self.leave_out(f"{name or 'an advantage with no name'} (no rating in dots)")
        else:
            self.traits[name] = max(dots, self.traits.get(name, 0))
            if kind in ("merit", "flaw"):
                self.advantages[name] = kind

    def pool(self, written: str) -> str:
        """In the sheet's own names. It is empty if a term is no trait that the sheet has."""
        known = {*self.book.blank, *self.traits, *(track.name for track in self.book.tracks)}
        terms = []
        for term in written.split("+"):
            choices = [each.strip() for each in term.split("/") if each.strip()]
            found = [
                n if re.fullmatch(r"-?[0-9]{1,2}", n) else self._known.get(key(n), "")
                for n in choices
            ]
            if not all(name in known or name[-1:].isdecimal() for name in found):
                return ""
            terms.append(" / ".join(found))
        pool = " + ".join(filter(None, terms)).replace("+ -", "- ")
        return pool if len(pool) <= POOL_LENGTH else ""

    def save_roll(
        self, name: str, pool: str, *, costs: Mapping[str, int | None], **terms: Any
    ) -> None:
        """Call it once the traits are read. One with neither a pool nor a cost is only a name."""
        name = _short(name.lstrip("•● "))
        own, *resisting = re.split(r"\s+vs\.?\s+", pool, maxsplit=1, flags=re.IGNORECASE)
        saved = {"name": name, "pool": self.pool(own), "resisted_by": self.pool("".join(resisting))}
        paid = {cost: min(count, 10) for cost, count in costs.items() if count and count > 0}
        self.leave_out(f"the pool of {name} ({own[:60]})", key(own) and not saved["pool"])
        if name and (saved["pool"] or paid):
            self._keep(self.saved_rolls, {**saved, **terms, "costs": paid}, MOST_SAVED)

    def modify(self, name: str, **terms: Any) -> None:
        self._keep(self.modifiers, {"name": _short(name) or "Armour", **terms}, MOST_MODIFIERS)

    def _keep(self, kept: list[dict[str, Any]], new: dict[str, Any], most: int) -> None:
        has_name = any(each["name"].casefold() == new["name"].casefold() for each in kept)
        if not has_name and len(kept) < most:
            kept.append(new)
        elif new not in kept:
            self.leave_out(
                f"a second {new['name']}" if has_name else f"{new['name']} (past {most})"
            )

    def discipline(self, written: str, dots: int | None, powers: Iterable[str] = ()) -> None:
        named = _listed(powers)
        if dots == 0 and not named and self.knows(written):
            self.rate(written, 0)
        elif key(written) and (dots or named):
            self.traits[self.trait(written)] = dots or 0
            self.powers[self.trait(written)] = named[: schema.MOST_LISTED]
            self.note(f"More of {self.trait(written)}", ", ".join(named[schema.MOST_LISTED :]))

    def specialise(self, written: str, specialties: Iterable[str]) -> None:
        if key(written) and (named := _listed(specialties)):
            name = self.trait(written)
            self.specialties[name] = _listed([*self.specialties.get(name, []), *named])

    def track(self, name: str, length: int | None, **marks: int | None) -> None:
        """Call it once the attributes are read: a length that they give is no override."""
        if length:
            self.lengths[name] = length
            if self.pools or length != self._sheet().tracks[name].length:
                self.traits[name] = length
        self.damage.pop(name, None)
        if counts := {kind: count for kind, count in marks.items() if count}:
            self.damage[name] = counts

    def detail(self, label: str, text: str) -> None:
        if len(text) > schema.DETAIL_LENGTH:
            self.note(label, text)
        elif text and text != "0":
            self.details[label] = (
                titled(text) if label in ("Clan", "Bloodline", "Predator") else text
            )

    def believe(self, conviction: str = "", touchstone: str = "", about: str = "") -> None:
        """What is too long for its place, or one too many, is kept in the notes."""
        told = {"conviction": conviction, "touchstone": touchstone, "about": about}
        fits = max(len(conviction), len(touchstone)) <= schema.DETAIL_LENGTH
        if (
            not (fits and len(about) <= schema.ABOUT_LENGTH)
            or self.convictions[MOST_CONVICTIONS - 1 :]
        ):
            self.note("Conviction", " – ".join(filter(None, told.values())))
        elif any(told.values()):
            self.convictions.append(told)

    def earn(self, earned: int | None, spent: int | None) -> None:
        """Adds to the experience so far."""
        for name, points in {"earned": earned, "spent": spent}.items():
            self.experience[name] = max(self.experience.get(name, 0) + (points or 0), 0)

    def portray(self, address: str) -> None:
        """Only a picture that is inside the file is kept. Nothing is ever fetched."""
        if address.startswith("data:"):
            self.portrait = address
        elif address:
            self.leave_out("the portrait, which the file names but does not hold")

    def note(self, heading: str, text: str) -> None:
        if text:
            self.notes.append(f"{heading}: {text}" if heading else text)

    def leave_out(self, what: str, present: object = True) -> None:
        if present:
            self.left_out.append(what)

    def finish(self, source: str, *, unnamed: str = "") -> Reading:
        """`unnamed` is what to call a character who has no name yet."""
        if not (self.name or unnamed):
            raise schema.BadSheet("The character has no name.")
        if not self.name:
            self.assumed.append("the name, from the file’s")
        if self.pools and not self.is_whole:
            self._complete_stat_block()
        self._name_the_unrated()
        name = " ".join((self.name or unnamed).split())
        texts = {
            "name": self._cut(name, schema.NAME_LENGTH, "the name"),
            "notes": self._cut("\n\n".join(self.notes), schema.NOTES_LENGTH, "the notes"),
            "private_notes": self._cut(self.private_notes, schema.NOTES_LENGTH, "private notes"),
        }
        sheet = schema.load(vars(self) | texts | {"book": self.book.key})
        left_out, assumed = (list(dict.fromkeys(each)) for each in (self.left_out, self.assumed))
        unstated = frozenset(self.unstated)
        return Reading(sheet, source, left_out, assumed, unstated, self.lengths, self.portrait)

    def assume(self, trait: str, dots: int) -> None:
        self.traits[trait] = dots
        self.unstated.add(f"traits/{trait}")
        self.assumed.append(f"{trait} {dots}")

    def _complete_stat_block(self) -> None:
        """As New NPC does."""
        for name in GENERAL_POOLS:
            if name not in self.pools:
                self.pools[name] = 0
                self.unstated.add(f"pools/{name}")
                self.assumed.append(f"{name} pool 0")
        for name, length in self.book.stat_block_lengths.items():
            if name not in self.traits:
                self.assume(name, length)

    def _name_the_unrated(self) -> None:
        book, sheet = self.book, self._sheet()
        bloodless = [vital.name for vital in book.vitals if vital.of_the_blood and self.is_mortal]
        unrated = [name for name in sheet.ratings if name not in [*self.traits, *bloodless]]
        quiet = {*book.skill_names, *book.disciplines}
        self.assumed += [f"{name} {sheet.ratings[name]}" for name in unrated if name not in quiet]
        if set(unrated) & set(book.skill_names):
            self.assumed.append(f"0 in the {book.skills_title.lower()} that it does not list")
        self.assumed += [
            f"{track.name} {sheet.tracks[track.name].length} boxes"
            for track in book.tracks
            if not (track.traits or track.name in [*self.traits, *self.lengths, *book.blank])
            and not self.is_whole
        ]

    def _sheet(self) -> Sheet:
        """As it stands, unchecked."""
        return Sheet(
            name="",
            book=self.book,
            details=self.details,
            traits=self.traits,
            pools=self.pools,
            extra_levels=self.extra_levels,
        )

    def _cut(self, text: str, longest: int, what: str) -> str:
        self.leave_out(f"the end of {what}, past {longest:,} characters", len(text) > longest)
        return text[:longest]


def _short(name: str) -> str:
    return name.strip()[: schema.NAME_LENGTH].strip()


def _listed(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (_short(name.lstrip("•● ")) for name in names))))

"""Arranges any book's sheet into the sections that the templates draw."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from chronicles.sheets.books import MOST_DOTS, SPENT
from chronicles.sheets.books.deeds import Choice, Deed
from chronicles.sheets.books.terms import CheckRule
from chronicles.sheets.damage import Boxes
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.rules import GENERAL_POOLS, Sheet

USUAL_DOTS = 5


@dataclass(frozen=True)
class Rating:
    name: str
    dots: int
    room: int  # How many dots are drawn. With none, it is written as a number.
    under: Sequence[str] = ()
    under_title: str = ""
    removable: bool = False
    of: int | None = None
    stains: int = 0
    in_drops: bool = False
    stained_by: str = ""
    is_rolled: bool = False
    on_card: bool = False

    @property
    def scale(self) -> range:
        return range(1, self.room + 1)

    @property
    def pips(self) -> list[str]:
        """Dots fill from the left, and stains from the right."""
        clean = self.room - self.stains
        return ["stain" if n > clean else "on" if n <= self.dots else "" for n in self.scale]


# A sheet has some fifty, and a change to it leaves nearly all as they were.
_rating = lru_cache(maxsize=4096)(Rating)


@dataclass(frozen=True)
class Section:
    title: str
    columns: list[list[Rating]]
    is_list: bool = False


@dataclass(frozen=True)
class SavedRow:
    name: str
    has_pool: bool
    terms: str


@dataclass(frozen=True)
class Use:
    deed: Deed
    hint: str
    choices: Sequence[Choice]
    obstacle: str


@dataclass(frozen=True)
class Gauge:
    boxes: Boxes
    state: str
    stops: bool = False  # Its state keeps the character from acting.

    @property
    def name(self) -> str:
        return self.boxes.track.name

    @property
    def penalty(self) -> int:
        """Of a wound. One that stops a character altogether has no figure."""
        return self.boxes.level[1] if self.boxes.level and not self.stops else 0

    @property
    def verbs(self) -> tuple[str, str]:
        """For marking a box, and for clearing one."""
        return ("Spend", "Regain") if self.boxes.track.kinds == (SPENT,) else ("Damage", "Heal")

    @property
    def cells(self) -> list[str]:
        return [*self.boxes.marks, *[""] * self.boxes.empty]

    @property
    def in_words(self) -> str:
        marked = [f"{count} {kind}" for kind, count in self.boxes.counts.items()]
        return f"{self.name}: {', '.join([f'{self.boxes.length} boxes', *marked])}"


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    editing: bool = False

    @property
    def subtitle(self) -> str:
        details = self.sheet.details
        generation = details.get("Generation", "")
        parts = [
            "NPC" if self.sheet.is_npc else "",
            "Mortal" if self.sheet.is_mortal else details.get("Clan"),
            f"Generation {generation}" if generation.isdecimal() else generation,
            self.sheet.book.title,
        ]
        return " · ".join(filter(None, parts))

    @property
    def details(self) -> list[tuple[str, str]]:
        """In the book's order, since PostgreSQL keeps none among JSON's keys."""
        details = self.sheet.details
        labels = dict.fromkeys([*self.sheet.book.details, *sorted(details)])
        return [(k, details[k]) for k in labels if k in details and k not in ("Clan", "Generation")]

    @cached_property
    def gauges(self) -> list[Gauge]:
        sheet, stops = self.sheet, bool(self.sheet.book.incapacity(self.sheet))
        return [Gauge(boxes, sheet.state(name), stops) for name, boxes in sheet.tracks.items()]

    @cached_property
    def on_card(self) -> list[Rating]:
        return [rating for rating in self.vitals if rating.on_card]

    @cached_property
    def vitals(self) -> list[Rating]:
        sheet, stand_ins = self.sheet, self.sheet.book.stand_ins(self.sheet)
        return [
            Rating(
                name := stand_ins.get(vital.name, vital.name),
                sheet.ratings[name],
                vital.highest if vital.highest <= MOST_DOTS else 0,
                of=sheet.dots(f"Max {name}"),
                stains=sheet.dots(vital.stained_by) or 0,
                stained_by=vital.stained_by,
                in_drops=vital.in_drops,
                is_rolled=vital.is_rolled,
                on_card=vital.on_card,
            )
            for vital in sheet.book.vitals
            if not (vital.of_the_blood and sheet.is_mortal)
        ]

    @cached_property
    def uses_of_blood(self) -> list[Use]:
        sheet = self.sheet
        return [
            Use(deed, deed.hint(sheet, {}), deed.choices(sheet, {}), deed.obstacle(sheet))
            for deed in sheet.book.uses_for(sheet)
        ]

    @property
    def checks_on_sheet(self) -> list[CheckRule]:
        return [each for each in self.sheet.book.checks_for(self.sheet) if each.on_sheet]

    @property
    def hunts(self) -> bool:
        return bool(self.sheet.book.hunting_pool(self.sheet))

    @property
    def stainable(self) -> Rating | None:
        return next((rating for rating in self.vitals if rating.stained_by), None)

    @property
    def steppers(self) -> list[Rating]:
        """The lengths of the tracks that no rating gives."""
        tracks = [g for g in self.gauges if g.name not in self.sheet.book.blank]
        return [
            Rating(g.name, g.boxes.length, 0, removable=g.name in self.sheet.traits) for g in tracks
        ]

    @cached_property
    def sections(self) -> list[Section]:
        sheet, book = self.sheet, self.sheet.book
        stand_ins = book.stand_ins(sheet)
        added = sorted(set(sheet.traits) - {*book.blank, *sheet.tracks, *stand_ins.values()})
        known = [name for name in book.disciplines if sheet.dots(name) or sheet.powers.get(name)]
        disciplines = sorted(known + [name for name in added if name in sheet.powers])

        def rated(kind: str | None) -> list[list[Rating]]:
            names = [n for n in added if n not in sheet.powers and sheet.advantages.get(n) == kind]
            return [self._rate(names, removable=True)]

        # What is used most comes first, and the long list of skills after the short ones.
        first, skills = self._pools() if sheet.is_stat_block else self._dots()
        vitals = [self.vitals] if self.editing else [[rating] for rating in self._tested()]
        sections = [
            first,
            Section(
                book.disciplines_title,
                [self._rate(disciplines, "Powers", removable=True)],
                is_list=True,
            ),
            Section(book.vitals_title, vitals),
            Section("Virtues", [self._rate([stand_ins.get(name, name)]) for name in book.virtues]),
            skills,
            Section("Merits", rated("merit"), is_list=True),
            Section("Flaws", rated("flaw"), is_list=True),
            Section("Other traits", rated(None), is_list=True),
        ]
        return [section for section in sections if any(section.columns)]

    @cached_property
    def saved_rolls(self) -> list[SavedRow]:
        return [
            SavedRow(each.name, bool(each.pool), self._terms(each))
            for each in self.sheet.saved_rolls
        ]

    def _terms(self, saved: SavedRoll) -> str:
        book = self.sheet.book
        harm = next((each.label for each in book.harms if each.key == saved.damage_kind), "")
        terms = [
            re.sub("[“”]", "", saved.pool),
            ""
            if saved.difficulty in (None, book.usual_difficulty)
            else f"difficulty {saved.difficulty}",
            *(f"{saved.costs[c.key]} {c.label}" for c in book.costs if saved.costs.get(c.key)),
            harm and f"{saved.damage} {harm.lower()}".strip(),
        ]
        return " · ".join(filter(None, terms))

    @property
    def nameable(self) -> list[Rating]:
        """What can have powers or specialties, Disciplines first."""
        sections = sorted(
            self.sections, key=lambda section: section.title != self.sheet.book.disciplines_title
        )
        ratings = [rating for s in sections for column in s.columns for rating in column]
        return [rating for rating in ratings if rating.under_title]

    def _tested(self) -> list[Rating]:
        """The vitals that are rolled, rather than spent."""
        tracks = [boxes for boxes in self.sheet.tracks.values() if boxes.track.is_rolled]
        return [
            *(rating for rating in self.vitals if rating.is_rolled),
            *(Rating(boxes.track.name, boxes.empty, boxes.length) for boxes in tracks),
        ]

    def _dots(self) -> list[Section]:
        book = self.sheet.book
        skills = list(book.skills.values())
        if len(skills) == 1 and skills[0]:
            third = -(-len(skills[0]) // 3)
            skills = [skills[0][start : start + third] for start in range(0, 3 * third, third)]
        return [
            Section("Attributes", [self._rate(group) for group in book.attributes.values()]),
            Section(book.skills_title, [self._rate(group) for group in skills]),
        ]

    def _pools(self) -> list[Section]:
        pools = self.sheet.pools
        named = sorted(set(pools) - set(GENERAL_POOLS))
        return [
            Section("Pools", [[Rating(n, pools[n], 0)] for n in GENERAL_POOLS if n in pools]),
            Section(
                "Exceptions",
                [[Rating(n, pools[n], 0, removable=True) for n in named]],
                is_list=True,
            ),
        ]

    def _rate(
        self, traits: Iterable[str], under_title: str = "Specialties", *, removable: bool = False
    ) -> list[Rating]:
        sheet = self.sheet
        under = {**sheet.specialties, **sheet.powers}
        ratings = []
        for name in traits:
            dots = sheet.ratings[name]
            # An elder's next dot appears once the last is filled.
            room = min(max(USUAL_DOTS, dots + self.editing), sheet.book.highest(name))
            listed = tuple(under.get(name, ()))
            ratings.append(_rating(name, dots, room, listed, under_title, removable))
        return ratings

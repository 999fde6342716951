"""The edits between two sheets, their words, and their reversal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from chronicles.sheets import schema
from chronicles.sheets.books import BOOKS, Book
from chronicles.sheets.kit import Modifier
from chronicles.sheets.rules import Sheet

_NAMED_LISTS = ("saved_rolls", "modifiers")
_RATED = ("traits", "pools", "specialties", "powers", "advantages", "extra_levels")
_TITLES = {
    "is_npc": "NPC",
    "is_mortal": "Mortal",
    "convictions": "Convictions and touchstones",
    "pools": "{} pool",
    "specialties": "{} specialties",
    "powers": "{} powers",
    "advantages": "{}, listed as",
    "extra_levels": "{} levels",
}


class ChangedSince(Exception):
    """Its argument is the title of what a later change has overwritten."""


class Edit(NamedTuple):
    """In the terms of a stored sheet. None stands for an entry that is not there."""

    column: str
    entry: str  # Empty for a column that is one value.
    before: Any
    after: Any

    @property
    def title(self) -> str:
        plain = self.entry or self.column.replace("_", " ").capitalize()
        return _TITLES.get(self.column, "{}").format(plain)

    @property
    def in_words(self) -> str:
        column, entry, before, after = self
        if column == "experience":
            return _of_experience(entry, after - before)
        if column in ("notes", "private_notes", "convictions"):
            return f"{self.title} edited"
        if column == "modifiers" and after:
            state = "" if after["is_on"] else " · off"
            return f"{entry}: {Modifier(**after).in_words}{state}"
        if column in _NAMED_LISTS:
            return f"{entry} {'removed' if not after else 'edited' if before else 'saved'}"
        if column == "book":
            before, after = BOOKS.get(before, before), BOOKS.get(after, after)
        if column == "damage":
            return f"{entry}: {_shown(before, 'clear')} → {_shown(after, 'clear')}"
        return f"{self.title}: {_shown(before)} → {_shown(after)}"

    def is_passing(self, book: Book) -> bool:
        """Whether it is of something that comes and goes, so that only its difference counts."""
        passing = [vital.name for vital in book.vitals if vital.is_passing]
        return self.column == "damage" or (self.column == "traits" and self.entry in passing)

    def is_of_ratings(self, book: Book) -> bool:
        """Whether it is of what experience buys, which a chronicle may keep to its storytellers."""
        columns = (*_RATED, "experience", "book", "is_mortal")
        return self.column in columns and not self.is_passing(book)


def between(old: Sheet, new: Sheet) -> list[Edit]:
    return list(_edits(old, new))


def _edits(old: Sheet, new: Sheet) -> Iterator[Edit]:
    afterwards = _by_entry(new)
    for column, before in _by_entry(old).items():
        after = afterwards[column]
        if before == after:
            continue
        if not isinstance(before, Mapping):
            yield Edit(column, "", before, after)
            continue
        entries = [name for name in {**before, **after} if before.get(name) != after.get(name)]
        if column == "traits":  # One that is not stored has the book's dots.
            before, after = old.ratings, new.ratings
        for entry in entries:
            if before.get(entry) != after.get(entry):
                yield Edit(column, entry, before.get(entry), after.get(entry))


def undone(sheet: Sheet, edits: Sequence[Edit]) -> Sheet:
    """Damage, Hunger and experience that came later stay. Raises ChangedSince or BadSheet."""
    stored = _by_entry(sheet)
    for edit in edits:
        column, entry, value, after = edit
        now = stored[column]
        if entry:
            now = (sheet.ratings if column == "traits" else now).get(entry)
        if now != after:
            value = _less_the_difference(sheet, edit, now)
        if entry:
            entries = {**stored[column], entry: value}
            value = {name: each for name, each in entries.items() if each is not None}
        stored[column] = value
    return schema.load(stored | {column: [*stored[column].values()] for column in _NAMED_LISTS})


def _less_the_difference(sheet: Sheet, edit: Edit, now: Any) -> Any:
    column, entry, before, after = edit
    if column == "damage":
        before, after, now = before or {}, after or {}, now or {}
        kinds = {**before, **now}
        counts = {k: now.get(k, 0) - after.get(k, 0) + before.get(k, 0) for k in kinds}
        return {kind: count for kind, count in counts.items() if count > 0} or None
    if column == "experience":
        return max(now - after + before, 0)
    if edit.is_passing(sheet.book) and None not in (before, after, now):
        return min(max(now - after + before, 0), sheet.highest(entry))
    raise ChangedSince(edit.title)


def _by_entry(sheet: Sheet) -> dict[str, Any]:
    stored = schema.as_stored(sheet)
    named = {column: {each["name"]: each for each in stored[column]} for column in _NAMED_LISTS}
    marked = {track: counts for track, counts in sheet.damage.items() if counts}
    return stored | named | {"damage": marked}


def _of_experience(entry: str, by: int) -> str:
    gained, lost = ("earned", "taken back") if entry == "earned" else ("spent", "refunded")
    return f"{abs(by)} experience {gained if by > 0 else lost}"


def _shown(value: Any, nothing: str = "none") -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        value = [f"{count} {kind}" for kind, count in sorted(value.items())]
    if isinstance(value, list):
        return ", ".join(value) or nothing
    return nothing if value is None else str(value)

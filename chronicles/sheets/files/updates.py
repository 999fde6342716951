"""What a file would change on a sheet that is already at the table. It is only what it states."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from chronicles.sheets.kit import Experience
from chronicles.sheets.rules import Sheet


class Change(NamedTuple):
    column: str
    entry: str  # Within the column, if that is a mapping.
    value: Any  # None takes the entry away.
    in_words: str

    @property
    def key(self) -> str:
        return f"{self.column}/{self.entry}" if self.entry else self.column


@dataclass(frozen=True)
class Update:
    """`unstated` and `lengths` are a Reading's. `ticked` has the changes' keys, or None for all."""

    unstated: Collection[str] = ()
    lengths: Mapping[str, int] = field(default_factory=dict)
    ticked: Collection[str] | None = None

    def changes(self, old: Sheet, new: Sheet, *, with_private_notes: bool) -> list[Change]:
        found = [
            *_of_the_whole(old, new),
            *_of_traits(old, new),
            *_of_lists(old, new),
            *_of_kit(old, new),
        ]
        found = [change for change in found if change.key not in self.unstated]
        found += self._of_lengths(old, new, _applied(old, found))
        if with_private_notes and new.private_notes not in ("", old.private_notes):
            words = "Private notes: replaced by the file’s"
            found.append(Change("private_notes", "", new.private_notes, words))
        return found

    def apply(self, old: Sheet, new: Sheet, *, with_private_notes: bool) -> Sheet:
        changes = self.changes(old, new, with_private_notes=with_private_notes)
        sheet = _applied(old, [c for c in changes if self.ticked is None or c.key in self.ticked])
        if not with_private_notes:
            # A player may fill empty ones, and is never told whether they were empty.
            sheet = replace(sheet, private_notes=old.private_notes or new.private_notes)
        return sheet

    def _of_lengths(self, old: Sheet, new: Sheet, updated: Sheet) -> Iterator[Change]:
        """A length that was set at the table gives way to the one that the file's dots give."""
        for name, length in self.lengths.items():
            if name not in new.traits and old.traits.get(name, length) != length:
                traits = {k: v for k, v in updated.traits.items() if k != name}
                follows = replace(updated, traits=traits).tracks[name].length == length
                words = _moving(name, old.traits[name], length)
                yield Change("traits", name, None if follows else length, words)


def _of_the_whole(old: Sheet, new: Sheet) -> Iterator[Change]:
    if old.name != new.name:
        yield Change("name", "", new.name, _moving("Name", old.name, new.name))
    if old.book is not new.book:
        yield Change("book", "", new.book, _moving("Book", old.book, new.book))
    if old.is_mortal != new.is_mortal:
        words = "Mortal: no → yes" if new.is_mortal else "Mortal: yes → no"
        yield Change("is_mortal", "", new.is_mortal, words)
    if old.pools and not new.pools and set(new.traits) >= set(new.book.attribute_names):
        yield Change("pools", "", {}, "Pools: replaced by the file’s dots")
    if new.convictions and tuple(new.convictions) != tuple(old.convictions):
        words = "Convictions and touchstones: replaced by the file’s"
        yield Change("convictions", "", new.convictions, words)
    if new.experience not in (Experience(), old.experience):
        words = _moving("Experience", old.experience.in_words, new.experience.in_words)
        yield Change("experience", "", new.experience, words)
    if new.notes not in ("", old.notes):
        yield Change("notes", "", new.notes, "Notes: replaced by the file’s")


def _of_traits(old: Sheet, new: Sheet) -> Iterator[Change]:
    before = {**{name: boxes.length for name, boxes in old.tracks.items()}, **old.ratings}
    for name, dots in new.traits.items():
        if before.get(name) != dots:
            yield Change("traits", name, dots, _moving(name, before.get(name), dots))
    for name in new.book.stand_ins(new):
        if name in old.traits:
            yield Change("traits", name, None, _moving(name, old.traits[name], None))
    # A ceiling follows from the file's details, whereas what is under it is the table's.
    for name, dots in new.book.derived(new).items():
        if (
            name.startswith("Max ")
            and name not in new.traits
            and old.traits.get(name, dots) != dots
        ):
            yield Change("traits", name, dots, _moving(name, old.traits[name], dots))


def _of_lists(old: Sheet, new: Sheet) -> Iterator[Change]:
    def shown(value: Any) -> Any:
        if isinstance(value, Mapping):
            value = [f"{name} +{count}" for name, count in value.items()]
        return ", ".join(value) or None if isinstance(value, list) else value

    labels = {"details": "", "pools": " pool", "specialties": " specialties", "powers": " powers"}
    for column, suffix in (
        labels | {"extra_levels": " levels", "advantages": ", listed as"}
    ).items():
        before = getattr(old, column)
        for name, value in getattr(new, column).items():
            if before.get(name) != value and shown(value) not in (None, ""):
                words = _moving(name + suffix, shown(before.get(name)), shown(value))
                yield Change(column, name, value, words)
    for name, powers in new.powers.items():
        if not powers and name not in old.powers and name not in new.book.disciplines:
            yield Change("powers", name, [], f"{name}: a Discipline")


def _of_kit(old: Sheet, new: Sheet) -> Iterator[Change]:
    for column, what in [("saved_rolls", "saved roll"), ("modifiers", "modifier")]:
        before = {each.name.casefold(): each for each in getattr(old, column)}
        for each in getattr(new, column):
            if (own := before.get(each.name.casefold())) != each:
                words = f"{each.name}: {'the file’s' if own else 'a new'} {what}"
                yield Change(column, each.name.casefold(), each, words)


def _moving(what: str, before: object, after: object) -> str:
    return f"{what}: {'none' if before is None else before} → {'none' if after is None else after}"


def _applied(sheet: Sheet, changes: list[Change]) -> Sheet:
    columns: dict[str, Any] = {}
    for column, entry, value, _ in changes:
        if column in ("saved_rolls", "modifiers"):
            kept = columns.get(column, getattr(sheet, column))
            value = tuple(({each.name.casefold(): each for each in kept} | {entry: value}).values())
        elif entry:
            entries = {**columns.get(column, getattr(sheet, column)), entry: value}
            value = {name: each for name, each in entries.items() if each is not None}
        columns[column] = value
    updated = replace(sheet, **columns)
    return updated if updated.book is sheet.book else _in_another_book(updated, sheet)


def _in_another_book(sheet: Sheet, old: Sheet) -> Sheet:
    """Raised traits that the new book lacks stay, as added ones."""
    vitals = {vital.name for vital in old.book.vitals}
    traits = {
        name: dots
        for name, dots in sheet.traits.items()
        if name in sheet.book.blank or not (name in vitals or old.book.blank.get(name) == dots)
    }
    if old.book.tracks == sheet.book.tracks:
        return replace(sheet, traits=traits)
    kept = {k: v for k, v in sheet.extra_levels.items() if v != old.extra_levels.get(k)}
    return replace(sheet, traits=traits, damage={}, extra_levels=kept)

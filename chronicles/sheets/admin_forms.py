"""The admin's form for a character, in which every number of the sheet has a field of its own."""

from dataclasses import dataclass
from typing import Any

from django import forms

from chronicles.live.admin_forms import ChangesForm
from chronicles.live.limits import ensure_room
from chronicles.live.presses import Refusal
from chronicles.sheets import names, schema
from chronicles.sheets.books import BOOKS, LONGEST_TRACK, V5, Book
from chronicles.sheets.models import MOST_CHARACTERS, Character
from chronicles.sheets.rules import GENERAL_POOLS, LARGEST_POOL
from chronicles.tables.actions import lock

_MOST_MARKS = 100


@dataclass(frozen=True)
class Cell:
    """One number in one of a character's JSON columns."""

    heading: str
    column: str
    path: tuple[str, ...]
    highest: int
    usual: int | None = None

    @property
    def field_name(self) -> str:
        """A name of more than letters and spaces is spelled in hex, since it may be anything."""
        steps = [
            step.replace(" ", "_") if step.replace(" ", "").isalpha() else step.encode().hex()
            for step in self.path
        ]
        return "-".join([self.column, *steps])

    def field(self, character: Character) -> forms.IntegerField:
        stored = getattr(character, self.column)
        for step in self.path:
            stored = _as_object(stored).get(step)
        return forms.IntegerField(
            label=" ".join(self.path),
            initial=self.usual if stored is None else stored,
            min_value=0,
            max_value=self.highest,
            required=False,
        )

    def write(self, character: Character, number: int | None) -> None:
        setattr(character, self.column, _with(getattr(character, self.column), self.path, number))


def cells(character: Character) -> list[Cell]:
    """Of the book, and of whatever else is stored, which may be what needs mending."""
    book = BOOKS.get(character.book, V5)

    def traits(heading: str, listed: Any) -> list[Cell]:
        return [Cell(heading, "traits", (n,), book.highest(n), book.blank.get(n)) for n in listed]

    lengths = [track.name for track in book.tracks if track.name not in book.blank]
    added = sorted(set(_as_object(character.traits)) - {*book.blank, *lengths})
    marks = [(track.name, kind) for track in book.tracks for kind in track.kinds]
    for track, counts in _as_object(character.damage).items():
        marks += [(track, kind) for kind in _as_object(counts)]
    levels = [(track.name, level) for track in book.tracks for level, _ in track.levels]
    for track, counts in _as_object(character.extra_levels).items():
        levels += [(track, level) for level in _as_object(counts) if (track, level) not in levels]
    pools = dict.fromkeys([*GENERAL_POOLS, *_as_object(character.pools)])
    return [
        *traits(book.vitals_title, [*(vital.name for vital in book.vitals), *book.virtues]),
        *(Cell("Damage", "damage", path, _MOST_MARKS) for path in dict.fromkeys(marks)),
        *traits("Attributes", book.attribute_names),
        *traits(book.skills_title, book.skill_names),
        *traits(book.disciplines_title, book.disciplines),
        *traits("Added traits (empty a field to remove one)", added),
        *traits("Boxes in each track (empty for the book’s)", lengths),
        *(
            Cell("Extra boxes at each level", "extra_levels", path, LONGEST_TRACK)
            for path in levels
        ),
        *(Cell("Pools (only for a stat block)", "pools", (n,), LARGEST_POOL) for n in pools),
    ]


class NewCharacterForm(ChangesForm[Character]):
    """The dots are edited once the character is saved, since they depend on the book."""

    def clean_table(self) -> Any:
        table = self.cleaned_data["table"]
        lock(table.pk)
        try:
            ensure_room(table.characters.all(), MOST_CHARACTERS)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return table


class CharacterForm(ChangesForm[Character]):
    """The admin page adds a field for each of the character's `cells`."""

    new_trait = forms.CharField(label="Name", max_length=schema.NAME_LENGTH, required=False)
    new_trait_dots = forms.IntegerField(label="Dots", min_value=0, required=False)

    def clean_new_trait(self) -> str:
        name: str = self.cleaned_data["new_trait"]
        known = [cell.path[0] for cell in cells(self.instance) if cell.column == "traits"]
        if name and (twin := names.same(name, known)):
            raise forms.ValidationError(f"This sheet already has {twin}. Change its dots above.")
        if name and not names.key(name):
            raise forms.ValidationError("A trait’s name needs a letter or a digit.")
        return name

    def clean_specialties(self) -> Any:
        return self._under_traits("specialties")

    def clean_powers(self) -> Any:
        return self._under_traits("powers")

    def clean(self) -> dict[str, Any]:
        """The model checks the whole sheet after this."""
        changes, character = super().clean(), self.instance
        for cell in cells(character):
            if cell.field_name in changes and cell.field_name in self.changed_data:
                cell.write(character, changes[cell.field_name])
        if name := changes.get("new_trait"):
            dots = changes.get("new_trait_dots")
            character.traits = _with(character.traits, (name,), 1 if dots is None else dots)
        if character.fault:
            _drop_what_no_field_shows(character)
        return changes

    def _under_traits(self, column: str) -> Any:
        listed = self.cleaned_data[column]
        book: Book = BOOKS.get(self.instance.book, V5)
        known = [*book.blank, *_as_object(self.instance.traits)]
        for name in _as_object(listed) if column in self.changed_data else ():
            if name not in known and (twin := names.same(name, known)):
                raise forms.ValidationError(f"Write {twin}, as the sheet does, not “{name}”.")
        return listed


def _drop_what_no_field_shows(character: Character) -> None:
    """A list in place of an object, or a null in place of a number, could never be mended."""

    def numbers(stored: Any) -> dict[str, Any]:
        return {name: value for name, value in _as_object(stored).items() if value is not None}

    character.traits, character.pools = numbers(character.traits), numbers(character.pools)
    tracks = {name: numbers(counts) for name, counts in _as_object(character.damage).items()}
    character.damage = {name: counts for name, counts in tracks.items() if counts}


def _as_object(stored: Any) -> dict[str, Any]:
    return stored if isinstance(stored, dict) else {}


def _with(stored: Any, path: tuple[str, ...], number: int | None) -> dict[str, Any]:
    """A copy with the number at that path or, for None, without that entry."""
    name, changed = path[0], dict(_as_object(stored))
    value = (_with(changed.get(name), path[1:], number or None) or None) if path[1:] else number
    if value is None:
        changed.pop(name, None)
    else:
        changed[name] = value
    return changed

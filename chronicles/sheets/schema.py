"""A sheet as JSON, and the limits that every sheet keeps to, however it arrives."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)

from chronicles.sheets import names
from chronicles.sheets.books import BOOKS, LONGEST_TRACK, MOST_DOTS, Book
from chronicles.sheets.kit import (
    MOST_CONVICTIONS,
    MOST_EXPERIENCE,
    MOST_MODIFIERS,
    MOST_SAVED,
    POOL_LENGTH,
    Conviction,
    Experience,
    Modifier,
    SavedRoll,
)
from chronicles.sheets.rules import LARGEST_POOL, SHEET_FIELDS, Sheet

VERSION = 2

NAME_LENGTH = 60
DETAIL_LENGTH = 200
ABOUT_LENGTH = 2000
NOTES_LENGTH = 20_000
MOST_TRAITS = 200
MOST_LISTED = 40


class BadSheet(ValueError):
    """What is wrong with a sheet or its file, and where."""


def _storable(value: Any) -> Any:
    """PostgreSQL stores no NUL, and no database half of a surrogate pair."""
    if isinstance(value, str | int | float):
        return str(value).replace("\0", "").encode(errors="replace").decode().strip()
    return value


Storable = BeforeValidator(_storable)
Name = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LENGTH), Storable]
Detail = Annotated[str, StringConstraints(max_length=DETAIL_LENGTH), Storable]
Notes = Annotated[str, StringConstraints(max_length=NOTES_LENGTH), Storable]
Count = Annotated[int, Field(ge=0, le=100)]
Listed = Annotated[list[Name], Field(max_length=MOST_LISTED)]


Written = Annotated[str, StringConstraints(max_length=POOL_LENGTH), Storable]
Few = Annotated[int, Field(ge=0, le=LARGEST_POOL)]


class _SavedRoll(BaseModel):
    name: Name
    pool: Written = ""
    difficulty: Few | None = None
    options: Listed = []
    costs: dict[Name, Annotated[int, Field(ge=0, le=MOST_DOTS)]] = Field({}, max_length=10)
    level: Few = 0
    damage: Written = ""
    damage_kind: Written = ""
    resisted_by: Written = ""


class _Modifier(BaseModel):
    name: Name
    dice: int = Field(0, ge=-LARGEST_POOL, le=LARGEST_POOL)
    pools: Listed = []
    armour: dict[Name, Few] = Field({}, max_length=10)
    is_on: bool = True


class _Conviction(BaseModel):
    conviction: Detail = ""
    touchstone: Detail = ""
    about: Annotated[str, StringConstraints(max_length=ABOUT_LENGTH), Storable] = ""


class _Experience(BaseModel):
    earned: int = Field(0, ge=0, le=MOST_EXPERIENCE)
    spent: int = Field(0, ge=0, le=MOST_EXPERIENCE)


def book_named(typed: str) -> Book:
    if typed in BOOKS:
        return BOOKS[typed]
    for book in BOOKS.values():
        if names.same(typed, [book.key, book.title, *book.spellings]):
            return book
    known = names.either([book.title for book in BOOKS.values()])
    raise BadSheet(f"there is no book “{typed[:40]}”. Write {known}")


class _Stored(BaseModel):
    name: Name
    book: str
    is_npc: bool = False
    is_mortal: bool = False
    details: dict[Name, Detail] = Field({}, max_length=MOST_LISTED)
    traits: dict[Name, int] = Field({}, max_length=MOST_TRAITS)
    specialties: dict[Name, Listed] = Field({}, max_length=MOST_TRAITS)
    powers: dict[Name, Listed] = Field({}, max_length=MOST_TRAITS)
    pools: dict[Name, Annotated[int, Field(ge=0, le=LARGEST_POOL)]] = Field({}, max_length=99)
    damage: dict[Name, dict[Name, Count]] = Field({}, max_length=MOST_LISTED)
    extra_levels: dict[Name, dict[Name, Count]] = Field({}, max_length=MOST_LISTED)
    advantages: dict[Name, Literal["merit", "flaw"]] = Field({}, max_length=MOST_TRAITS)
    saved_rolls: list[_SavedRoll] = Field([], max_length=MOST_SAVED)
    modifiers: list[_Modifier] = Field([], max_length=MOST_MODIFIERS)
    convictions: list[_Conviction] = Field([], max_length=MOST_CONVICTIONS)
    experience: _Experience = _Experience(earned=0, spent=0)
    notes: Notes = ""
    private_notes: Notes = ""

    @field_validator("book")
    @classmethod
    def _is_a_book(cls, typed: str) -> str:
        return book_named(typed).key

    @field_validator("saved_rolls", "modifiers")
    @classmethod
    def _are_told_apart(cls, listed: list[Any]) -> list[Any]:
        seen = [each.name.casefold() for each in listed]
        if twice := next((e.name for e in listed if seen.count(e.name.casefold()) > 1), None):
            raise BadSheet(f"There are two called {twice}")
        return listed

    @model_validator(mode="after")
    def _fits_its_book(self) -> Self:
        book = BOOKS[self.book]
        for trait, dots in self.traits.items():
            if not 0 <= dots <= book.highest(trait):
                raise BadSheet(f"{trait} is {dots}, but {book} takes 0 to {book.highest(trait)}")
        for name, counts in self.damage.items():
            if not (track := book.track(name)) or not set(counts) <= set(track.kinds):
                raise BadSheet(f"{book} has no such damage as {name}: {', '.join(counts)}")
        for name, counts in self.extra_levels.items():
            levels = dict(track.levels) if (track := book.track(name)) else {}
            if not set(counts) <= set(levels) or len(levels) + sum(counts.values()) > LONGEST_TRACK:
                raise BadSheet(f"{book} has no room for those levels of {name}")
        return self


def load(data: Mapping[str, Any]) -> Sheet:
    try:
        stored = _Stored.model_validate(data).model_dump()
    except ValidationError as errors:
        error = errors.errors()[0]
        if own := error.get("ctx", {}).get("error"):
            raise BadSheet(f"{own}.") from None
        place = ".".join(str(step)[:NAME_LENGTH] for step in error["loc"])
        raise BadSheet(f"{place}: {error['msg'].replace('Input', 'It')}.") from None
    stored["saved_rolls"] = tuple(
        SavedRoll(**each | {"options": tuple(each["options"])}) for each in stored["saved_rolls"]
    )
    stored["modifiers"] = tuple(
        Modifier(**each | {"pools": tuple(each["pools"])}) for each in stored["modifiers"]
    )
    stored["convictions"] = tuple(Conviction(**each) for each in stored["convictions"])
    stored["experience"] = Experience(**stored["experience"])
    return Sheet(**stored | {"book": BOOKS[stored["book"]]})


def as_stored(sheet: Sheet) -> dict[str, Any]:
    return {name: getattr(sheet, name) for name in SHEET_FIELDS} | {
        "book": sheet.book.key,
        "saved_rolls": [asdict(each) | {"options": [*each.options]} for each in sheet.saved_rolls],
        "modifiers": [asdict(each) | {"pools": [*each.pools]} for each in sheet.modifiers],
        "convictions": [asdict(each) for each in sheet.convictions],
        "experience": asdict(sheet.experience),
    }


def dump(sheet: Sheet) -> dict[str, Any]:
    """Every trait is written out, so that a reader needs no copy of the book."""
    return {"tabletwin_sheet": VERSION, **as_stored(sheet), "traits": dict(sheet.ratings)}

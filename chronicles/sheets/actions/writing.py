"""The one way in which a stored sheet changes."""

from dataclasses import dataclass, replace
from typing import Any

from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.tools import emit
from chronicles.sheets import names, schema
from chronicles.sheets.books import books_for
from chronicles.sheets.history import recording
from chronicles.sheets.history.models import Change
from chronicles.sheets.history.rules import between
from chronicles.sheets.models import (
    CHARACTERS,
    ROSTER_FIELDS,
    SHEETS,
    Character,
)
from chronicles.sheets.rules import Sheet
from chronicles.tables.models import Table


@dataclass(frozen=True)
class SheetChanged:
    character: Character
    before: Sheet
    after: Sheet


def check_book(table: Table, sheet: Sheet) -> None:
    chronicle = table.chronicle
    if sheet.book not in (taken := books_for(chronicle.kind)):
        raise Refusal(
            f"{sheet.name} has a {sheet.book} sheet, and a {chronicle.get_kind_display()} "
            f"chronicle takes {names.either([book.title for book in taken])} sheets. "
            "A Custom chronicle takes any."
        )


def write(character: Character, **changes: Any) -> None:
    """Change these of the sheet's fields. The table is locked, so no other edit is lost."""
    rewrite(character, replace(character.sheet, **changes))


def rewrite(
    character: Character, sheet: Sheet, reason: str = Change.Reason.BY_HAND, note: str = ""
) -> None:
    """Records the change, so that the sheet's history has every one."""
    before, after = character.sheet, checked(sheet)
    edits = between(before, after)
    if reason != Change.Reason.RULE:
        recording.oversee(character, after.book, edits)
    was, stored = schema.as_stored(before), schema.as_stored(after)
    changed = [column for column in stored if stored[column] != was[column]]
    for column in changed:
        setattr(character, column, stored[column])
    save_fields(character, *changed)
    recording.record(character, edits, reason, note)
    emit(SheetChanged(character, before, after))


def checked(sheet: Sheet) -> Sheet:
    try:
        return schema.load(schema.as_stored(sheet))
    except schema.BadSheet as error:
        raise Refusal(str(error)) from None


def save_fields(character: Character, *fields: str) -> None:
    character.save(update_fields=fields)
    announce(character.table_id, SHEETS if ROSTER_FIELDS.isdisjoint(fields) else CHARACTERS)

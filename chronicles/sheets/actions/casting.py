"""Characters who are made, come into the scene, leave it and are deleted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID, uuid4

from django.utils.text import get_text_list

from chronicles.feed import actions as feed
from chronicles.live.limits import ensure_room
from chronicles.live.publishing import announce
from chronicles.live.tools import emit
from chronicles.members.models import Member
from chronicles.sheets import rules, schema
from chronicles.sheets.actions.writing import check_book, checked, save_fields
from chronicles.sheets.models import (
    CHARACTER_NAME_LENGTH,
    CHARACTERS,
    MOST_CHARACTERS,
    Character,
)
from chronicles.sheets.rules import Sheet
from chronicles.tables.models import Table

_MOST_NAMED = 12  # In one line of the feed.


@dataclass(frozen=True)
class LeavingCast:
    """The character is about to be sent out or deleted."""

    character: Character
    is_deleted: bool = False


@dataclass(frozen=True)
class MarkedOut:
    """The character is out of whatever fight they are in or, after an Undo, back in it."""

    character: Character
    is_out: bool = True


def create_character(
    table: Table, sheet: Sheet, *, player: Member | None = None, pk: UUID | None = None
) -> Character:
    check_book(table, sheet)
    ensure_room(table.characters.all(), MOST_CHARACTERS)
    announce(table.pk, CHARACTERS)
    return table.characters.create(
        **schema.as_stored(checked(sheet)),
        pk=pk or uuid4(),
        player=player,
        in_cast=not sheet.is_npc,
    )


def duplicate(character: Character) -> Character:
    """An unhurt copy, which waits off stage unless the original is in the scene."""
    taken = character.table.characters.values_list("name", flat=True)
    name = rules.copy_name(character.name, taken, CHARACTER_NAME_LENGTH)
    copy = create_character(character.table, replace(character.sheet, name=name, damage={}))
    if character.in_cast:
        bring_in(copy)
    return copy


def hand_over(character: Character, player: Member | None) -> None:
    character.player = player
    save_fields(character, "player")


def bring_in(character: Character, *others: Character) -> None:
    coming = [each for each in (character, *others) if not each.in_cast]
    for each in coming:
        each.in_cast = True
        save_fields(each, "in_cast")
    _report_together(coming, "entered the scene")


def send_out(character: Character, *others: Character) -> None:
    leaving = [each for each in (character, *others) if each.in_cast]
    for each in leaving:
        emit(LeavingCast(each))
        each.in_cast = False
        save_fields(each, "in_cast")
    _report_together(leaving, "left the scene")


def _report_together(characters: Sequence[Character], deed: str) -> None:
    if not characters:
        return
    names = [each.name for each in characters[:_MOST_NAMED]]
    if unnamed := characters[_MOST_NAMED:]:
        names.append(f"{len(unnamed)} more")
    feed.report(characters[0].table_id, f"{get_text_list(names, 'and')} {deed}.")


def delete(character: Character) -> None:
    emit(LeavingCast(character, is_deleted=True))
    character.delete()
    announce(character.table_id, CHARACTERS)

"""Which sheet a member has open."""

from collections.abc import Sequence

from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.sheets.actions.writing import write
from chronicles.sheets.models import (
    OPEN_SHEETS,
    Character,
    OpenSheet,
)
from chronicles.sheets.rules import SHEET_FIELDS


def open_sheet(
    member: Member, character: Character, *, editing: bool = False, twins: Sequence[Character] = ()
) -> None:
    """`twins` get the character's dots when this member is done with editing them."""
    before = OpenSheet.objects.filter(member=member).exclude(twins=[]).first()
    if before:
        _fill_twins(before)
    shown = {"table_id": character.table_id, "character": character, "editing": editing}
    ids = [str(twin.pk) for twin in twins]
    OpenSheet.objects.update_or_create(member=member, defaults={**shown, "twins": ids})
    announce(character.table_id, OPEN_SHEETS)


def _fill_twins(opened: OpenSheet) -> None:
    """But for any that somebody has given dots of its own meanwhile."""
    sheet = opened.character.sheet
    shared = {name: getattr(sheet, name) for name in SHEET_FIELDS if name not in ("name", "damage")}
    for twin in Character.objects.filter(table=opened.table_id, pk__in=opened.twins, traits={}):
        write(twin, **shared)

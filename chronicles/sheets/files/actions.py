from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.db import transaction

from chronicles.live.presses import Refusal
from chronicles.members.models import Member
from chronicles.sheets import actions, schema
from chronicles.sheets.files.previews import NPC, SKIP, UNPLAYED, players_for, updated
from chronicles.sheets.models import Character
from chronicles.sheets.rules import Sheet
from chronicles.tables.actions import lock
from chronicles.tables.models import Table


@transaction.atomic
def take_in(member: Member, chosen: Sequence[tuple[Sheet, str, UUID]]) -> None:
    """Each sheet comes with one of its preview's choices, and the id that it gets if it is new.

    The ids were drawn for the preview, so a form that is sent twice adds nobody twice.
    """
    table = lock(member.chronicle_id)
    seat = Member.objects.filter(pk=member.pk).first()
    if not (table and seat):
        raise Refusal("You no longer have a seat at this table.")
    taken = [_take_one(table, seat, *each) for each in chosen if each[1] != SKIP]
    if not taken:
        raise Refusal("Every character was skipped, so nothing was imported.")
    actions.open_sheet(seat, taken[0])


def _take_one(table: Table, member: Member, sheet: Sheet, choice: str, new_id: UUID) -> Character:
    own = {str(character.pk): character for character in Character.objects.open_to(member)}
    players = {str(player.pk): player for player in players_for(member)}
    if choice in players or (member.is_storyteller and choice in (UNPLAYED, NPC)):
        return own.get(str(new_id)) or actions.create_character(
            table, replace(sheet, is_npc=choice == NPC), player=players.get(choice), pk=new_id
        )
    if not (character := own.get(choice)):
        raise Refusal(f"What you chose for {sheet.name} is no longer here. Nothing was imported.")
    actions.check_book(table, sheet)
    merged = updated(character.sheet, sheet, member)
    actions.write(character, **schema.as_stored(merged) | {"book": merged.book})
    return character

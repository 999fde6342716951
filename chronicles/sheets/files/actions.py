from collections.abc import Mapping, Sequence
from dataclasses import replace
from uuid import UUID

from django.db import transaction

from chronicles.live.presses import Refusal, pressed_by
from chronicles.members.models import Member
from chronicles.sheets import actions
from chronicles.sheets.files.previews import NPC, SKIP, UNPLAYED, players_for
from chronicles.sheets.files.updates import Update
from chronicles.sheets.history.models import Change
from chronicles.sheets.models import Character
from chronicles.sheets.portraits.actions import set_portrait
from chronicles.sheets.rules import Sheet
from chronicles.tables.actions import lock
from chronicles.tables.models import Table


@transaction.atomic
def take_in(
    member: Member,
    chosen: Sequence[tuple[Sheet, str, UUID]],
    updates: Mapping[UUID, Update] | None = None,
    portraits: Mapping[UUID, bytes] | None = None,
) -> None:
    """Each sheet comes with one of its preview's choices, and the id that it gets if it is new.

    The ids were drawn for the preview, so a form that is sent twice adds nobody twice.
    By them `updates` says which changes a sheet brings to a character that is already here.
    """
    table = lock(member.chronicle_id)
    seat = Member.objects.filter(pk=member.pk).first()
    if not (table and seat):
        raise Refusal("You no longer have a seat at this table.")
    taken = []
    for sheet, choice, new_id in chosen:
        if choice == SKIP:
            continue
        with pressed_by(seat.as_viewer()):
            update = (updates or {}).get(new_id, Update())
            taken.append(_take_one(table, seat, sheet, choice, new_id, update))
        if portrait := (portraits or {}).get(new_id):
            set_portrait(taken[-1], portrait)
    if not taken:
        raise Refusal("Every character was skipped, so nothing was imported.")
    if len(taken) == 1:
        actions.open_sheet(seat, taken[0])


def _take_one(
    table: Table, member: Member, sheet: Sheet, choice: str, new_id: UUID, update: Update
) -> Character:
    own = Character.objects.open_to(member)
    players = {str(player.pk): player for player in players_for(member)}
    if choice in players or (member.is_storyteller and choice in (UNPLAYED, NPC)):
        return own.filter(pk=new_id).first() or actions.create_character(
            table, replace(sheet, is_npc=choice == NPC), player=players.get(choice), pk=new_id
        )
    ids = {str(pk): pk for pk in own.values_list("pk", flat=True)}
    if choice not in ids:
        raise Refusal(f"What you chose for {sheet.name} is no longer here. Nothing was imported.")
    character = own.get(pk=ids[choice])
    merged = update.apply(character.sheet, sheet, with_private_notes=member.is_storyteller)
    actions.check_book(table, merged)
    actions.rewrite(character, merged, Change.Reason.IMPORT)
    return character

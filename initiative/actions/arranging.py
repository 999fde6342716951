"""Who is in the order, and where. None of this moves the turn, unless whoever is up is removed."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import F

from chronicles.live.limits import ensure_room
from chronicles.live.publishing import announce
from chronicles.rolls import requests
from chronicles.sheets.actions import LeavingCast, MarkedOut
from chronicles.sheets.conditions import actions as conditions
from chronicles.sheets.models import Character
from initiative import queries
from initiative.actions import running
from initiative.models import MOST_ENTRIES, ORDER, Entry, Filling

PURPOSE = "turn-order"  # Of its roll requests.


def add_characters(table_id: UUID, characters: Iterable[Character], sight: str) -> None:
    """An NPC who is off stage is never shown by being added."""
    present = {entry.character_id for entry in queries.entries(table_id)}
    new = [Entry(character=c, sight=sight) for c in characters if c.pk not in present]
    for entry in new:
        if entry.is_player_character:
            entry.sight = Entry.Sight.SHOWN
        elif entry.is_off_stage and sight == Entry.Sight.SHOWN:
            entry.sight = Entry.Sight.UNTIL_TURN
    _append(table_id, new)


def add_custom(table_id: UUID, name: str, sight: str) -> None:
    _append(table_id, [Entry(custom_name=name, sight=sight)])


def move(entry: Entry, before: Entry | None) -> None:
    """To the end, if it is before nobody."""
    if before != entry:
        order = [other for other in queries.entries(entry.table_id) if other != entry]
        order.insert(order.index(before) if before else len(order), entry)
        arrange(entry.table_id, order)


def nudge(entry: Entry, by: int) -> None:
    order = queries.entries(entry.table_id)
    index = order.index(entry)
    order.insert(max(index + by, 0), order.pop(index))
    arrange(entry.table_id, order)


def arrange(table_id: UUID, order: list[Entry]) -> None:
    """Rows that move equally far are written together, so one drag is two queries."""
    moved_by: dict[int, list[UUID]] = {}
    for position, entry in enumerate(order):
        if entry.position != position:
            moved_by.setdefault(position - entry.position, []).append(entry.pk)
            entry.position = position
    for places, ids in moved_by.items():
        Entry.objects.filter(pk__in=ids).update(position=F("position") + places)
    announce(table_id, ORDER)


def mark(entry: Entry, is_out: bool) -> None:
    entry.is_out = is_out
    entry.save(update_fields=["is_out"])
    announce(entry.table_id, ORDER)


def remove(entry: Entry) -> None:
    running.take_out(entry)
    if entry.character:
        requests.withdraw(entry.table_id, PURPOSE, entry.character)
    else:
        conditions.forget(entry.table_id, entry.pk)
    entry.delete()
    announce(entry.table_id, ORDER)


def remove_leaver(event: LeavingCast) -> None:
    if entry := Entry.objects.filter(character=event.character).first():
        remove(entry)


def mark_character(event: MarkedOut) -> None:
    if entry := Entry.objects.filter(character=event.character).first():
        mark(entry, event.is_out)


def reset(table_id: UUID) -> None:
    running.end(table_id)
    requests.withdraw(table_id, PURPOSE)
    entries = Entry.objects.filter(table=table_id)
    conditions.forget(table_id, *entries.values_list("pk", flat=True))
    entries.delete()
    Filling.objects.filter(table=table_id).update(in_force=False)
    announce(table_id, ORDER)


def _append(table_id: UUID, new: list[Entry]) -> None:
    entries = Entry.objects.filter(table=table_id)
    ensure_room(entries, MOST_ENTRIES, adding=len(new))
    last, filling = entries.last(), queries.filling_in_force(table_id)
    for position, entry in enumerate(new, start=last.position + 1 if last else 0):
        entry.table_id, entry.position = table_id, position
        if filling and (entry.is_player_character or not filling.rule.npcs_stay):
            entry.working = "joined after the order was filled"
    Entry.objects.bulk_create(new)
    announce(table_id, ORDER)

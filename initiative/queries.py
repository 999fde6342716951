"""The queries that actions and panels share."""

from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.prepared import prepared
from chronicles.sheets.rules import SHEET_FIELDS
from initiative.models import Entry, Filling, Run

_SHEETS = [*sorted(set(SHEET_FIELDS) - {"name", "book", "is_npc", "is_mortal"}), "created_at"]


def entries_with_sheets(table_id: UUID) -> list[Entry]:
    return list(Entry.objects.filter(table=table_id).select_related("character"))


@prepared
def entries(table_id: UUID) -> QuerySet[Entry]:
    found = Entry.objects.filter(table=table_id).select_related("character")
    return found.defer(*(f"character__{column}" for column in _SHEETS))


def run(table_id: UUID) -> Run | None:
    return next(iter(_runs(table_id)), None)


@prepared
def _runs(table_id: UUID) -> QuerySet[Run]:
    return Run.objects.filter(table=table_id)


def filling_in_force(table_id: UUID) -> Filling | None:
    return Filling.objects.filter(table=table_id, in_force=True).first()

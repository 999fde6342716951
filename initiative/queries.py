"""The queries that actions and panels share."""

from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.prepared import prepared
from chronicles.live.remembered_rows import RememberedRows
from chronicles.sheets.models import naming_characters
from initiative.models import Entry, Filling, Run

ENTRIES = RememberedRows(
    lambda table_id: naming_characters(Entry.objects.filter(table=table_id)), unshown=["position"]
)


def entries_with_sheets(table_id: UUID) -> list[Entry]:
    return list(Entry.objects.filter(table=table_id).select_related("character"))


def entries(table_id: UUID) -> list[Entry]:
    return ENTRIES.copies(table_id)


def run(table_id: UUID) -> Run | None:
    return next(iter(_runs(table_id)), None)


@prepared
def _runs(table_id: UUID) -> QuerySet[Run]:
    return Run.objects.filter(table=table_id)


def filling(table_id: UUID) -> Filling | None:
    return next(iter(_fillings(table_id)), None)


def filling_in_force(table_id: UUID) -> Filling | None:
    return next((each for each in _fillings(table_id) if each.in_force), None)


@prepared
def _fillings(table_id: UUID) -> QuerySet[Filling]:
    return Filling.objects.filter(table=table_id)

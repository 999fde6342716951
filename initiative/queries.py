"""The queries that actions and panels share."""

from uuid import UUID

from initiative.models import Entry, Filling, Run

_SHEETS = ["details", "traits", "specialties", "powers", "pools", "damage", "created_at"]


def entries(table_id: UUID, *, with_sheets: bool = False) -> list[Entry]:
    found = Entry.objects.filter(table=table_id).select_related("character")
    return list(found if with_sheets else found.defer(*(f"character__{c}" for c in _SHEETS)))


def run(table_id: UUID) -> Run | None:
    try:
        return Run.objects.get(table=table_id)
    except Run.DoesNotExist:
        return None


def filling_in_force(table_id: UUID) -> Filling | None:
    return Filling.objects.filter(table=table_id, in_force=True).first()

"""The table's lock, for code that lies below `tables` or writes to several tables at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from chronicles.live.tools import emit


@dataclass(frozen=True)
class LocksWanted:
    table_ids: list[UUID]


def lock_tables(table_ids: Iterable[UUID]) -> None:
    """In a transaction. They are taken in one order, so that two callers never deadlock."""
    emit(LocksWanted(sorted(set(table_ids))))

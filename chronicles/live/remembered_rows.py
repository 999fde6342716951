"""Loads a table's rows at little more than the cost of those that changed.

Making a row into a model costs several times as much as reading its columns. So the columns are
read every time, and a model is made only of those that are new. Nothing here can go stale.
"""

from collections.abc import Callable, Collection
from copy import copy
from threading import Lock
from typing import Generic, NamedTuple, TypeVar
from uuid import UUID

from cachetools import LRUCache
from django.db.models import Model, QuerySet

from chronicles.live.fingerprints import fingerprint_of
from chronicles.live.prepared import Columns, PreparedQuery
from chronicles.live.snapshots import Snapshot

M = TypeVar("M", bound=Model)

_MOST_REMEMBERED = 10_000  # Rows of one query, over all tables.


class _Known(NamedTuple, Generic[M]):
    row: M
    fingerprint: str


class RememberedRows(Generic[M]):
    """Like `loader`, but its rows outlast the snapshot, so nothing may write to them.

    A change to an `unshown` column, such as a position, does not draw the row's part again. Such a
    query must load all of its model's own columns.
    """

    def __init__(
        self, build: Callable[[UUID], QuerySet[M]], *, unshown: Collection[str] = ()
    ) -> None:
        self._query = PreparedQuery(build)
        self._unshown = unshown
        self._known: LRUCache[UUID, dict[Columns, _Known[M]]] = LRUCache(
            _MOST_REMEMBERED, getsizeof=lambda rows: min(len(rows), _MOST_REMEMBERED)
        )
        self._lock = Lock()

    def __call__(self, snapshot: Snapshot, /) -> list[M]:
        current = self._current(snapshot.table_id)
        for row, fingerprint in current:
            snapshot.fingerprints.note(row, fingerprint)
        return [row for row, _ in current]

    def copies(self, table_id: UUID) -> list[M]:
        """Rows that may be written to, though their related ones may not."""
        return [copy(row) for row, _ in self._current(table_id)]

    def _current(self, table_id: UUID) -> list[_Known[M]]:
        if not (rows := self._query.columns(table_id)):
            return []
        with self._lock:
            known = self._known.get(table_id, {})
        if new := [columns for columns in rows if columns not in known]:
            known = {columns: known[columns] for columns in rows if columns in known}
            for columns, row in zip(new, self._query.models(new), strict=True):
                known[columns] = _Known(row, self._fingerprint(row, columns))
            with self._lock:
                self._known[table_id] = known
        return [known[columns] for columns in rows]

    def _fingerprint(self, row: M, columns: Columns) -> str:
        own = enumerate(row._meta.concrete_fields)
        left_out = {at for at, field in own if field.name in self._unshown}
        return fingerprint_of(*[value for at, value in enumerate(columns) if at not in left_out])

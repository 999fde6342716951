"""Loads a table's long list of rows at little more than the cost of those that changed.

Making a row into a model costs several times as much as reading its columns as text. So the text
is read every time, and a model is made only for text that is new. Nothing here can go stale.
"""

from collections.abc import Collection
from copy import copy
from threading import Lock
from typing import Any, Generic, TypeVar
from uuid import UUID

from cachetools import LRUCache
from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast

from chronicles.live.fingerprints import fingerprint_of
from chronicles.live.prepared import prepared
from chronicles.live.snapshots import Snapshot

M = TypeVar("M", bound=Model)

_MOST_REMEMBERED = 10_000
_MOST_LOADED_SINGLY = 3

_Text = tuple[str | None, ...]  # A row's columns, its id first.


class RememberedRows(Generic[M]):
    """A `load` for `Snapshot.of`. Its rows outlast the snapshot, so nothing may write to them.

    Each row comes with its `related` one, less that one's `deferred` columns. A change to an
    `unshown` column, such as a position, does not draw the row's part again.
    """

    def __init__(
        self,
        model: type[M],
        related: str,
        *,
        deferred: Collection[str] = (),
        unshown: Collection[str] = (),
    ) -> None:
        other: Any = model._meta.get_field(related).related_model
        theirs = [f"{related}__{name}" for name in _columns_of(other) if name not in deferred]
        columns = ["pk", *_columns_of(model), *theirs]
        texts = {f"text_of_{column}": Cast(column, TextField()) for column in columns}

        def with_texts(table_id: UUID) -> QuerySet[Any]:
            found: QuerySet[Any] = model._default_manager.filter(table=table_id).annotate(**texts)
            return found

        def rows(table_id: UUID) -> QuerySet[M]:
            left_out = (f"{related}__{name}" for name in deferred)
            return with_texts(table_id).select_related(related).defer(*left_out)

        self._names = list(texts)
        self._shown = [at for at, column in enumerate(columns) if column not in unshown]
        self._texts = prepared(lambda table_id: with_texts(table_id).values_list(*texts))
        self._all = prepared(rows)
        self._one = prepared(lambda table_id, pk: rows(table_id).filter(pk=pk))
        self._known: LRUCache[_Text, tuple[M, str]] = LRUCache(_MOST_REMEMBERED)
        self._lock = Lock()

    def __call__(self, snapshot: Snapshot, /) -> list[M]:
        current = self._current(snapshot.table_id)
        for row, fingerprint in current:
            snapshot.fingerprints.note(row, fingerprint)
        return [row for row, _ in current]

    def copies(self, table_id: UUID) -> list[M]:
        """Rows that may be written to, though their related ones may not."""
        return [copy(row) for row, _ in self._current(table_id)]

    def _current(self, table_id: UUID) -> list[tuple[M, str]]:
        texts = self._texts(table_id)
        with self._lock:
            found = [self._known.get(text) for text in texts]
        if sum(each is None for each in found) > _MOST_LOADED_SINGLY:
            return self._remember(self._all(table_id))
        current = []
        for text, known in zip(texts, found, strict=True):
            current += [known] if known else self._remember(self._one(table_id, UUID(text[0])))
        return current

    def _remember(self, rows: list[M]) -> list[tuple[M, str]]:
        """Each under the text that was read with it, since it may have changed again meanwhile."""
        remembered = []
        for row in rows:
            text = tuple(map(vars(row).pop, self._names))
            remembered.append((row, fingerprint_of(*[text[at] for at in self._shown])))
            with self._lock:
                self._known[text] = remembered[-1]
        return remembered


def _columns_of(model: type[Model]) -> list[str]:
    return [column.attname for column in model._meta.concrete_fields]

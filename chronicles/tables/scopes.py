"""The rows that a frequent press may touch, found by a prepared query."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from chronicles.live.prepared import prepared
from chronicles.members.models import Member
from chronicles.tables.models import Table

M = TypeVar("M", bound=Model)


class _Form(Protocol):
    table: Table
    member: Member


class PreparedScope(Generic[M]):
    """Stands for a `RowField`'s `within`, and is called like one.

    `at_table` gets the table's id. `for_player` narrows its rows, by the member's id, for anybody
    who is no storyteller. Both are held to the rules of `prepared`.
    """

    def __init__(
        self,
        at_table: Callable[[UUID], QuerySet[M]],
        for_player: Callable[[QuerySet[M], UUID], QuerySet[M]] | None = None,
    ) -> None:
        self._at_table, self._for_player = at_table, for_player
        self._find_any = prepared(lambda table_id, pk: at_table(table_id).filter(pk=pk))
        self._find_own = prepared(
            lambda table_id, pk, member_id: self._own(table_id, member_id).filter(pk=pk)
        )

    def __call__(self, form: _Form) -> QuerySet[M]:
        if form.member.is_storyteller:
            return self._at_table(form.table.pk)
        return self._own(form.table.pk, form.member.pk)

    def where(self, **lookups: object) -> "PreparedScope[M]":
        return PreparedScope(lambda pk: self._at_table(pk).filter(**lookups), self._for_player)

    def find(self, form: _Form, pk: UUID) -> M | None:
        if self._for_player and not form.member.is_storyteller:
            found = self._find_own(form.table.pk, pk, form.member.pk)
        else:
            found = self._find_any(form.table.pk, pk)
        return next(iter(found), None)

    def _own(self, table_id: UUID, member_id: UUID) -> QuerySet[M]:
        rows = self._at_table(table_id)
        return self._for_player(rows, member_id) if self._for_player else rows

"""The base of every admin page whose rows show on a table."""

from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from chronicles.live.publishing import EVERYTHING, announce_to_all

M = TypeVar("M", bound=Model)


class LiveAdmin(admin.ModelAdmin[M]):
    """Sends an admin's edit to the open tables that it touches."""

    table_lookup = "table"
    # Fields that cannot change once the row exists, such as the table that it belongs to.
    fixed_fields: tuple[str, ...] = ("table",)

    can_add = True  # False for rows that only play makes.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.can_add and super().has_add_permission(request)

    def get_readonly_fields(self, request: HttpRequest, obj: M | None = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), *(self.fixed_fields if obj else ())]

    def save_related(
        self, request: HttpRequest, form: ModelForm[M], formsets: Any, change: bool
    ) -> None:
        super().save_related(request, form, formsets, change)
        announce_to_all(self._tables_of([form.instance]), EVERYTHING)

    def delete_model(self, request: HttpRequest, obj: M) -> None:
        self.delete_queryset(request, self.model._default_manager.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[M]) -> None:
        tables = self._tables_of(queryset)
        super().delete_queryset(request, queryset)
        announce_to_all(tables, EVERYTHING)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list and count all that goes with the rows, whispers and signals too."""
        _, _, _, protected = super().get_deleted_objects(objs, request)
        named = [f"{row}, with everything that belongs to it" for row in objs]
        return named, {self.opts.verbose_name_plural: len(named)}, set(), protected

    def _tables_of(self, rows: Iterable[M]) -> set[UUID]:
        found = self.model._default_manager.filter(pk__in=[row.pk for row in rows])
        return set(found.values_list(self.table_lookup, flat=True)) - {None}

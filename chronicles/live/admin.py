"""The base of every admin page whose rows show on a table."""

from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse

from chronicles.live.admin_forms import ChangesForm
from chronicles.live.locking import lock_tables
from chronicles.live.publishing import EVERYTHING, announce_to_all

M = TypeVar("M", bound=Model)


class LiveAdmin(admin.ModelAdmin[M]):
    """Sends an admin's edit to the open tables that it touches."""

    form: type[ModelForm[Any]] = ChangesForm
    table_lookup = "table"
    # Fields that cannot change once the row exists, such as the table that it belongs to.
    fixed_fields: tuple[str, ...] = ("table",)

    can_add = True  # False for rows that only play makes.

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        """Leaves out what belongs to a chronicle that is half imported or half deleted."""
        chronicles = apps.get_model("chronicles.Chronicle").objects
        hidden = chronicles.filter(discard_after__isnull=False).values("pk")
        return super().get_queryset(request).exclude(**{f"{self.table_lookup}__in": hidden})

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.can_add and super().has_add_permission(request)

    def get_readonly_fields(self, request: HttpRequest, obj: M | None = None) -> list[str]:
        return [*super().get_readonly_fields(request, obj), *(self.fixed_fields if obj else ())]

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: dict[str, Any] | None = None,
    ) -> HttpResponse:
        """The row is read again under the lock, so no press comes between reading and saving."""
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        with transaction.atomic():
            if object_id and (row := self.get_object(request, unquote(object_id))):
                lock_tables(self._tables_of([row]))
            return super().changeform_view(request, object_id, form_url, extra_context)

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        if not change and (table_id := getattr(obj, "table_id", None)):
            lock_tables({table_id})
        super().save_model(request, obj, form, change)

    def save_related(
        self, request: HttpRequest, form: ModelForm[M], formsets: Any, change: bool
    ) -> None:
        super().save_related(request, form, formsets, change)
        announce_to_all(self._tables_of([form.instance]), EVERYTHING)

    def delete_model(self, request: HttpRequest, obj: M) -> None:
        self.delete_queryset(request, self.model._default_manager.filter(pk=obj.pk))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[M]) -> None:
        tables = self._tables_of(queryset)
        lock_tables(tables)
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

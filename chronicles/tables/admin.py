from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from chronicles.live.admin import LiveAdmin
from chronicles.live.admin_forms import ChangesForm
from chronicles.members import actions as members
from chronicles.members.models import NAME_LENGTH, Chronicle, Member, User
from chronicles.tables import actions
from chronicles.tables.models import Session, Table


class NewChronicleForm(ChangesForm[Chronicle]):
    storyteller = forms.CharField(help_text="The username of its first storyteller.")

    def clean_storyteller(self) -> User:
        try:
            return User.objects.get_by_natural_key(self.cleaned_data["storyteller"])
        except User.DoesNotExist:
            raise forms.ValidationError("There is no such user.") from None


@admin.register(Chronicle)
class ChronicleAdmin(LiveAdmin[Chronicle]):
    table_lookup = "pk"
    fixed_fields = ("created_at",)
    list_display = ["name", "kind", "created_at"]
    list_filter = ["kind", "created_at"]
    search_fields = ["name", "members__name"]
    actions = ["renew_invitations"]

    def get_form(
        self,
        request: HttpRequest,
        obj: Chronicle | None = None,
        change: bool = False,
        **kwargs: Any,
    ) -> Any:
        return super().get_form(
            request, obj, change, **kwargs, form=self.form if obj else NewChronicleForm
        )

    def save_model(self, request: HttpRequest, obj: Chronicle, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        Table.objects.get_or_create(chronicle=obj)
        if user := form.cleaned_data.get("storyteller"):
            members.join(obj, user, str(user)[:NAME_LENGTH], Member.Role.STORYTELLER)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Chronicle]) -> None:
        for chronicle in queryset:
            actions.delete(chronicle)

    @admin.action(
        description="Renew the invitations of selected chronicles", permissions=["change"]
    )
    def renew_invitations(self, request: HttpRequest, queryset: QuerySet[Chronicle]) -> None:
        for chronicle in queryset:
            members.renew_invitation(chronicle)


@admin.register(Table)
class TableAdmin(LiveAdmin[Table]):
    """A table is added and deleted with its chronicle."""

    table_lookup = "pk"
    can_add = False
    fixed_fields = ("chronicle", "paused_at")
    list_display = ["chronicle", "paused_at", "game_date", "game_time"]
    list_filter = [("paused_at", admin.EmptyFieldListFilter), "chronicle__kind"]
    search_fields = ["chronicle__name"]
    actions = ["pause", "resume"]

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False

    @admin.action(description="Pause selected tables", permissions=["change"])
    @transaction.atomic
    def pause(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        for table in queryset.select_for_update():
            actions.pause(table)

    @admin.action(description="Resume selected tables", permissions=["change"])
    @transaction.atomic
    def resume(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        for table in queryset.select_for_update():
            actions.resume(table)


@admin.register(Session)
class SessionAdmin(LiveAdmin[Session]):
    can_add = False
    list_display = ["__str__", "table", "started_at", "ended_at"]
    list_filter = [("ended_at", admin.EmptyFieldListFilter), "started_at"]
    search_fields = ["table__chronicle__name"]

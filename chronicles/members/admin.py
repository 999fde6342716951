from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from chronicles.live.admin import LiveAdmin
from chronicles.live.admin_forms import ChangesForm
from chronicles.live.locking import lock_tables
from chronicles.live.tools import emit
from chronicles.members import accounts, actions
from chronicles.members.events import StorytellersChanging
from chronicles.members.links import shareable_url
from chronicles.members.models import Chronicle, Coterie, Member, SeatLink, User


def _orphaned_by(leaving: QuerySet[Member]) -> list[str]:
    """The chronicles that would have no storyteller without these seats, in words for an admin."""
    told = Member.objects.filter(role=Member.Role.STORYTELLER)
    orphans = Chronicle.objects.filter(pk__in=told.filter(pk__in=leaving).values("chronicle"))
    return [
        f"{chronicle} would have no storyteller. Make someone else one, or delete it, first."
        for chronicle in orphans.exclude(pk__in=told.exclude(pk__in=leaving).values("chronicle"))
    ]


@admin.register(User)
class UserAdmin(LiveAdmin[User], auth.UserAdmin[User]):
    form: Any = UserChangeForm
    table_lookup = "seats__chronicle"
    fixed_fields = ()
    list_display = ["username", "name", "is_staff", "is_active", "date_joined"]
    search_fields = ["username", "name", "email"]
    fieldsets = [
        (None, {"fields": ["username", "password", "name", "email"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]

    actions = ["make_reset_links"]

    @admin.action(description="Make a password reset link", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            link, _ = shareable_url(request, accounts.reset_path(user))
            self.message_user(request, f"Give {user.username} this link. It works once: {link}")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *listed, protected = super().get_deleted_objects(objs, request)
        return *listed, [*protected, *_orphaned_by(Member.objects.filter(user__in=objs))]

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        seats = Member.objects.filter(user__in=queryset)
        with transaction.atomic():
            self.admin_site.get_model_admin(Member).delete_queryset(request, seats)
            super().delete_queryset(request, queryset)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:  # noqa: A002
        response = super().user_change_password(request, id, form_url)
        if request.method == "POST" and response.status_code == 302:
            accounts.credentials_changed(User.objects.get(pk=id))
        return response


class MemberForm(ChangesForm[Member]):
    def clean_role(self) -> str:
        role: str = self.cleaned_data["role"]
        if role != Member.Role.STORYTELLER and "role" in self.changed_data:
            for problem in _orphaned_by(Member.objects.filter(pk=self.instance.pk)):
                raise ValidationError(problem)
        return role


@admin.register(Member)
class MemberAdmin(LiveAdmin[Member]):
    form = MemberForm
    table_lookup = "chronicle"
    fixed_fields = ("chronicle", "user")
    list_display = ["name", "chronicle", "role", "user", "joined_at"]
    list_filter = ["role", "chronicle__kind"]
    search_fields = ["name", "chronicle__name", "user__username"]
    autocomplete_fields = ["chronicle", "user"]

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        if not change:
            emit(StorytellersChanging(obj.chronicle_id))
        elif (stored := Member.objects.get(pk=obj.pk)).role != obj.role:
            actions.set_role(stored, Member.Role(obj.role))
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *listed, protected = super().get_deleted_objects(objs, request)
        leaving = Member.objects.filter(pk__in=[member.pk for member in objs])
        return *listed, [*protected, *_orphaned_by(leaving)]

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Member]) -> None:
        lock_tables(set(queryset.values_list("chronicle", flat=True)))
        for member in queryset:
            actions.remove(member)


class CoterieForm(ChangesForm[Coterie]):
    def clean(self) -> dict[str, Any]:
        changes = super().clean()
        chronicle = self.cleaned_data.get("chronicle")
        chronicle_id = chronicle.pk if chronicle else self.instance.chronicle_id
        if any(m.chronicle_id != chronicle_id for m in self.cleaned_data.get("members", [])):
            self.add_error("members", "Choose members of this coterie's chronicle.")
        return changes


@admin.register(Coterie)
class CoterieAdmin(LiveAdmin[Coterie]):
    form = CoterieForm
    table_lookup = "chronicle"
    fixed_fields = ("chronicle",)
    list_display = ["name", "chronicle"]
    list_filter = ["chronicle__kind"]
    search_fields = ["name", "chronicle__name"]
    autocomplete_fields = ["chronicle", "members"]


@admin.register(SeatLink)
class SeatLinkAdmin(LiveAdmin[SeatLink]):
    table_lookup = "member__chronicle"
    can_add = False
    fixed_fields = ("member", "reissued")
    list_display = ["member", "member__chronicle", "reissued", "expires_at"]
    list_filter = ["reissued", "expires_at"]
    search_fields = ["member__name", "member__chronicle__name"]

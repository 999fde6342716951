from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from tabletwin.games.workshop.models import Design, Playtest, Version


class WorkshopAdmin(admin.ModelAdmin[Any]):
    """Only the workshop makes these, since it checks what it saves."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Design)
class DesignAdmin(WorkshopAdmin):
    list_display = ["name", "owner", "is_shared", "playable", "published"]
    list_filter = ["is_shared"]
    search_fields = ["name", "owner__username"]
    autocomplete_fields = ["owner"]

    def save_model(self, request: HttpRequest, obj: Design, form: Any, change: bool) -> None:
        if "is_shared" in form.changed_data:
            obj.published = obj.playable if obj.is_shared else None
        super().save_model(request, obj, form, change)


@admin.register(Version)
class VersionAdmin(WorkshopAdmin):
    list_display = ["__str__", "design", "saved_at"]
    list_filter = ["saved_at"]
    search_fields = ["design__name", "source"]
    readonly_fields = ["design", "number", "source", "saved_at"]


@admin.register(Playtest)
class PlaytestAdmin(WorkshopAdmin):
    list_display = ["__str__", "version__design", "state", "started_at"]
    list_filter = ["state", "started_at"]
    search_fields = ["version__design__name"]
    readonly_fields = ["version", "games", "problem", "started_at"]

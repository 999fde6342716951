from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from chronicles.feed.models import Line
from chronicles.live.admin import LiveAdmin


@admin.register(Line)
class LineAdmin(LiveAdmin[Line]):
    """What the whole table read. Whispers are not here."""

    can_add = False
    fixed_fields = ("table", "kind", "by_storyteller", "created_at")
    list_display = ["text", "author_name", "table", "created_at"]
    list_filter = ["kind", "created_at"]
    search_fields = ["text", "author_name", "table__chronicle__name"]
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Line]:
        return super().get_queryset(request).filter(whisper_with=None, storytellers_only=False)

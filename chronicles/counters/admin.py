from django.contrib import admin

from chronicles.counters.models import ChangeRequest, Counter
from chronicles.live.admin import LiveAdmin


@admin.register(Counter)
class CounterAdmin(LiveAdmin[Counter]):
    list_display = ["name", "table", "value", "shown_as", "who_changes", "who_sees", "pinned"]
    list_filter = ["shown_as", "who_changes", "who_sees", "pinned"]
    search_fields = ["name", "table__chronicle__name"]
    autocomplete_fields = ["table", "coterie"]


@admin.register(ChangeRequest)
class ChangeRequestAdmin(LiveAdmin[ChangeRequest]):
    can_add = False
    fixed_fields = ("table", "counter", "member", "state")
    list_display = ["__str__", "table", "member", "state", "created_at"]
    list_filter = ["state", "created_at"]
    search_fields = ["counter__name", "member__name", "table__chronicle__name"]

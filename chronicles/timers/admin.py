from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.timers.models import Timer


@admin.register(Timer)
class TimerAdmin(LiveAdmin[Timer]):
    can_add = False
    fixed_fields = ("table", "used", "created_at")
    list_display = ["__str__", "table", "length", "only_for", "created_at"]
    list_filter = [("length", admin.EmptyFieldListFilter), "created_at"]
    search_fields = ["label", "table__chronicle__name"]
    autocomplete_fields = ["only_for"]

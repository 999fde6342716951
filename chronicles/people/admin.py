from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.people.models import Presence


@admin.register(Presence)
class PresenceAdmin(LiveAdmin[Presence]):
    table_lookup = "member__chronicle"
    can_add = False
    fixed_fields = ("member", "renewed_at")
    list_display = ["member", "member__chronicle", "renewed_at"]
    list_filter = ["member__role", "renewed_at"]
    search_fields = ["member__name", "member__chronicle__name"]

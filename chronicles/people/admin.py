from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.people.models import Presence


@admin.register(Presence)
class PresenceAdmin(LiveAdmin[Presence]):
    table_lookup = "member__chronicle"
    can_add = False
    fixed_fields = ("member", "since")
    list_display = ["member", "member__chronicle", "since"]
    list_filter = ["member__role", "since"]
    search_fields = ["member__name", "member__chronicle__name"]

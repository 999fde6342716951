from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from initiative.models import Entry, Filling, PastTurn, Run, Standing


@admin.register(Entry)
class EntryAdmin(LiveAdmin[Entry]):
    list_display = ["__str__", "table", "position", "number", "sight", "is_out"]
    list_filter = ["character__is_npc"]
    list_select_related = ["table__chronicle", "character"]
    search_fields = ["custom_name", "character__name", "table__chronicle__name"]
    autocomplete_fields = ["table", "character"]


@admin.register(Run, PastTurn)
class StandingAdmin(LiveAdmin[Standing]):
    can_add = False
    list_display = ["table", "round", "up"]
    list_filter = ["table__chronicle__kind"]
    search_fields = ["table__chronicle__name"]
    autocomplete_fields = ["up"]


@admin.register(Filling)
class FillingAdmin(LiveAdmin[Filling]):
    can_add = False
    list_display = ["table", "rule_key", "in_force"]
    list_filter = ["rule_key"]
    search_fields = ["table__chronicle__name"]

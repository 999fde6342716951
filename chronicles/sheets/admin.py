from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.sheets.models import Character


@admin.register(Character)
class CharacterAdmin(LiveAdmin[Character]):
    list_display = ["name", "table", "is_npc", "player", "in_cast"]
    list_filter = ["is_npc", "in_cast"]
    list_select_related = ["table__chronicle", "player"]
    search_fields = ["name", "table__chronicle__name", "player__name"]
    autocomplete_fields = ["table", "player"]

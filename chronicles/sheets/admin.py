from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.sheets.conditions.models import Condition, RoundKeeper
from chronicles.sheets.models import Character, OpenSheet


@admin.register(Character)
class CharacterAdmin(LiveAdmin[Character]):
    list_display = ["name", "table", "book", "is_npc", "player", "in_cast"]
    list_filter = ["book", "is_npc", "in_cast"]
    list_select_related = ["table__chronicle", "player"]
    search_fields = ["name", "table__chronicle__name", "player__name"]
    autocomplete_fields = ["table", "player"]


@admin.register(OpenSheet)
class OpenSheetAdmin(LiveAdmin[OpenSheet]):
    can_add = False
    fixed_fields = ("table", "member", "character")
    list_display = ["member", "character", "table", "editing"]
    list_filter = ["editing"]
    search_fields = ["character__name", "member__name", "table__chronicle__name"]


@admin.register(Condition)
class ConditionAdmin(LiveAdmin[Condition]):
    can_add = False
    fixed_fields = ("table", "character", "ends", "rounds_left")
    list_display = ["name", "character", "table", "hidden", "ends", "rounds_left"]
    list_filter = ["ends", "hidden"]
    search_fields = ["name", "character__name", "table__chronicle__name"]


@admin.register(RoundKeeper)
class RoundKeeperAdmin(LiveAdmin[RoundKeeper]):
    can_add = False
    fixed_fields = ("table", "name", "round", "turn")
    list_display = ["name", "table", "round"]
    list_filter = ["name"]
    search_fields = ["table__chronicle__name"]

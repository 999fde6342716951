from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.rolls.models import DiceSettings, LastRoll, RollRequest, SecretRoller


@admin.register(LastRoll)
class LastRollAdmin(LiveAdmin[LastRoll]):
    """A roll may be secret, so its dice and its title are not here."""

    can_add = False
    fields = ["table", "member", "character", "can_reroll"]
    fixed_fields = ("table", "member", "character")
    list_display = ["character", "member", "table", "can_reroll"]
    list_filter = ["can_reroll"]
    search_fields = ["character__name", "table__chronicle__name"]


@admin.register(RollRequest)
class RollRequestAdmin(LiveAdmin[RollRequest]):
    can_add = False
    fixed_fields = ("table", "character")
    list_display = ["title", "character", "table", "created_at"]
    list_filter = ["secret"]
    search_fields = ["title", "character__name", "table__chronicle__name"]


@admin.register(SecretRoller)
class SecretRollerAdmin(LiveAdmin[SecretRoller]):
    can_add = False
    fixed_fields = ("table", "member")
    list_display = ["member", "table"]
    list_filter = ["member__role"]
    search_fields = ["member__name", "table__chronicle__name"]


@admin.register(DiceSettings)
class DiceSettingsAdmin(LiveAdmin[DiceSettings]):
    list_display = ["table", "v6_success"]
    list_filter = ["v6_success"]
    search_fields = ["table__chronicle__name"]
    autocomplete_fields = ["table"]

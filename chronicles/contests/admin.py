from django.contrib import admin

from chronicles.contests.models import Contest
from chronicles.live.admin import LiveAdmin


@admin.register(Contest)
class ContestAdmin(LiveAdmin[Contest]):
    """A roll may be secret, so its dice are not here."""

    can_add = False
    fixed_fields = ("table", "attacker", "defender", "state")
    list_display = ["__str__", "table", "state", "created_at"]
    list_filter = ["state"]
    search_fields = ["attacker__name", "defender__name", "table__chronicle__name"]

from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from fecht.course.models import Fecht, FechtSettings
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.phases.models import PhaseList


@admin.register(FechtSettings)
class FechtSettingsAdmin(LiveAdmin[FechtSettings]):
    list_display = ["table", "players_may_start"]
    list_filter = ["players_may_start"]
    search_fields = ["table__chronicle__name"]
    autocomplete_fields = ["table"]


@admin.register(PhaseList)
class PhaseListAdmin(LiveAdmin[PhaseList]):
    list_display = ["name", "table", "author"]
    list_filter = ["table__chronicle__kind"]
    search_fields = ["name", "table__chronicle__name"]
    autocomplete_fields = ["table", "author"]


@admin.register(Fecht)
class FechtAdmin(LiveAdmin[Fecht]):
    can_add = False
    list_display = ["table", "game_master", "round", "phase_number", "started_at"]
    list_filter = ["started_at"]
    search_fields = ["table__chronicle__name"]
    autocomplete_fields = ["game_master"]


@admin.register(Fighter)
class FighterAdmin(LiveAdmin[Fighter]):
    can_add = False
    fixed_fields = ("table", "fecht", "character", "state")
    list_display = ["__str__", "table", "side", "state"]
    list_filter = ["state"]
    search_fields = ["name", "table__chronicle__name"]
    autocomplete_fields = ["runner"]


@admin.register(Manoeuvre)
class ManoeuvreAdmin(LiveAdmin[Manoeuvre]):
    can_add = False
    fixed_fields = ("table", "fecht", "fighter")
    list_display = ["__str__", "table", "fighter", "slot", "state"]
    list_filter = ["state"]
    search_fields = ["label", "table__chronicle__name"]

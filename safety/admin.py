"""Signals and people's answers have no page here, on purpose."""

from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from safety.models import Policy, Questionnaire, Round, Theme


@admin.register(Policy)
class PolicyAdmin(LiveAdmin[Policy]):
    list_display = ["table", "named", "discreet", "pauses_table"]
    list_filter = ["named", "discreet", "pauses_table"]
    search_fields = ["table__chronicle__name"]
    autocomplete_fields = ["table"]


@admin.register(Theme)
class ThemeAdmin(LiveAdmin[Theme]):
    list_display = ["name", "table"]
    list_filter = ["table__chronicle__kind"]
    search_fields = ["name", "table__chronicle__name"]
    autocomplete_fields = ["table"]


@admin.register(Questionnaire)
class QuestionnaireAdmin(LiveAdmin[Questionnaire]):
    can_add = False
    fixed_fields = ("table", "questions")
    list_display = ["table"]
    list_filter = ["table__chronicle__kind"]
    search_fields = ["table__chronicle__name"]


@admin.register(Round)
class RoundAdmin(LiveAdmin[Round]):
    can_add = False
    fixed_fields = ("table", "tool", "session", "questions", "opened_at", "closed_at")
    list_display = ["title", "table", "opened_at", "closed_at"]
    list_filter = ["tool", "opened_at"]
    search_fields = ["title", "table__chronicle__name"]

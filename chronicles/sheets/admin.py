from itertools import groupby
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from chronicles.live.admin import LiveAdmin
from chronicles.sheets import admin_forms
from chronicles.sheets.conditions.models import Condition, RoundKeeper
from chronicles.sheets.history import recording
from chronicles.sheets.history.models import Change
from chronicles.sheets.history.rules import between
from chronicles.sheets.models import Character, OpenSheet


@admin.register(Character)
class CharacterAdmin(LiveAdmin[Character]):
    list_display = ["name", "table", "book", "is_npc", "player", "in_cast"]
    list_filter = ["book", "is_npc", "in_cast"]
    list_select_related = ["table__chronicle", "player"]
    search_fields = ["name", "table__chronicle__name", "player__name"]
    autocomplete_fields = ["table", "player"]
    readonly_fields = ["problem"]

    @admin.display(description="Problem")
    def problem(self, character: Character) -> str:
        return character.fault

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        stored = Character.objects.filter(pk=obj.pk).first()
        super().save_model(request, obj, form, change)
        if stored and not stored.fault:
            recording.record(obj, between(stored.sheet, obj.sheet), Change.Reason.ADMIN)

    def get_fieldsets(self, request: HttpRequest, obj: Character | None = None) -> Any:
        who = ["table", "name", "book", ("is_npc", "is_mortal"), "player", "in_cast"]
        if not obj:
            return [(None, {"fields": who})]
        numbers = []
        for heading, group in groupby(admin_forms.cells(obj), lambda cell: cell.heading):
            names = [cell.field_name for cell in group]
            rows = [tuple(names[start : start + 3]) for start in range(0, len(names), 3)]
            numbers.append((heading, {"fields": rows}))
        words = [
            "details",
            "specialties",
            "powers",
            "advantages",
            "saved_rolls",
            "modifiers",
            "convictions",
            "experience",
            "notes",
            "private_notes",
        ]
        return [
            (None, {"fields": ["problem", *who] if obj.fault else who}),
            *numbers,
            ("Add a trait", {"fields": [("new_trait", "new_trait_dots")]}),
            ("Words", {"fields": words}),
        ]

    def get_form(
        self,
        request: HttpRequest,
        obj: Character | None = None,
        change: bool = False,
        **kwargs: Any,
    ) -> Any:
        form: type = admin_forms.NewCharacterForm
        if obj:
            fields = {cell.field_name: cell.field(obj) for cell in admin_forms.cells(obj)}
            form = type("CharacterForm", (admin_forms.CharacterForm,), fields)
        return super().get_form(request, obj, change, **kwargs | {"form": form})


@admin.register(Change)
class ChangeAdmin(LiveAdmin[Change]):
    can_add = False
    fixed_fields = ("table", "character", "by", "reason", "in_words", "is_private", "created_at")
    list_display = ["created_at", "character", "in_words", "by", "reason", "table"]
    list_filter = ["reason", "is_in_ledger", "is_undone"]
    list_select_related = ["table__chronicle", "character", "by"]
    ordering = ["-created_at"]
    search_fields = ["character__name", "note", "table__chronicle__name"]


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
    fixed_fields = ("table", "character", "ends", "rounds_left", "dice")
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

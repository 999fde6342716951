from django import forms
from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.live.admin_forms import ChangesForm
from initiative.models import Entry, Filling, PastTurn, Run, Standing
from initiative.rules.scoring import HIGHEST_NUMBER, offered


class _EntryForm(ChangesForm[Entry]):
    number = forms.IntegerField(min_value=-HIGHEST_NUMBER, max_value=HIGHEST_NUMBER, required=False)


class _StandingForm(ChangesForm[Standing]):
    round = forms.IntegerField(min_value=1, max_value=1_000_000)


class _FillingForm(ChangesForm[Filling]):
    def clean_rule_key(self) -> str:
        key: str = self.cleaned_data["rule_key"]
        if key not in [rule.key for rule in offered(self.instance.table.chronicle.kind)]:
            raise forms.ValidationError("This kind of chronicle does not have that rule.")
        return key


@admin.register(Entry)
class EntryAdmin(LiveAdmin[Entry]):
    form = _EntryForm
    list_display = ["__str__", "table", "position", "number", "sight", "is_out"]
    list_filter = ["character__is_npc"]
    list_select_related = ["table__chronicle", "character"]
    search_fields = ["custom_name", "character__name", "table__chronicle__name"]
    autocomplete_fields = ["table", "character"]


@admin.register(Run, PastTurn)
class StandingAdmin(LiveAdmin[Standing]):
    form = _StandingForm
    can_add = False
    list_display = ["table", "round", "up"]
    list_filter = ["table__chronicle__kind"]
    search_fields = ["table__chronicle__name"]
    autocomplete_fields = ["up"]


@admin.register(Filling)
class FillingAdmin(LiveAdmin[Filling]):
    form = _FillingForm
    can_add = False
    list_display = ["table", "rule_key", "in_force"]
    list_filter = ["rule_key"]
    search_fields = ["table__chronicle__name"]

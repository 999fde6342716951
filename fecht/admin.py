from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import admin
from django.utils.text import capfirst

from chronicles.dice.chance import BadRoll
from chronicles.live.admin import LiveAdmin
from chronicles.live.admin_forms import ChangesForm
from fecht import dice
from fecht.course.models import Fecht, FechtSettings
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.manoeuvres.rules import split_flags
from fecht.phases.models import PhaseList


@contextmanager
def _rollable() -> Iterator[None]:
    try:
        yield
    except BadRoll as error:
        raise forms.ValidationError(capfirst(str(error))) from None


class _FighterForm(ChangesForm[Fighter]):
    def clean_side(self) -> str:
        side, sides = str(self.cleaned_data["side"]), self.instance.fecht.sides
        if side not in ["", self.instance.side, *sides]:
            raise forms.ValidationError(f"The sides are {', '.join(sides)}.")
        return side

    def clean_expression(self) -> str:
        text = str(self.cleaned_data["expression"])
        if text and "expression" in self.changed_data:
            with _rollable():
                dice.roll_notation(self.instance, split_flags(text)[0], dice.practice_die())
        return text


class _ManoeuvreForm(ChangesForm[Manoeuvre]):
    def clean_roll(self) -> str:
        text = str(self.cleaned_data["roll"])
        if text and "roll" in self.changed_data:
            with _rollable():
                dice.rehearse(self.instance.fighter, text)
        return text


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
    form = _FighterForm
    can_add = False
    fixed_fields = ("table", "fecht", "character", "state")
    list_display = ["__str__", "table", "side", "state"]
    list_filter = ["state"]
    search_fields = ["name", "table__chronicle__name"]
    autocomplete_fields = ["runner"]


@admin.register(Manoeuvre)
class ManoeuvreAdmin(LiveAdmin[Manoeuvre]):
    form = _ManoeuvreForm
    can_add = False
    fixed_fields = ("table", "fecht", "fighter")
    list_display = ["__str__", "table", "fighter", "slot", "state"]
    list_filter = ["state"]
    search_fields = ["label", "table__chronicle__name"]

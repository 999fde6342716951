from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.live.forms import Segments
from chronicles.sheets.conditions.models import CONDITION_NAME_LENGTH, MOST_ROUNDS, Condition
from chronicles.sheets.forms import CharacterForm, DiceForm
from chronicles.tables.press_forms import PressForm, RowField


class TermsForm(PressForm):
    """What `actions.put` takes. A subclass adds the bearer."""

    USUAL = ("Blinded", "Frenzied", "Grappled", "Hidden", "On fire", "Prone", "Staked", "Stunned")

    name = forms.CharField(
        max_length=CONDITION_NAME_LENGTH, widget=forms.TextInput({"list": "usual-conditions"})
    )
    ends = forms.ChoiceField(
        choices=Condition.Ends.choices, initial=Condition.Ends.BY_HAND, widget=Segments
    )
    rounds = forms.IntegerField(
        min_value=1,
        max_value=MOST_ROUNDS,
        initial=2,
        required=False,
        help_text="The turn order or a fecht counts them down.",
    )
    hidden = forms.BooleanField(label="Hidden from players", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.member.is_storyteller:
            del self.fields["hidden"]

    def clean_rounds(self) -> int | None:
        rounds: int | None = self.cleaned_data["rounds"]
        if self.cleaned_data.get("ends") == Condition.Ends.AFTER_ROUNDS and not rounds:
            raise forms.ValidationError("Say how many rounds.")
        return rounds


class CharacterTermsForm(DiceForm, CharacterForm, TermsForm):
    field_order = ["character", "name", "dice", "pools"]


def endable(form: PressForm) -> QuerySet[Condition]:
    conditions = form.table.conditions.all()
    if form.member.is_storyteller:
        return conditions
    return conditions.filter(hidden=False, character__player=form.member)


class ConditionForm(PressForm):
    condition = RowField(endable, gone="That condition has already ended.")


class HidingForm(ConditionForm):
    hidden = forms.BooleanField(required=False)

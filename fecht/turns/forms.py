from django import forms

from chronicles.tables.press_forms import RowsField
from fecht.fighters.models import Fighter
from fecht.forms import DirectingForm, FighterForm, TimelyForm


class NextTurnForm(DirectingForm, TimelyForm):
    pass


class ForceEndForm(DirectingForm, TimelyForm):
    keep = forms.BooleanField(required=False)


class CallForm(DirectingForm):
    fighters = RowsField(
        lambda form: form.table.fighters.filter(
            state=Fighter.State.FIGHTING, turn=Fighter.Turn.NONE
        ).select_related("character"),
        gone="One of those is in the turn already, or out of the fecht.",
        error_messages={"required": "Tick at least one fighter."},
    )
    instead = forms.BooleanField(label="Instead of their turn on the ladder", required=False)


class PickForm(FighterForm, TimelyForm):
    button = forms.IntegerField()
    private = forms.BooleanField(required=False)

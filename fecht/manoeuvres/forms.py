from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.dice.chance import BadRoll
from chronicles.tables.press_forms import PressForm, RowField
from chronicles.tables.scopes import PreparedScope
from fecht import dice
from fecht.fighters.models import Fighter
from fecht.forms import DirectingForm, FighterForm, TimelyForm, directed, obeying
from fecht.manoeuvres.models import Manoeuvre
from fecht.manoeuvres.rules import COMMENT_LENGTH, LABEL_LENGTH, ROLL_LENGTH, Declaration

GONE = "That manoeuvre is no longer waiting."


waiting = PreparedScope(
    lambda table_id: Manoeuvre.objects.filter(table=table_id, state=Manoeuvre.State.WAITING)
)


def editable(form: PressForm) -> QuerySet[Manoeuvre]:
    return waiting(form).filter(fecht__in=directed(form), fighter__in=obeying(form))


class DeclarationForm(PressForm):
    label = forms.CharField(label="Manoeuvre", max_length=LABEL_LENGTH, required=False)
    roll = forms.CharField(
        max_length=ROLL_LENGTH,
        required=False,
        help_text="Optional: 1d6+3, 8d10>=7, or a sheet’s pool, as in Strength + Brawl vs 7.",
    )
    comment = forms.CharField(max_length=COMMENT_LENGTH, required=False)

    @property
    def is_blank(self) -> bool:
        return not (self.cleaned_data["label"] or self.cleaned_data["roll"])

    def declaration(self, fighter: Fighter) -> Declaration:
        """Nobody need know `\\s` here: a roll with a target counts its successes."""
        data = self.cleaned_data
        try:
            counts = dice.rehearse(fighter, data["roll"]).successes is not None
        except BadRoll:
            counts = False
        return Declaration(data["label"], data["roll"], data["comment"], counts)


class DeclareForm(FighterForm, TimelyForm, DeclarationForm):
    ends = forms.BooleanField(required=False)


class ReplyForm(TimelyForm, DeclarationForm):
    to = RowField(lambda form: waiting(form).filter(number__isnull=False, reply=0), gone=GONE)
    fighter = RowField(
        lambda form: obeying(form).filter(turn=Fighter.Turn.AWAITED),
        widget=forms.Select,
        empty_label=None,
        gone="It is not that fighter’s turn.",
    )

    def prefill(self, **rows: Any) -> None:
        super().prefill(**rows)
        awaited = obeying(self).filter(turn=Fighter.Turn.AWAITED)
        able = sorted(awaited, key=lambda fighter: not fighter.belongs_to(self.viewer))
        self.initial["fighter"] = next(iter(able), None)
        if len(able) == 1 and able[0].belongs_to(self.viewer):
            self.fields["fighter"].widget = forms.HiddenInput()


class EditForm(DeclarationForm):
    manoeuvre = RowField(editable, gone=GONE)

    def prefill(self, **rows: Any) -> None:
        super().prefill(**rows, **rows["manoeuvre"].declaration._asdict())


class CancelForm(PressForm):
    manoeuvre = RowField(waiting, gone=GONE)


class ResolveForm(DirectingForm):
    seen = RowField(waiting, gone="That one has just been resolved.")
    every = forms.BooleanField(required=False)

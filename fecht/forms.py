"""What the forms of a fecht's presses share."""

from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Q, QuerySet

from chronicles.live.prepared import prepared
from chronicles.tables.press_forms import PressForm, RowField
from chronicles.tables.scopes import PreparedScope
from fecht import access
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter


def at_the_table(form: PressForm) -> QuerySet[Fecht]:
    return Fecht.objects.filter(table=form.table)


@prepared
def _turns_at(table_id: UUID) -> QuerySet[Any]:
    return Fecht.objects.filter(table=table_id).values_list("turn", flat=True)


def _obeying_a_player(fighters: QuerySet[Fighter], me: UUID) -> QuerySet[Fighter]:
    theirs = Q(character__player=me) | Q(character__player=None, runner=me)
    return fighters.filter(theirs | Q(fecht__game_master=me)).exclude(character__is_npc=True)


directed = PreparedScope(
    lambda table_id: Fecht.objects.filter(table=table_id),
    for_player=lambda fechts, me: fechts.filter(game_master=me),
)
obeying = PreparedScope(
    lambda table_id: Fighter.objects.filter(table=table_id).select_related("character", "fecht"),
    for_player=_obeying_a_player,
)


class DirectingForm(PressForm):
    fecht = RowField(directed, gone=f"{access.NOT_GAME_MASTER} Or the fecht has ended.")

    def clean_fecht(self) -> Fecht:
        fecht: Fecht = self.cleaned_data["fecht"]
        fecht.table = self.table  # Saves reading it again.
        return fecht


class FighterForm(PressForm):
    fighter = RowField(obeying, gone="That fighter has left the fecht, or is not yours.")

    def clean_fighter(self) -> Fighter:
        fighter: Fighter = self.cleaned_data["fighter"]
        fighter.fecht.table = self.table
        return fighter


class TimelyForm(PressForm):
    """Carries the turn that the presser saw, so a double click or a stale tab skips nothing."""

    turn = forms.UUIDField(widget=forms.HiddenInput)

    def prefill(self, **rows: Any) -> None:
        super().prefill(**rows)
        self.initial["turn"] = at_the_table(self).values_list("turn", flat=True).first()

    def clean_turn(self) -> None:
        if _turns_at(self.table.pk) != [self.cleaned_data["turn"]]:
            raise forms.ValidationError("The fecht has moved on. Look at the board again.")

from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.members.models import NAME_LENGTH, Coterie, Member
from chronicles.tables.press_forms import PressForm, RowField, RowsField

LEFT = "They are no longer in this chronicle."
DISBANDED = "That coterie is gone."


def members(form: PressForm) -> QuerySet[Member]:
    return Member.objects.filter(chronicle=form.table.pk)


def players(form: PressForm) -> QuerySet[Member]:
    return members(form).filter(role=Member.Role.PLAYER)


def coteries(form: PressForm) -> QuerySet[Coterie]:
    return Coterie.objects.filter(chronicle=form.table.pk)


class MemberForm(PressForm):
    seat = RowField(members, gone=LEFT)


class RoleForm(MemberForm):
    role = forms.TypedChoiceField(choices=Member.Role.choices, coerce=Member.Role)


class OwnNameForm(PressForm):
    name = forms.CharField(label="Your name", max_length=NAME_LENGTH)

    def prefill(self, **rows: Any) -> None:
        super().prefill(name=self.member.name)


class CoterieForm(PressForm):
    coterie = RowField(coteries, gone=DISBANDED)


class SaveCoterieForm(PressForm):
    coterie = RowField(coteries, gone=DISBANDED, required=False)
    name = forms.CharField(max_length=NAME_LENGTH)
    members = RowsField(players, gone=LEFT, required=False, label="Who is in it")

    def prefill(self, coterie: Coterie | None = None, **rows: Any) -> None:
        if coterie:
            super().prefill(coterie=coterie, name=coterie.name, members=coterie.members.all())

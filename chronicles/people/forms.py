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
    role = forms.TypedChoiceField(
        choices=Member.Role.choices, coerce=Member.Role, widget=forms.HiddenInput
    )

    def prefill(self, **rows: Any) -> None:
        role = Member.Role.PLAYER if rows["seat"].is_storyteller else Member.Role.STORYTELLER
        super().prefill(**rows, role=role)


class RemoveForm(MemberForm):
    renews_invitation = forms.BooleanField(
        required=False,
        label="Renew the invitation",
        help_text="With the old link they could join again. Everyone else keeps their seat.",
    )
    revokes_shared_screen = forms.BooleanField(
        required=False,
        label="Revoke the shared screen’s link",
        help_text="Whoever has that link can go on watching. Your TV will need a new one.",
    )

    def prefill(self, **rows: Any) -> None:
        knows_link = rows["seat"].is_storyteller
        super().prefill(**rows, renews_invitation=True, revokes_shared_screen=knows_link)
        if not self.table.chronicle.shared_screen:
            del self.fields["revokes_shared_screen"]


class LeaveForm(PressForm):
    leaves_answers = forms.BooleanField(
        required=False,
        label="Let my safety answers stay, without my name",
        help_text="Otherwise they are erased, and people can tell which were yours by what goes.",
    )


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

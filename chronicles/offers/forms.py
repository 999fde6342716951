from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet

from chronicles.offers.models import Offer
from chronicles.sheets.schema import NAME_LENGTH
from chronicles.tables.press_forms import PressForm, RowField
from chronicles.tables.scopes import PreparedScope

GONE = "That was already decided, or a later roll changed it."
LARGEST_NUMBER = 999


def _offers_at(table_id: UUID) -> QuerySet[Offer]:
    offers = Offer.objects.filter(table=table_id)
    return offers.select_related("character", "contest__attacker", "contest__defender")


own_offers = PreparedScope(
    _offers_at,
    for_player=lambda offers, member_id: offers.filter(
        character__player=member_id, is_kept_from_player=False
    ),
)
_waiting = own_offers.where(state=Offer.State.OFFERED)
_deeds = _waiting.where(contest=None)


class OfferForm(PressForm):
    offer = RowField(_waiting, gone=GONE)


class ApplyForm(OfferForm):
    choice = forms.CharField(max_length=NAME_LENGTH, required=False)


class AdjustForm(PressForm):
    offer = RowField(_deeds, gone=GONE)
    number = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER)

    def prefill(self, **rows: Any) -> None:
        offer: Offer = rows["offer"]
        if deed := offer.deed:
            sheet = offer.character.sheet
            self.words = deed.words(sheet, offer.terms)
            self.fields["number"].label = deed.number.capitalize()
            self.fields["number"].help_text = deed.hint(sheet, offer.terms)
            self.initial["number"] = offer.terms.get(deed.number)
        super().prefill(**rows)


class TogetherForm(PressForm):
    """An offer stands for all of its kind that share its card."""

    offer = RowField(_deeds, gone=GONE)

    def offers(self) -> list[Offer]:
        return list(_deeds(self).filter(kind=self.cleaned_data["offer"].kind))

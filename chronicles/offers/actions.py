from dataclasses import dataclass

from django.db.models import QuerySet

from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.tools import emit
from chronicles.members.models import Member
from chronicles.offers import deeds
from chronicles.offers.models import DAMAGE, OFFERS, Offer
from chronicles.sheets.actions import LeavingCast
from chronicles.sheets.books.purchases import Purchase
from chronicles.sheets.history.actions import tell_player
from chronicles.tables.actions import SessionEnded


@dataclass(frozen=True)
class DamageDecided:
    """For its contest to carry out."""

    offer: Offer
    is_applied: bool


def apply(member: Member, offer: Offer, *, choice: str = "", number: int | None = None) -> str:
    """`number` takes the place of the one that was offered."""
    if offer.kind == DAMAGE:
        emit(DamageDecided(offer, is_applied=True))
        return ""
    if not (deed := offer.deed):
        raise Refusal(f"That is no rule of {offer.character}’s book. Wave it away.")
    if deed.is_request and not member.is_storyteller:
        raise Refusal("Only the storyteller can approve that.")
    terms = offer.terms | ({} if number is None else {deed.number: number})
    _remove(offer)
    secret = offer.is_kept_from_player
    return deeds.carry_out(member, offer.character, deed, terms, choice=choice, secret=secret)


def wave_away(member: Member, offer: Offer) -> None:
    if offer.kind == DAMAGE:
        emit(DamageDecided(offer, is_applied=False))
        return
    _remove(offer)
    if isinstance(deed := offer.deed, Purchase) and member.is_storyteller:
        text = f"{deed.what(offer.terms)} for {offer.character} was declined."
        tell_player(offer.character, text)


def _remove(offer: Offer) -> None:
    offer.delete()
    announce(offer.table_id, OFFERS)


def end_with_session(event: SessionEnded) -> None:
    _lapse(Offer.objects.filter(table=event.session.table_id))
    announce(event.session.table_id, OFFERS)


def drop_leavers(event: LeavingCast) -> None:
    _lapse(Offer.objects.filter(character=event.character))
    announce(event.character.table_id, OFFERS)


def _lapse(offers: QuerySet[Offer]) -> None:
    offers.exclude(kind__in=[DAMAGE, Purchase.key]).delete()

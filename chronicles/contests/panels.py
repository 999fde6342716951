from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from chronicles.contests import cards
from chronicles.contests.models import CONTESTS, Contest
from chronicles.live.panels import Context
from chronicles.live.publishing import MEMBERS
from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, by_role
from chronicles.offers.card_panels import card_panels
from chronicles.offers.models import Offer
from chronicles.sheets.conditions.models import RoundKeeper
from chronicles.sheets.models import CHARACTERS, Character
from chronicles.sheets.panels import with_characters


@dataclass(frozen=True)
class _Live:
    """A contest's card, and what its viewer may press on it."""

    pk: UUID
    state: str
    card: cards.Card
    is_own: bool
    defence: str  # The suggested one, for whoever may roll it.
    rerolls: list[tuple[UUID, str]]
    decisions: list[dict[str, Any]]  # Each blow of the card, with its offer's id for its owner.
    may_withdraw: bool
    target_id: UUID

    @property
    def waits_for_viewer(self) -> bool:
        if not self.card["is_settled"]:
            return bool(self.defence)
        undecided = (each for each in self.decisions if each["state"] == Offer.State.OFFERED)
        return not self.decisions or any(each["pk"] for each in undecided)


@RememberedRows
def _load_rows(table_id: UUID) -> QuerySet[Contest]:
    in_a_fight = Exists(RoundKeeper.objects.filter(table=OuterRef("table")))
    return Contest.objects.filter(table=table_id, is_put_away=False).annotate(in_a_fight=in_a_fight)


def _load(snapshot: Snapshot) -> list[Contest]:
    return with_characters(snapshot, _load_rows(snapshot), "attacker", "defender")


@RememberedRows
def _load_offer_rows(table_id: UUID) -> QuerySet[Offer]:
    return Offer.objects.filter(table=table_id, contest__is_put_away=False)


def _load_offers(snapshot: Snapshot) -> list[Offer]:
    return with_characters(snapshot, _load_offer_rows(snapshot), "character")


def _rerollers(snapshot: Snapshot, contest: Contest) -> list[Character]:
    return [each for each in (contest.attacker, contest.defender) if contest.may_reroll(each)]


def _offers_of(snapshot: Snapshot, contest: Contest) -> list[Offer]:
    offers = snapshot.of(_load_offers) if contest.stored_defence else []
    return [offer for offer in offers if offer.contest_id == contest.pk]


def _has_secret_side(snapshot: Snapshot, contest: Contest) -> bool:
    return any(rolled and rolled.is_secret for _, rolled in contest.sides)


def _card(snapshot: Snapshot, contest: Contest, viewer: Viewer) -> cards.Card:
    return cards.card(contest, snapshot.of(_offers_of, contest), viewer)


def _live(snapshot: Snapshot, contest: Contest, viewer: Viewer) -> _Live:
    offers = cards.offers_seen(snapshot.of(_offers_of, contest), viewer)
    attacks, defends = contest.attacker.is_open_to(viewer), contest.defender.is_open_to(viewer)
    # A card is the same for all players, but for one whose own side was rolled in secret.
    has_own_view = (attacks or defends) and snapshot.of(_has_secret_side, contest)
    card = snapshot.of(_card, contest, viewer if has_own_view else by_role(viewer))
    marks_out = viewer.is_storyteller and vars(contest)["in_a_fight"]
    decisions = [
        blow
        | {
            "pk": offer.pk if offer.character.is_open_to(viewer) else None,
            "marks_out": marks_out and offer.has_felled and not offer.is_marked_out,
        }
        for offer, blow in zip(offers, card["blows"], strict=True)
    ]
    rerollers = snapshot.of(_rerollers, contest)
    # A card that stayed open for a blow which its viewer is not shown would tell them of that blow.
    is_decided = offers and all(offer.state != Offer.State.OFFERED for offer in offers)
    return _Live(
        contest.pk,
        Contest.State.CLOSED if is_decided else contest.state,
        card,
        is_own=attacks or defends,
        defence=contest.suggested if defends else "",
        rerolls=[(each.pk, each.name) for each in rerollers if each.is_open_to(viewer)],
        decisions=decisions,
        may_withdraw=viewer.is_storyteller or (attacks and not contest.stored_defence),
        target_id=contest.defender_id,
    )


def _may_undo(snapshot: Snapshot, contest: Contest, viewer: Viewer) -> bool:
    offers = cards.offers_seen(snapshot.of(_offers_of, contest), viewer)
    return any(offer.character.is_open_to(viewer) for offer in offers)


def _shown(snapshot: Snapshot, viewer: Viewer) -> list[_Live]:
    """Once the feed has a contest's card, it stays here only for those who can undo its damage."""
    shown = [
        _live(snapshot, contest, viewer)
        for contest in snapshot.of(_load)
        if not contest.is_told or _may_undo(snapshot, contest, viewer)
    ]
    return sorted(shown, key=lambda live: live.state == Contest.State.CLOSED)


def _own_contests(snapshot: Snapshot, viewer: Viewer) -> Context:
    """A phone has room for one open card. The others are folded away until it is decided."""
    own = [live for live in snapshot.of(_shown, viewer) if live.is_own]
    still_open = [live for live in own if live.state != Contest.State.CLOSED]
    still_open.sort(key=lambda live: not live.waits_for_viewer)
    closed = [live for live in own if live.state == Contest.State.CLOSED]
    return {"contests": [*still_open[:1], *closed], "folded": still_open[1:]}


def _all_contests(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"contests": snapshot.of(_shown, viewer)}


PANELS = card_panels(
    "chronicles/contests/contests.html",
    {CONTESTS, CHARACTERS, MEMBERS},
    computer=("contests", _all_contests),
    phone=("own-contests", _own_contests),
)

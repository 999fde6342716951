from collections.abc import Mapping

from chronicles.contests import actions as contests
from chronicles.contests import queries
from chronicles.contests.models import Contest
from chronicles.feed import actions as feed
from chronicles.live.presses import Refusal
from chronicles.live.storing import store
from chronicles.live.tools import emit
from chronicles.offers.actions import DamageDecided
from chronicles.offers.models import Offer
from chronicles.sheets import actions as sheets
from chronicles.sheets.history import actions as history
from chronicles.sheets.history import recording


def decide(event: DamageDecided) -> None:
    if event.is_applied:
        apply(event.offer)
    else:
        wave_away(event.offer)


def apply(offer: Offer, marks: Mapping[str, int] | None = None, track: str = "") -> None:
    """As offered, unless other `marks` are given."""
    victim, contest = offer.character, _contest_of(offer)
    if marks is not None and (marks, track) != (offer.marks, offer.track):
        offer.working = " · ".join(filter(None, [offer.working, "changed by hand"]))
        offer.marks, offer.track = marks, track or offer.track
    if offer.marks is None:
        raise Refusal("Set the damage first.")
    if not (boxes := victim.sheet.tracks.get(offer.track)):
        raise Refusal(f"{victim} no longer has {offer.track}. Change the damage, or wave it away.")
    offer.state = Offer.State.APPLIED
    store(offer)
    is_on_a_card = not contest.is_told  # After an Undo, the feed's card has the old damage.
    _close_if_decided(contest)  # First, so that the feed has the card before what it leads to.
    was_able = not victim.sheet.book.incapacity(victim.sheet)
    earlier = recording.last_number(victim)
    fates = [
        sheets.suffer(victim, offer.track, kind, offer.marks[kind], is_on_a_card=is_on_a_card)
        for kind in boxes.track.kinds
        if offer.marks.get(kind)
    ]
    sheet = victim.sheet
    offer.changes = [str(change.pk) for change in recording.made_after(victim.pk, earlier)]
    offer.has_felled = any(fates) or (was_able and bool(sheet.book.incapacity(sheet)))
    store(offer)


def wave_away(offer: Offer) -> None:
    offer.state = Offer.State.WAVED
    offer.save()
    _close_if_decided(_contest_of(offer))


def undo(offer: Offer) -> None:
    """It is offered again. The rolls stay as they were."""
    victim, contest = offer.character, _contest_of(offer)
    if offer.state == Offer.State.APPLIED:
        for change in victim.changes.filter(pk__in=offer.changes, is_undone=False):
            history.undo(change)
        if offer.has_felled:
            sheets.take_back_fate(victim, since=offer.created_at)
        # That an NPC's damage was taken back is nothing to players, unless they saw it fall.
        is_private = victim.is_npc and not offer.has_felled
        text = f"The damage to {victim} was undone."
        feed.report(victim.table_id, text, storytellers_only=is_private)
    if offer.is_marked_out:
        emit(sheets.MarkedOut(victim, is_out=False))
    offer.state, offer.changes = Offer.State.OFFERED, []
    offer.has_felled = offer.is_marked_out = False
    offer.save()
    contest.state, contest.is_put_away = Contest.State.OPEN, False
    contests.save(contest)


def mark_out(offer: Offer) -> None:
    emit(sheets.MarkedOut(offer.character))
    offer.is_marked_out = True
    offer.save()
    contests.save(_contest_of(offer))


def _close_if_decided(contest: Contest) -> None:
    contest.is_final = True
    if queries.undecided_of(contest.pk):
        contests.save(contest)
    else:
        contests.close(contest)


def _contest_of(offer: Offer) -> Contest:
    assert offer.contest, "Only damage has a contest."
    return offer.contest

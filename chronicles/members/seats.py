"""Seat links, which move somebody to another device."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from chronicles.live.locking import lock_tables
from chronicles.live.publishing import MEMBERS, announce
from chronicles.live.tools import emit
from chronicles.members import accounts, actions
from chronicles.members.models import Member, SeatLink, User, new_token


@dataclass(frozen=True)
class SeatMoved:
    """A reissued link gave the seat to another user, who may be the storyteller."""

    member: Member
    made_by: Member | None = None


@transaction.atomic
def make_link(
    member: Member, *, lasts: timedelta, reissued: bool = False, made_by: Member | None = None
) -> str:
    """Return the path of a new link, which replaces the seat's last one of its kind."""
    lock_tables([member.chronicle_id])
    token = new_token()
    member.seat_links.filter(reissued=reissued).delete()
    member.seat_links.create(
        digest=_digest(token), reissued=reissued, made_by=made_by, expires_at=timezone.now() + lasts
    )
    return reverse("take-seat", args=[token])


def find_link(token: str) -> SeatLink | None:
    links = SeatLink.objects.select_related("member__chronicle", "member__user")
    return (
        links.exclude(made_by__role=Member.Role.PLAYER)
        .filter(digest=_digest(token), expires_at__gt=timezone.now(), member__user__is_active=True)
        .first()
    )


def taker(link: SeatLink, visitor: User | None) -> User | None:
    """Who would hold the seat if this visitor took it. None stands for a new guest.

    A storyteller can open the link that they reissue, so it must not sign in to the member's
    account, which may have other chronicles or be an admin.
    """
    if not link.reissued or visitor == link.member.user:
        return link.member.user
    if visitor and not visitor.seats.filter(chronicle=link.member.chronicle).exists():
        return visitor
    return None


@transaction.atomic
def take(link: SeatLink, visitor: User | None) -> User | None:
    """Use the link up and return the user to sign in, unless somebody else was quicker."""
    lock_tables([link.member.chronicle_id])
    used, _ = SeatLink.objects.filter(pk=link.pk).delete()
    if not used:
        return None
    member = link.member
    user = taker(link, visitor) or accounts.make_guest(member.name)
    if user != member.user:
        member.user = user
        member.save(update_fields=["user"])
        member.seat_links.all().delete()
        actions.void_links_made_by(member)
        emit(SeatMoved(member, link.made_by))
        announce(member.chronicle_id, MEMBERS)
    return user


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()

"""A guest has no password, so signing in to an account must not strand what they have."""

from collections.abc import Iterable

from django.db import transaction
from django.http import HttpRequest

from chronicles.live.locking import lock_tables
from chronicles.live.publishing import MEMBERS, announce_to_all
from chronicles.live.tools import emit
from chronicles.members.events import GuestMerging
from chronicles.members.models import Member, SeatLink, User


def guest_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def describe(seats: Iterable[Member]) -> str:
    return ", ".join(f"{seat} in {seat.chronicle}" for seat in seats)


def clashes(guest: User, user: User) -> list[Member]:
    """The guest's seats at tables where the account has one of its own."""
    return list(guest.seats.filter(chronicle__members__user=user))


@transaction.atomic
def merge(guest: User | None, user: User) -> None:
    """Give the account the guest's seats, answers and games, unless a seat would clash."""
    if not guest or guest == user or clashes(guest, user):
        return
    lock_tables(guest.seats.values_list("chronicle", flat=True))
    announce_to_all(guest.seats.values_list("chronicle", flat=True), MEMBERS)
    # The guest's links for other devices would open the account now.
    SeatLink.objects.filter(member__user=guest, reissued=False).delete()
    emit(GuestMerging(guest, user))
    for relation in User._meta.related_objects:
        rows = relation.related_model._base_manager  # type: ignore[union-attr]
        rows.filter(**{relation.field.name: guest}).update(**{relation.field.name: user})

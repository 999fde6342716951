"""Deletes a large chronicle a little at a time, because SQLite takes one writer for all tables.

The chronicle is first put out of everybody's reach, in one short transaction. A periodic task
then clears its rows, so one that a killed process left behind is cleared like any other.
"""

import time
from typing import Any
from uuid import UUID, uuid4

from django.apps import apps
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chronicles.live.locking import lock_tables
from chronicles.live.publishing import MEMBERS, announce
from chronicles.members.models import Chronicle, SeatLink, User, new_token

ROWS_AT_ONCE = 400
_BATCHES_A_TURN = 6
# A writer that found SQLite locked sleeps for up to 25 ms before it tries again.
PAUSE_SECONDS = 0.03
_STAND_IN = "stand-in-"


def make_stand_in() -> User:
    """Holds a seat of a chronicle that is out of reach. Nobody can sign in as one."""
    return User.objects.create_user(f"{_STAND_IN}{uuid4().hex}", is_active=False)


def stand_ins(chronicle: Chronicle) -> list[int]:
    seated = User.objects.filter(seats__chronicle=chronicle, is_active=False)
    return list(seated.filter(username__startswith=_STAND_IN).values_list("pk", flat=True))


@transaction.atomic
def discard(chronicle: Chronicle) -> None:
    lock_tables([chronicle.pk])
    announce(chronicle.pk, MEMBERS)
    if sum(rows[: ROWS_AT_ONCE + 1].count() for rows in _rows_of(chronicle.pk)) <= ROWS_AT_ONCE:
        _delete(chronicle)
        return
    Chronicle.objects.filter(pk=chronicle.pk).update(
        discard_after=timezone.now(), invitation=new_token(), shared_screen=""
    )
    SeatLink.objects.filter(member__chronicle=chronicle).delete()
    # Deleting a member would delete all of their whispers in this same transaction.
    for member in chronicle.members.exclude(user__in=stand_ins(chronicle)):
        member.user = make_stand_in()
        member.save(update_fields=["user"])


def clear_some() -> None:
    """Works for a fraction of a second, since the timers' ticks wait for the same worker."""
    due = Chronicle.objects.filter(discard_after__lte=timezone.now())
    if not (chronicle := due.first()):
        return
    # The most numerous go first: they are the ones that point at the others.
    rows = max(_rows_of(chronicle.pk), key=QuerySet.count)
    if not rows.exists():
        _delete(chronicle)
        return
    for _ in range(_BATCHES_A_TURN):
        if batch := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
            rows.model._base_manager.filter(pk__in=batch).delete()
            time.sleep(PAUSE_SECONDS)


def _rows_of(table_id: UUID) -> list[QuerySet[Any]]:
    on_tables = [model for model in apps.get_models() if hasattr(model, "table_id")]
    return [model._base_manager.filter(table=table_id).order_by() for model in on_tables]


@transaction.atomic
def _delete(chronicle: Chronicle) -> None:
    standing_in = stand_ins(chronicle)
    chronicle.delete()
    User.objects.filter(pk__in=standing_in).delete()

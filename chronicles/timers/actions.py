from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from chronicles.live.limits import ensure_room
from chronicles.live.publishing import announce, announce_tick
from chronicles.members.models import Member
from chronicles.tables.actions import SessionEnded, lock
from chronicles.tables.models import Table
from chronicles.tables.rules import TableClock
from chronicles.timers.models import TIMERS, Timer
from chronicles.timers.rules import Watch

MOST_TIMERS = 30


def start(
    table: Table, length: timedelta | None, *, label: str = "", only_for: Member | None = None
) -> Timer:
    ensure_room(table.timers.all(), MOST_TIMERS)
    announce(table.pk, TIMERS)
    return table.timers.create(length=length, label=label, only_for=only_for, started=_now(table))


def pause(timer: Timer) -> None:
    _save(timer, timer.watch.pause(_now(timer.table)))


def resume(timer: Timer) -> None:
    _save(timer, timer.watch.resume(_now(timer.table)))


def add_minute(timer: Timer) -> None:
    _save(timer, timer.watch.extend(timedelta(minutes=1), _now(timer.table)))


def cancel(timer: Timer) -> None:
    timer.delete()
    announce(timer.table_id, TIMERS)


def cancel_all(event: SessionEnded) -> None:
    Timer.objects.filter(table=event.session.table_id).delete()
    announce(event.session.table_id, TIMERS)


def tick() -> None:
    """End the countdowns that have run out, and have the screens' clocks set right."""
    now = timezone.now()
    # A table's time is never ahead of the world's, so the index finds all that can be due.
    candidates = Timer.objects.filter(ends__lte=now, table__paused_at=None).order_by()
    for table_id, ends, paused_for in candidates.values_list("table", "ends", "table__paused_for"):
        if ends and ends <= TableClock(None, paused_for).time(now):
            _stop_at_zero(table_id)
    announce_tick()


@transaction.atomic
def _stop_at_zero(table_id: UUID) -> None:
    """Read them again under the lock: somebody may just have pressed +1 min."""
    if table := lock(table_id):
        for timer in table.timers.filter(started__isnull=False):
            if (settled := timer.watch.settle(_now(table))).has_run_out:
                _save(timer, settled)


def _now(table: Table) -> datetime:
    return table.clock.time(timezone.now())


def _save(timer: Timer, watch: Watch) -> None:
    timer.length, timer.used, timer.started = watch.length, watch.used, watch.started
    timer.save()
    announce(timer.table_id, TIMERS)

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from chronicles.live.limits import ensure_room
from chronicles.live.publishing import TICK, announce, announce_to_all
from chronicles.members.models import Member
from chronicles.tables.actions import SessionEnded, lock
from chronicles.tables.models import Table
from chronicles.tables.rules import TableClock
from chronicles.timers.models import TIMERS, Timer
from chronicles.timers.rules import Watch

MOST_TIMERS = 30
STREAM_EVERY_SECONDS = 5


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
    """End the countdowns that have run out, and now and then set the screens' clocks right."""
    running = Timer.objects.filter(started__isnull=False, table__paused_at=None)
    columns = ("table", "table__paused_for", "length", "used", "started")
    now, ticking, run_out = timezone.now(), set(), set()
    for table_id, paused_for, length, used, started in running.order_by().values_list(*columns):
        ticking.add(table_id)
        if Watch(length, used, started).settle(TableClock(None, paused_for).time(now)).has_run_out:
            run_out.add(table_id)
    for table_id in run_out:
        _stop_at_zero(table_id)
    # Tables take turns by their ids, so that no one second carries them all.
    second = int(now.timestamp())
    announce_to_all((t for t in ticking if (t.int + second) % STREAM_EVERY_SECONDS == 0), TICK)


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
    timer.save(update_fields=["length", "used", "started"])
    announce(timer.table_id, TIMERS)

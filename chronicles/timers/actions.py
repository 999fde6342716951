from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from chronicles.live.publishing import TICK, announce, announce_to_all
from chronicles.members.models import Member
from chronicles.tables.actions import SessionEnded, lock
from chronicles.tables.models import Table
from chronicles.timers.models import TIMERS, Timer
from chronicles.timers.rules import Watch

STREAM_EVERY_SECONDS = 3


def start(
    table: Table, length: timedelta | None, *, label: str = "", only_for: Member | None = None
) -> Timer:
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
    timers = list(running.select_related("table").order_by())
    for timer in timers:
        if timer.watch.settle(_now(timer.table)).has_run_out:
            _stop_at_zero(timer)
    if int(timezone.now().timestamp()) % STREAM_EVERY_SECONDS == 0:
        announce_to_all({timer.table_id for timer in timers}, TICK)


@transaction.atomic
def _stop_at_zero(seen: Timer) -> None:
    """Read it again under the lock: somebody may just have pressed +1 min."""
    if (table := lock(seen.table_id)) and (timer := table.timers.filter(pk=seen.pk).first()):
        _save(timer, timer.watch.settle(_now(table)))


def _now(table: Table) -> datetime:
    return table.clock.time(timezone.now())


def _save(timer: Timer, watch: Watch) -> None:
    timer.length, timer.used, timer.started = watch.length, watch.used, watch.started
    timer.save(update_fields=["length", "used", "started"])
    announce(timer.table_id, TIMERS)

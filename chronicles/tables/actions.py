from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from chronicles.live.locking import LocksWanted
from chronicles.live.prepared import prepared
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.live.tools import emit
from chronicles.members import actions as members
from chronicles.members.discarding import discard
from chronicles.members.models import NAME_LENGTH, Chronicle, Member, User
from chronicles.tables.models import (
    CHRONICLE,
    GAME_CLOCK,
    PAUSE,
    SESSION,
    LastChange,
    Session,
    Table,
)
from chronicles.tables.rules import TableClock


@dataclass(frozen=True)
class SessionStarted:
    session: Session


@dataclass(frozen=True)
class SessionEnded:
    session: Session


def lock(table_id: UUID) -> Table | None:
    """Wait for the table's turn. Whatever writes to a table calls this first, in a transaction."""
    if table := next(iter(_locked(table_id)), None):
        store(LastChange(table_id=table_id, at=timezone.now()))
    return table


def lock_each(event: LocksWanted) -> None:
    for table_id in event.table_ids:
        lock(table_id)


@prepared
def _locked(table_id: UUID) -> QuerySet[Table]:
    return Table.objects.select_for_update().filter(pk=table_id).order_by()


@transaction.atomic
def open_table(storyteller: User, name: str, kind: Chronicle.Kind) -> Table:
    members.ensure_room_for_chronicle(storyteller)
    chronicle = Chronicle.objects.create(name=name, kind=kind)
    members.join(chronicle, storyteller, str(storyteller)[:NAME_LENGTH], Member.Role.STORYTELLER)
    table = Table.objects.create(chronicle=chronicle)
    LastChange.objects.create(table=table, at=timezone.now())
    return table


@transaction.atomic
def rename(chronicle: Chronicle, name: str) -> None:
    lock(chronicle.pk)
    chronicle.name = name
    chronicle.save(update_fields=["name"])
    announce(chronicle.pk, CHRONICLE)


@transaction.atomic
def require_approval(chronicle: Chronicle, *, is_required: bool) -> None:
    lock(chronicle.pk)
    since = timezone.now() if is_required else None
    Table.objects.filter(pk=chronicle.pk).update(approval_since=since)


def delete(chronicle: Chronicle) -> None:
    discard(chronicle)


def pause(table: Table) -> None:
    _set_clock(table, table.clock.pause(timezone.now()))


def resume(table: Table) -> None:
    _set_clock(table, table.clock.resume(timezone.now()))


def start_session(table: Table) -> Session:
    if running := table.sessions.filter(ended_at=None).first():
        raise Refusal(f"{running} is already running.")
    now = timezone.now()
    session = table.sessions.create(
        number=table.sessions.aggregate(last=Max("number", default=0))["last"] + 1,
        started_at=now,
        table_paused_for=now - table.clock.time(now),
    )
    emit(SessionStarted(session))
    announce(table.pk, SESSION)
    return session


def end_session(session: Session) -> None:
    session.ended_at = timezone.now()
    session.save(update_fields=["ended_at"])
    emit(SessionEnded(session))
    announce(session.table_id, SESSION)


def set_game_clock(table: Table, day: date | None, hour: time | None) -> None:
    table.game_date, table.game_time = day, hour
    table.save(update_fields=["game_date", "game_time"])
    announce(table.pk, GAME_CLOCK)


def advance_game_clock(table: Table, by: timedelta) -> None:
    if table.game_time is None:
        raise Refusal("Set the game clock first.")
    try:
        moment = datetime.combine(table.game_date or date.min, table.game_time) + by
    except OverflowError:
        raise Refusal("The game clock stops at the year 9999.") from None
    set_game_clock(table, table.game_date and moment.date(), moment.time())


def _set_clock(table: Table, clock: TableClock) -> None:
    table.paused_at, table.paused_for = clock.paused_at, clock.paused_for
    table.save(update_fields=["paused_at", "paused_for"])
    announce(table.pk, PAUSE)

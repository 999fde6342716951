from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.panels import Context, Group, Module, Panel, Place
from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, Who
from chronicles.members.models import Member
from chronicles.tables.models import CHRONICLE, GAME_CLOCK, PAUSE, SESSION, Session, Table


def load_table(snapshot: Snapshot) -> Table:
    if not (found := _load_tables(snapshot)):
        raise Table.DoesNotExist
    return found[0]


@RememberedRows
def _load_tables(table_id: UUID) -> QuerySet[Table]:
    return Table.objects.select_related("chronicle").filter(pk=table_id)


@RememberedRows
def load_members(table_id: UUID) -> QuerySet[Member]:
    return Member.objects.filter(chronicle=table_id)


def load_session(snapshot: Snapshot) -> Session | None:
    return Session.objects.filter(table=snapshot.table_id, ended_at=None).first()


def _has_had_a_session(snapshot: Snapshot) -> bool:
    return Session.objects.filter(table=snapshot.table_id).exists()


def table(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"table": snapshot.of(load_table)}


def session(snapshot: Snapshot, viewer: Viewer) -> Context:
    if not (running := snapshot.of(load_session)):
        return {"has_ended": snapshot.of(_has_had_a_session)}
    started = running.started_at - running.table_paused_for
    return {"session": running, "time": snapshot.of(load_table).clock.reading(timedelta(), started)}


GAME_CLOCK_MODULE = Module("Game clock", "moon", "The story’s time and nights", Group.TIME)

PANELS = [
    Panel(
        name="title",
        template="chronicles/tables/title.html",
        place=Place.TITLE,
        context=table,
        watches={CHRONICLE},
    ),
    Panel(
        name="session",
        template="chronicles/tables/session.html",
        place=Place.STATUS,
        context=session,
        watches={SESSION, PAUSE},
    ),
    Panel(
        name="game-clock-chip",
        template="chronicles/tables/game_clock_chip.html",
        place=Place.STATUS,
        context=table,
        watches={GAME_CLOCK},
    ),
    Panel(
        name="pause",
        template="chronicles/tables/pause.html",
        place=Place.CONTROLS,
        context=table,
        watches={PAUSE},
        who=Who.STORYTELLERS,
    ),
    Panel(
        name="paused",
        template="chronicles/tables/paused.html",
        place=Place.ALERTS,
        context=table,
        watches={PAUSE},
    ),
    Panel(
        name="game-clock",
        template="chronicles/tables/game_clock.html",
        place=GAME_CLOCK_MODULE,
        context=table,
        watches={GAME_CLOCK},
    ),
]

from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.panels import Context, Group, Module, Panel, Place
from chronicles.live.snapshots import Snapshot, loader
from chronicles.live.viewers import Viewer, Who, by_role
from chronicles.tables.models import PAUSE
from chronicles.tables.panels import load_table
from chronicles.timers.forms import TimerFields
from chronicles.timers.models import TIMERS, Timer


@loader
def load_timers(table_id: UUID) -> QuerySet[Timer]:
    return Timer.objects.filter(table=table_id)


def each_storyteller_apart(viewer: Viewer) -> Viewer:
    return viewer if viewer.is_storyteller else by_role(viewer)


def chips(snapshot: Snapshot, viewer: Viewer) -> Context:
    clock = snapshot.of(load_table).clock
    seen = [t for t in snapshot.of(load_timers) if t.only_for_id in (None, viewer.member_id)]
    return {"timers": [(timer, timer.watch.reading(clock)) for timer in seen]}


def new_timer(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"form": TimerFields(auto_id="timer-%s", use_required_attribute=False)}


PANELS = [
    Panel(
        name="timers",
        template="chronicles/timers/chips.html",
        place=Place.STATUS,
        context=chips,
        watches={TIMERS, PAUSE},
        streams_time=True,
        shared=each_storyteller_apart,
    ),
    Panel(
        name="timer",
        template="chronicles/timers/new.html",
        place=Module("Timer", "timer", "Count down a speech or a fuse", Group.TIME),
        context=new_timer,
        who=Who.STORYTELLERS,
    ),
]

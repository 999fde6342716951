from uuid import UUID

from django.db.models import QuerySet

from chronicles.counters.models import COUNTERS, REQUESTS, VALUES, ChangeRequest, Counter
from chronicles.live.panels import Context, Group, Module, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot, loader
from chronicles.live.viewers import Viewer, by_coterie, by_member


@RememberedRows
def load_all_counters(table_id: UUID) -> QuerySet[Counter]:
    return Counter.objects.filter(table=table_id).select_related("coterie")


def load_counters(snapshot: Snapshot, viewer: Viewer) -> list[Counter]:
    return [counter for counter in snapshot.of(load_all_counters) if counter.is_seen_by(viewer)]


@loader
def load_requests(table_id: UUID) -> QuerySet[ChangeRequest]:
    return ChangeRequest.objects.filter(table=table_id).select_related("counter", "member")


def counters(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"counters": snapshot.of(load_counters, viewer)}


def pinned(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"counters": [c for c in snapshot.of(load_counters, viewer) if c.pinned]}


def requests(snapshot: Snapshot, viewer: Viewer) -> Context:
    made = snapshot.of(load_requests)
    if viewer.is_storyteller:
        return {"requests": [r for r in made if r.state == ChangeRequest.State.ASKED]}
    seen = snapshot.of(load_counters, by_coterie(viewer))
    return {"requests": [r for r in made if r.member_id == viewer.member_id and r.counter in seen]}


PANELS = [
    Panel(
        name="counters",
        template="chronicles/counters/counters.html",
        place=Module("Counters", "circle-gauge", "Numbers that the table shares", Group.PEOPLE),
        context=counters,
        watches={COUNTERS, VALUES, MEMBERS},
        shared=by_coterie,
    ),
    Panel(
        name="pinned-counters",
        template="chronicles/counters/pinned.html",
        place=Place.BAR,
        context=pinned,
        watches={COUNTERS, VALUES, MEMBERS},
        shared=by_coterie,
    ),
    Panel(
        name="counter-requests",
        template="chronicles/counters/requests.html",
        place=Place.ALERTS,
        context=requests,
        watches={COUNTERS, REQUESTS, MEMBERS},
        shared=by_member,
        from_values=True,
    ),
]

from uuid import UUID

from chronicles.live.panels import Context, Group, Module, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, by_member
from chronicles.members.models import Coterie
from chronicles.people.models import PRESENCE, Presence
from chronicles.tables.panels import load_members


def load_present(snapshot: Snapshot) -> set[UUID]:
    here = Presence.objects.filter(member__chronicle=snapshot.table_id)
    return set(here.values_list("member", flat=True))


def load_coteries(snapshot: Snapshot) -> list[Coterie]:
    return list(Coterie.objects.filter(chronicle=snapshot.table_id).prefetch_related("members"))


def presence(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"members": snapshot.of(load_members), "present": snapshot.of(load_present)}


def people(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"members": snapshot.of(load_members), "coteries": snapshot.of(load_coteries)}


PANELS = [
    Panel(
        name="presence",
        template="chronicles/people/presence.html",
        place=Place.CAST,
        context=presence,
        watches={PRESENCE, MEMBERS},
        can_wait=True,
    ),
    Panel(
        name="people",
        template="chronicles/people/people.html",
        place=Module("People", "users", "Seats, invitations and coteries", Group.PEOPLE),
        context=people,
        watches={MEMBERS},
        shared=by_member,
    ),
]

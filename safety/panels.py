from chronicles.live.panels import Context, Panel, Place
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from safety.models import SIGNALS, Signal


def load_unseen(snapshot: Snapshot) -> list[Signal]:
    return list(Signal.objects.filter(table=snapshot.table_id, seen_at=None))


def banner(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"signals": snapshot.of(load_unseen)}


PANELS = [
    Panel(name="x-card", template="safety/x_card.html", place=Place.SAFETY),
    Panel(
        name="signals",
        template="safety/banner.html",
        place=Place.SIGNALS,
        context=banner,
        watches={SIGNALS},
    ),
]

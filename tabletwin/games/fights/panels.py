from chronicles.live.panels import Context, Panel, Place
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, as_a_player
from chronicles.sheets.models import ROSTER
from fecht.board import loaders
from fecht.course.models import FECHT
from initiative.panels import MODULE as TURN_ORDER
from tabletwin.games.fights.track import Track


def track(snapshot: Snapshot, viewer: Viewer) -> Context:
    if not (fecht := snapshot.of(loaders.load_fecht)):
        return {}
    fighters, manoeuvres = snapshot.of(loaders.load_rows), snapshot.of(loaders.load_manoeuvres)
    return {"track": Track(fecht, fighters, manoeuvres)}


def _track_values(snapshot: Snapshot, viewer: Viewer) -> Context:
    found = track(snapshot, viewer).get("track")
    if not isinstance(found, Track):
        return {}
    return {"breadcrumb": found.breadcrumb, "stations": found.stations}


# The settings list this tool between the turn order and the fecht, so each joins its neighbour.
PANELS = [
    Panel(name="order-reading", template="games/fights/order_button.html", place=TURN_ORDER),
    Panel(
        name="fecht-track",
        template="games/fights/track.html",
        place=Place.STAGE,
        context=_track_values,
        watches={FECHT, ROSTER},
        shared=as_a_player,
        from_values=True,
    ),
]

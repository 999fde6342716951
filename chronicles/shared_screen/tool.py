from chronicles.feed.models import FEED, Line
from chronicles.live.panels import Context, Panel, Place
from chronicles.live.snapshots import Snapshot
from chronicles.live.tools import Tool
from chronicles.live.viewers import Viewer, Who

LAST_ROLLS = 3


def last_rolls(snapshot: Snapshot, viewer: Viewer) -> Context:
    lines = Line.objects.seen_at(snapshot.table_id, viewer).filter(kind=Line.Kind.ROLL)
    return {"lines": list(lines[:LAST_ROLLS])}


TOOL = Tool(
    panels=[
        Panel(
            name="last-rolls",
            template="chronicles/feed/lines.html",
            place=Place.FEED,
            context=last_rolls,
            watches={FEED},
            who=Who.NO_SEAT,
        )
    ]
)

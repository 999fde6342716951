from uuid import UUID

from django.db.models import QuerySet

from chronicles.feed import actions
from chronicles.feed.models import FEED, Line
from chronicles.live.panels import Context, Log, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot, loader
from chronicles.live.viewers import Viewer, by_member
from chronicles.tables.panels import load_members

LINES_ON_A_PAGE = 100


def last_number(snapshot: Snapshot) -> int:
    return actions.last_number(snapshot.table_id)


@loader
def load_lines_after(table_id: UUID, number: int) -> QuerySet[Line]:
    return Line.objects.filter(table=table_id, number__gt=number).reverse()


def latest(snapshot: Snapshot, viewer: Viewer) -> Context:
    lines = Line.objects.seen_at(snapshot.table_id, viewer)
    return {
        "lines": list(lines.filter(number__lte=snapshot.of(last_number))[:LINES_ON_A_PAGE])[::-1]
    }


def additions(snapshot: Snapshot, viewer: Viewer, cursor: int) -> tuple[tuple[Line, ...], int]:
    lines = snapshot.of(load_lines_after, cursor)
    seen = tuple(line for line in lines if line.is_seen_by(viewer))
    return seen, lines[-1].number if lines else cursor


def composer(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"players": [m for m in snapshot.of(load_members) if not m.is_storyteller]}


PANELS = [
    Log(
        name="feed",
        template="chronicles/feed/feed.html",
        additions_template="chronicles/feed/lines.html",
        place=Place.FEED,
        context=latest,
        additions=additions,
        cursor=last_number,
        watches={FEED},
        shared=by_member,
    ),
    Panel(
        name="composer",
        template="chronicles/feed/composer.html",
        place=Place.COMPOSER,
        context=composer,
        watches={MEMBERS},
        shared=by_member,
    ),
]

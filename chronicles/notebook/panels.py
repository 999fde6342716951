from dataclasses import dataclass
from uuid import UUID

from chronicles.feed.models import Line
from chronicles.live.panels import Context, Group, Module, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, by_member
from chronicles.notebook import queries
from chronicles.notebook.actions import is_private
from chronicles.notebook.models import (
    MARKS,
    OPEN_PAGES,
    PAGES,
    SHOWING,
    Audience,
    OpenPage,
    Page,
    PagePicture,
    Showing,
)
from chronicles.sheets.history.models import UNDOINGS
from chronicles.sheets.models import ROSTER

_MARKS_SHOWN = 200  # More than an open page has lines to show them on.


@dataclass(frozen=True)
class _Listed:
    pk: UUID
    title: str
    audience: str
    is_staged: bool


def _load_open_pages(snapshot: Snapshot) -> dict[UUID, UUID]:
    return dict(OpenPage.objects.filter(table=snapshot.table_id).values_list("member", "page"))


def _has_pages(snapshot: Snapshot) -> bool:
    return Page.objects.filter(table=snapshot.table_id).exists()


def _load_staged_id(snapshot: Snapshot) -> str:
    """Of the page that was staged last, as its line in the feed has it."""
    scenes = Line.objects.filter(table=snapshot.table_id, notable=Line.Notable.SCENE)
    source = scenes.filter(storytellers_only=True).values_list("source", flat=True).first()
    return str(source.get("page")) if isinstance(source, dict) else ""


def _is_staged(snapshot: Snapshot, viewer: Viewer, page_id: UUID) -> bool:
    return viewer.is_storyteller and str(page_id) == snapshot.of(_load_staged_id)


def _load_showing(snapshot: Snapshot) -> Showing | None:
    return Showing.objects.filter(table=snapshot.table_id).first()


def _load_marks(snapshot: Snapshot) -> list[Line]:
    marked = Line.objects.filter(table=snapshot.table_id, notable=Line.Notable.MARKED)
    return list(marked.only("kind", "number", "whisper_with", "readers", "storytellers_only"))


def _read(snapshot: Snapshot, viewer: Viewer, page_id: UUID | None) -> Context:
    if not page_id:
        return {}
    seen = Page.objects.seen_at(snapshot.table_id, viewer).select_related("author", "coterie")
    if not (page := seen.filter(pk=page_id).first()):
        return {}
    return {"page": page, "picture": PagePicture.objects.defer("data").filter(page=page).first()}


def notebook(snapshot: Snapshot, viewer: Viewer) -> Context:
    if not viewer.is_storyteller and not snapshot.of(_has_pages):
        return {}  # One query answers for all the players.
    read = _read(snapshot, viewer, snapshot.of(_load_open_pages).get(viewer.member_id))
    if isinstance(page := read.get("page"), Page):
        cast = list(page.cast.values_list("name", flat=True)) if viewer.is_storyteller else []
        handout = page.handout if viewer.is_storyteller else None
        return {
            **read,
            "scene_cast": cast,
            "handout": handout,
            "writes": page.is_written_by(viewer),
            "manages": page.is_managed_by(viewer),
            "may_show": viewer.is_storyteller and (page.by_storyteller or not is_private(page)),
            "is_scene": bool(cast or handout),
            "is_staged": _is_staged(snapshot, viewer, page.pk),
        }
    seen = Page.objects.seen_at(snapshot.table_id, viewer).values_list("pk", "title", "audience")
    pages = [
        _Listed(pk, title, Audience(who).label, _is_staged(snapshot, viewer, pk))
        for pk, title, who in seen
    ]
    return {"pages": pages}


def showing(snapshot: Snapshot, viewer: Viewer) -> Context:
    if not (shown := snapshot.of(_load_showing)):
        return {}
    if shown.session:
        return {"showing": shown, "last_time": queries.last_time(shown.session, viewer)}
    return {"showing": shown, **_read(snapshot, viewer, shown.page_id)}


def marks(snapshot: Snapshot, viewer: Viewer) -> Context:
    seen = [line.pk for line in snapshot.of(_load_marks) if line.is_seen_by(viewer)]
    return {"marked": seen[:_MARKS_SHOWN]}


MODULE = Module("Notebook", "notebook-pen", "Prep, handouts, notes and search", Group.PEOPLE)

PANELS = [
    # Never drawn again, so that what was found stays.
    Panel(name="notebook", template="chronicles/notebook/search.html", place=MODULE),
    Panel(
        name="pages",
        template="chronicles/notebook/notebook.html",
        place=MODULE,
        context=notebook,
        watches={PAGES, OPEN_PAGES, MEMBERS, ROSTER},
        shared=by_member,
    ),
    Panel(
        name="showing",
        template="chronicles/notebook/showing.html",
        place=Place.STAGE,
        context=showing,
        watches={SHOWING, PAGES, MARKS, MEMBERS, ROSTER, UNDOINGS},
        shared=by_member,
    ),
    # The feed is only ever added to, so the browser carries these to its lines.
    Panel(
        name="marks",
        template="chronicles/notebook/marks.html",
        place=Place.COMPOSER,
        context=marks,
        watches={MARKS},
        shared=by_member,
    ),
]

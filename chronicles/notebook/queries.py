"""Finding things again. Each query starts from what its viewer may see, and counts no more."""

from dataclasses import dataclass
from functools import reduce
from operator import and_
from uuid import UUID

from django.db.models import Q

from chronicles.feed.models import Line
from chronicles.feed.searching import plain
from chronicles.live.viewers import Viewer
from chronicles.notebook.models import Page
from chronicles.sheets.models import Character
from chronicles.tables.models import Session

MOST_WORDS = 6
MOST_FOUND = 30  # Of each kind.
_SNIPPET_BEFORE, _SNIPPET_LENGTH = 30, 140
_MOST_RECALLED = 200


@dataclass(frozen=True)
class Found:
    pages: list[tuple[Page, str]]  # Each with a snippet.
    characters: list[tuple[Character, bool]]  # Each with whether the viewer may open the sheet.
    lines: list[Line]

    def __bool__(self) -> bool:
        return bool(self.pages or self.characters or self.lines)


def search(table_id: UUID, viewer: Viewer, wanted: str) -> Found:
    """What holds every word, whatever its case and accents. The newest lines come first."""
    if not (words := plain(wanted.replace("\0", "")).split()[:MOST_WORDS]):
        return Found([], [], [])
    holds_all = reduce(and_, (Q(searched__contains=word) for word in words))
    pages = Page.objects.seen_at(table_id, viewer).filter(holds_all)[:MOST_FOUND]
    characters = Character.objects.filter(table=table_id)
    known = [(each, _known_of(each, viewer)) for each in characters]
    # Their numbers alone, which SQLite can find in an index without reading the lines.
    lines = Line.objects.filter(holds_all).seen_at(table_id, viewer)
    numbers = lines.values_list("number", flat=True)[:MOST_FOUND]
    return Found(
        [(page, _snippet(page.text, words[0])) for page in pages],
        [
            (character, character.is_open_to(viewer))
            for character, text in known
            if all(word in text for word in words)
        ][:MOST_FOUND],
        list(Line.objects.filter(table=table_id, number__in=list(numbers))),
    )


def _known_of(character: Character, viewer: Viewer) -> str:
    if not character.is_open_to(viewer):
        return plain(character.name) if character.in_cast else ""
    details = character.details.values() if isinstance(character.details, dict) else ()
    private = character.private_notes if viewer.is_storyteller else ""
    return plain(" ".join([character.name, *map(str, details), character.notes, private]))


def _snippet(text: str, word: str) -> str:
    text = text.replace("*", "").replace("#", "")
    start = max(plain(text).find(word) - _SNIPPET_BEFORE, 0)
    end = start + _SNIPPET_LENGTH
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"


@dataclass(frozen=True)
class LastTime:
    session: Session
    summary: Page | None
    lines: dict[str, list[Line]]  # By why they are notable.

    def __bool__(self) -> bool:
        return bool(self.summary or self.lines)


def last_time(session: Session, viewer: Viewer) -> LastTime:
    """From the session's start until the next one's, since a group talks on after the end."""
    seen = Line.objects.seen_at(session.table_id, viewer)
    notable = seen.filter(notable__in=Line.Notable.values, created_at__gte=session.started_at)
    sessions = Session.objects.filter(table=session.table_id)
    if following := sessions.filter(number__gt=session.number).last():
        notable = notable.filter(created_at__lt=following.started_at)
    lines: dict[str, list[Line]] = {}
    # Sorted here: asked to, SQLite would walk the whole feed in order instead of the index.
    for line in sorted(notable.order_by(), key=lambda each: each.number)[-_MOST_RECALLED:]:
        lines.setdefault(line.notable, []).append(line)
    summaries = Page.objects.seen_at(session.table_id, viewer).filter(sums_up=session)
    return LastTime(session, summaries.first(), lines)

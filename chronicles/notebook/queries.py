"""Finding things again. Each query starts from what its viewer may see, and counts no more."""

from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from chronicles.feed.markdown import page_html, words_of
from chronicles.feed.models import Line
from chronicles.feed.searching import plain
from chronicles.live.viewers import Viewer
from chronicles.notebook import recalling
from chronicles.notebook.models import Page
from chronicles.sheets.history.models import Change
from chronicles.sheets.models import Character
from chronicles.tables.models import Session

MOST_WORDS = 6
MOST_FOUND = 30  # Of each kind.
_SNIPPET_BEFORE, _SNIPPET_LENGTH = 30, 140
_MOST_RENDERED = 600  # Characters after the word, which leaves room for the addresses of links.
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
    # Read as they are stored, since loading every sheet would cost more than the search does.
    convictions = character.convictions if isinstance(character.convictions, list) else []
    beliefs = [str(v) for each in convictions if isinstance(each, dict) for v in each.values()]
    texts = [character.name, *map(str, details), *beliefs, character.notes, private]
    return plain(" ".join(texts))


def _snippet(text: str, word: str) -> str:
    # Only the paragraphs around the word are rendered, since a page may be long.
    found_at = max(plain(text).find(word), 0)
    paragraph = max(text.rfind("\n\n", 0, found_at), 0)
    words = words_of(page_html(text[paragraph : found_at + _MOST_RENDERED]))
    start = max(plain(words).find(word) - _SNIPPET_BEFORE, 0)
    end = start + _SNIPPET_LENGTH
    return f"{'…' if paragraph or start else ''}{words[start:end]}{'…' if end < len(words) else ''}"


class Recalled(NamedTuple):
    text: str
    is_private: bool = False  # A sheet's dots are nothing to the other players.


@dataclass(frozen=True)
class LastTime:
    session: Session
    summary: Page | None
    lines: dict[str, list[Line]]  # By why they are notable.
    losses: list[Recalled]
    experience: list[Recalled]

    def __bool__(self) -> bool:
        return bool(self.summary or self.lines or self.losses or self.experience)


def last_time(session: Session, viewer: Viewer) -> LastTime:
    """From the session's start until the next one's, since a group talks on after the end."""
    seen = Line.objects.seen_at(session.table_id, viewer)
    during = Q(created_at__gte=session.started_at)
    sessions = Session.objects.filter(table=session.table_id)
    if following := sessions.filter(number__gt=session.number).last():
        during &= Q(created_at__lt=following.started_at)
    notable = seen.filter(during, notable__in=Line.Notable.values)
    lines: dict[str, list[Line]] = {}
    # Sorted here: asked to, SQLite would walk the whole feed in order instead of the index.
    for line in sorted(notable.order_by(), key=lambda each: each.number)[-_MOST_RECALLED:]:
        lines.setdefault(line.notable, []).append(line)
    summaries = Page.objects.seen_at(session.table_id, viewer).filter(sums_up=session)
    histories = _histories(session.table_id, viewer, during)
    losses: list[Recalled] = []
    by_name = [(character.name, changes) for character, changes in histories]
    experience = [Recalled(text) for text in recalling.awards(by_name)]
    for character, changes in histories:
        sheet = character.sheet
        losses += map(Recalled, recalling.wounds(sheet, changes))
        if character.is_open_to(viewer):
            losses += (Recalled(text, True) for text in recalling.lost_humanity(sheet, changes))
            experience += (Recalled(text, True) for text in recalling.purchases(sheet, changes))
    return LastTime(session, summaries.first(), lines, losses, experience)


def _histories(table_id: UUID, viewer: Viewer, during: Q) -> list[tuple[Character, list[Change]]]:
    """The changes of play that still stand, for each player character whom the viewer sees."""
    characters = Character.objects.filter(table=table_id, is_npc=False)
    seen = [each for each in characters if each.in_cast or each.is_open_to(viewer)]
    reasons = [Change.Reason.BY_HAND, Change.Reason.RULE, Change.Reason.AWARD]
    standing = Change.objects.filter(during, character__in=seen, reason__in=reasons)
    changes: dict[UUID, list[Change]] = {}
    for change in standing.filter(is_undone=False).reverse():
        changes.setdefault(change.character_id, []).append(change)
    return [(each, changes[each.pk]) for each in seen if each.pk in changes and not each.fault]

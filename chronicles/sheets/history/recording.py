"""What stands between an action and a sheet: the storyteller's approval, and the record."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from chronicles.feed import actions as feed
from chronicles.feed.models import MESSAGE_LENGTH
from chronicles.live.prepared import prepared
from chronicles.live.presses import Refusal, presser
from chronicles.live.storing import store
from chronicles.sheets.books import Book
from chronicles.sheets.history.models import NOTE_LENGTH, Change
from chronicles.sheets.history.rules import Edit
from chronicles.sheets.models import Character
from chronicles.tables.models import Session, Table


def oversee(character: Character, book: Book, edits: Sequence[Edit]) -> None:
    """A player's own edit of dots is refused where that needs approval, or else made known.

    A character who is still being made is left alone.
    """
    viewer, rated = presser.get(), [edit for edit in edits if edit.is_of_ratings(book)]
    if not (viewer and rated) or viewer.is_storyteller:
        return
    if needs_approval(character):
        raise Refusal("Here the storyteller approves a change of dots. Ask under Experience.")
    if _has_been_played(character):
        words = " · ".join(edit.in_words for edit in rated)
        text = f"{character.player} changed {character}’s sheet. {words}"
        feed.report(character.table_id, text[:MESSAGE_LENGTH], storytellers_only=True)


def needs_approval(character: Character) -> bool:
    since = Table.objects.get(pk=character.table_id).approval_since
    return bool(since and (character.created_at <= since or _has_been_played(character)))


def _has_been_played(character: Character) -> bool:
    since = Q(started_at__gt=character.created_at) | Q(ended_at__gt=character.created_at)
    return Session.objects.filter(since, table=character.table_id).exists()


def last_number(character: Character) -> int:
    return next((change.number for change in _last_change(character.pk)), 0)


@prepared
def _last_change(character_id: UUID) -> QuerySet[Change]:
    return Change.objects.filter(character=character_id).only("number")[:1]


@prepared
def made_after(character_id: UUID, number: int) -> QuerySet[Change]:
    return Change.objects.filter(character=character_id, number__gt=number).only("pk")


def record(character: Character, edits: Sequence[Edit], reason: str, note: str = "") -> None:
    """Private notes get a change of their own, which no player is shown."""
    viewer = presser.get()
    for is_private in (False, True):
        own = [edit for edit in edits if (edit.column == "private_notes") == is_private]
        if not own:
            continue
        change = Change(
            table_id=character.table_id,
            character=character,
            number=last_number(character) + 1,
            by_id=viewer.member_id if viewer else None,
            reason=reason,
            note=note[:NOTE_LENGTH],
            stored_edits=own,
            is_private=is_private,
            is_in_ledger=any(edit.column == "experience" for edit in own),
        )
        store(change)

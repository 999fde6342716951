from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from chronicles.dice.results import Result
from chronicles.feed.models import AUTHOR_LENGTH, FEED, MESSAGE_LENGTH, Line
from chronicles.live.prepared import prepared
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.members.events import StorytellersChanging
from chronicles.members.models import Member
from chronicles.members.seats import SeatMoved
from chronicles.tables.actions import SessionEnded, SessionStarted


@prepared
def _last_line(table_id: UUID) -> QuerySet[Line]:
    return Line.objects.filter(table=table_id).only("number")[:1]


def last_number(table_id: UUID) -> int:
    return next((line.number for line in _last_line(table_id)), 0)


def post(line: Line) -> Line:
    line.number = last_number(line.table_id) + 1
    store(line)
    announce(line.table_id, FEED)
    return line


def say(
    author: Member, text: str, *, whisper_with: Member | None = None, speaker: str = ""
) -> Line:
    """A whisper is with a player: its author, or the one that a storyteller sends it to."""
    line = Line(
        table_id=author.chronicle_id,
        kind=Line.Kind.MESSAGE,
        author_name=speaker or author.name,
        by_storyteller=author.is_storyteller,
        text=text,
    )
    if whisper_with:
        line.whisper_with = whisper_with
        line.whisper_to = "the storyteller" if whisper_with == author else whisper_with.name
    return post(line)


def report(
    table_id: UUID, text: str, *, storytellers_only: bool = False, notable: str = ""
) -> Line:
    """Tell the table what happened."""
    line = Line(table_id=table_id, kind=Line.Kind.EVENT, text=text, notable=notable)
    line.storytellers_only = storytellers_only
    return post(line)


def note(member: Member, heading: str, lines: Sequence[str]) -> None:
    """Answer a command, to the one who typed it alone."""
    pages = [""]
    for line in lines:
        if len(pages[-1]) + len(line) >= MESSAGE_LENGTH:
            pages.append("")
        pages[-1] += f"{line}\n"
    for page in pages:
        answer = Line(table_id=member.chronicle_id, kind=Line.Kind.NOTE, text=page.strip())
        answer.author_name, answer.whisper_with = heading, member
        post(answer)


def post_roll(
    table_id: UUID,
    roller: str,
    result: Result,
    *,
    title: str = "",
    secret: bool = False,
    shared_with: Member | None = None,
    veiled: bool = False,
    source: dict[str, Any] | None = None,
) -> Line:
    """A `secret` roll is for the storytellers, and the one player that it is `shared_with`."""
    line = Line(
        table_id=table_id,
        kind=Line.Kind.ROLL,
        author_name=roller[:AUTHOR_LENGTH],
        text=title[:MESSAGE_LENGTH],
        drawn=result.as_json(),
        veiled=veiled,
        source=source,
        whisper_with=shared_with if secret else None,
        storytellers_only=secret and not shared_with,
    )
    return post(line)


def report_start(event: SessionStarted) -> None:
    report(event.session.table_id, f"{event.session} began.")


def report_end(event: SessionEnded) -> None:
    report(event.session.table_id, f"{event.session} ended.")


def seal_whispers(event: StorytellersChanging) -> None:
    """Whoever whispered so far trusted these storytellers, and no later one."""
    told = Member.objects.filter(chronicle=event.chronicle_id, role=Member.Role.STORYTELLER)
    whispers = Line.objects.filter(table=event.chronicle_id, whisper_with__isnull=False)
    unsealed = whispers.filter(readers__isnull=True).exclude(kind=Line.Kind.NOTE)
    unsealed.update(readers=[str(storyteller.pk) for storyteller in told])


def note_moved_seat(event: SeatMoved) -> None:
    """The link's maker may be the one who opened it, and must gain no whisper by that."""
    seat, maker = event.member, event.made_by
    if not maker:
        return
    whispers = Line.objects.filter(table=seat.chronicle_id, whisper_with__isnull=False)
    seat.whispers_from = 0
    of_the_seat = whispers.seen_at(seat.chronicle_id, seat.as_viewer()).exclude(kind=Line.Kind.NOTE)
    of_the_maker = whispers.seen_at(seat.chronicle_id, maker.as_viewer())
    if last_closed := of_the_seat.exclude(pk__in=of_the_maker.values("pk")).first():
        seat.whispers_from = last_closed.number + 1
    seat.save(update_fields=["whispers_from"])
    report(seat.chronicle_id, f"{seat}’s seat moved to another device, by a link from {maker}.")

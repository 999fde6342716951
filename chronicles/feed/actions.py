from uuid import UUID

from chronicles.feed.models import FEED, Line
from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.tables.actions import SessionEnded, SessionStarted


def last_number(table_id: UUID) -> int:
    return Line.objects.filter(table=table_id).values_list("number", flat=True).first() or 0


def post(line: Line) -> Line:
    line.number = last_number(line.table_id) + 1
    line.save(force_insert=True)
    announce(line.table_id, FEED)
    return line


def say(author: Member, text: str, *, whisper_with: Member | None = None) -> Line:
    """A whisper is with a player: its author, or the one that a storyteller sends it to."""
    line = Line(
        table_id=author.chronicle_id,
        kind=Line.Kind.MESSAGE,
        author_name=author.name,
        by_storyteller=author.is_storyteller,
        text=text,
    )
    if whisper_with:
        line.whisper_with = whisper_with
        line.whisper_to = "the storyteller" if whisper_with == author else whisper_with.name
    return post(line)


def report(table_id: UUID, text: str) -> Line:
    """Tell everybody what happened."""
    return post(Line(table_id=table_id, kind=Line.Kind.EVENT, text=text))


def report_start(event: SessionStarted) -> None:
    report(event.session.table_id, f"{event.session} began.")


def report_end(event: SessionEnded) -> None:
    report(event.session.table_id, f"{event.session} ended.")

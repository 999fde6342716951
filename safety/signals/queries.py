"""What may be read of a table's signals, and by whom."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber

from chronicles.live.prepared import prepared
from safety.signals.kinds import ANSWERS, Audience, Kind
from safety.signals.models import Signal

LISTED = 100


@dataclass(frozen=True)
class Tally:
    asked_at: datetime | None = None
    all_good: int = 0
    unsure: int = 0
    not_okay: int = 0

    @property
    def needs_attention(self) -> bool:
        return bool(self.unsure or self.not_okay)


def signals(table_id: UUID, *, is_storyteller: bool, after: datetime | None = None) -> list[Signal]:
    """The last hundred, or all those after a moment, in the order that they were raised."""
    visible = _visible(table_id, is_storyteller)
    if after:
        return list(visible.filter(raised_at__gt=after))
    return list(visible.reverse()[:LISTED])[::-1]


@prepared
def unseen(table_id: UUID) -> QuerySet[Signal]:
    """The newest of each sort, with `times` for how many there are, so a flood buries nothing."""
    alike = [F("kind"), F("audience"), F("author")]
    waiting = _visible(table_id, is_storyteller=True).filter(seen_at=None)
    ranked = waiting.annotate(
        times=Window(Count("pk"), partition_by=alike),
        rank=Window(RowNumber(), partition_by=alike, order_by="-number"),
    )
    return ranked.filter(rank=1)


def tally(table_id: UUID) -> Tally:
    """The answers since the last check-in, however many other signals followed it."""
    raised = Signal.objects.filter(table=table_id)
    if not (asked := raised.filter(kind=Kind.CHECK_IN).last()):
        return Tally()
    answers = raised.filter(kind__in=ANSWERS, number__gt=asked.number)
    counts = dict(answers.order_by().values_list("kind").annotate(Count("pk")))
    return Tally(asked.raised_at, *(counts.get(kind, 0) for kind in ANSWERS))


def _visible(table_id: UUID, is_storyteller: bool) -> QuerySet[Signal]:
    raised = Signal.objects.filter(table=table_id).select_related("author")
    return raised if is_storyteller else raised.filter(audience=Audience.TABLE)

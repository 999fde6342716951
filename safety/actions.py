from collections.abc import Iterable

from django.utils import timezone

from chronicles.live.publishing import announce
from chronicles.tables.models import Table
from safety.models import SIGNALS, Signal


def raise_signal(table: Table, kind: Signal.Kind) -> Signal:
    """Is never told who pressed, and writes nothing else."""
    announce(table.pk, SIGNALS)
    return Signal.objects.create(table=table, kind=kind)


def mark_seen(table: Table, signals: Iterable[Signal]) -> None:
    unseen = Signal.objects.filter(pk__in=[signal.pk for signal in signals], seen_at=None)
    unseen.update(seen_at=timezone.now())
    announce(table.pk, SIGNALS)

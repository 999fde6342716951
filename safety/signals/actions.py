from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from chronicles.live.locking import lock_tables
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce_to_all
from chronicles.members.models import Member
from chronicles.tables import actions as tables
from chronicles.tables.models import Table
from safety.policy.models import Policy
from safety.signals import observers
from safety.signals.kinds import ANSWERS, NEVER_NAMED, PAUSING, TALLIED, Kind, audience_of
from safety.signals.models import SIGNALS, Signal

KEPT_FOR = timedelta(days=30)


class NotGameMaster(Refusal):
    def __init__(self) -> None:
        super().__init__("Only the storyteller can ask for a check-in.")


def raise_signal(
    table: Table,
    member: Member,
    kind: Kind,
    *,
    named: bool = False,
    to_table: bool = False,
    ballot: UUID | None = None,
) -> Signal:
    """`named` and `to_table` are what the presser's page promised.

    Where the table's settings have changed since, the more private of the two applies. Of two
    answers on one `ballot` the more worried counts, whichever arrives first.
    """
    policy = Policy.of(table.pk)
    policy.require(kind.tool)
    if kind == Kind.CHECK_IN and not member.is_storyteller:
        raise NotGameMaster
    ballot = ballot if kind in ANSWERS else None
    if ballot and (earlier := table.signals.filter(ballot=ballot).first()):
        if ANSWERS.index(earlier.what) >= ANSWERS.index(kind):
            return earlier
        earlier.delete()
    is_named = named and policy.named and kind not in NEVER_NAMED
    signal = table.signals.create(
        number=table.signals.aggregate(last=Max("number", default=0))["last"] + 1,
        kind=kind,
        audience=audience_of(kind, discreet=policy.discreet or not to_table),
        is_named=is_named,
        author=member if is_named else None,
        ballot=ballot,
    )
    if kind in PAUSING and policy.pauses_table and not signal.is_private and not table.is_paused:
        tables.pause(table)
    observers.tell("raised", [signal])
    return signal


def acknowledge(table: Table, signal_id: UUID) -> bool:
    """False for a signal that this table does not have, or that is already seen."""
    return _mark_seen(table.signals.filter(pk=signal_id))


def acknowledge_banner(newest: Signal) -> bool:
    """Acknowledge the signals that one banner stood for. One raised since then stays up."""
    earlier = Signal.objects.filter(table=newest.table_id, number__lte=newest.number)
    if newest.kind in TALLIED:
        return _mark_seen(earlier.filter(kind__in=TALLIED))
    return _mark_seen(
        earlier.filter(kind=newest.kind, audience=newest.audience, author=newest.author_id)
    )


@transaction.atomic
def purge() -> None:
    old = Signal.objects.filter(raised_at__lt=timezone.now() - KEPT_FOR)
    table_ids = set(old.values_list("table", flat=True))
    lock_tables(table_ids)
    announce_to_all(table_ids, SIGNALS)
    old.delete()


def _mark_seen(signals: QuerySet[Signal]) -> bool:
    unseen, now = signals.filter(seen_at=None), timezone.now()
    marked = list(unseen)
    unseen.update(seen_at=now)
    for signal in marked:
        signal.seen_at = now
    observers.tell("seen", marked)
    return bool(marked)

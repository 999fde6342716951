from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from chronicles.live.publishing import announce, announce_to_all
from chronicles.members.models import Member
from chronicles.people.models import PRESENCE, Presence

RENEW_EVERY = timedelta(seconds=30)
LAPSES_AFTER = 3 * RENEW_EVERY


@transaction.atomic
def arrive(members_by_presence: Mapping[UUID, UUID]) -> None:
    members = Member.objects.filter(pk__in=members_by_presence.values()).order_by("pk")
    tables = dict(members.select_for_update().values_list("pk", "chronicle"))
    arrivals = [
        Presence(pk=pk, member_id=m) for pk, m in members_by_presence.items() if m in tables
    ]
    Presence.objects.bulk_create(arrivals, ignore_conflicts=True)
    announce_to_all(set(tables.values()), PRESENCE)


def depart(table_id: UUID, presence_id: UUID) -> None:
    Presence.objects.filter(pk=presence_id).delete()
    announce(table_id, PRESENCE)


def renew(members_by_presence: Mapping[UUID, UUID]) -> None:
    """Vouch for sockets of this process."""
    renewed = Presence.objects.filter(pk__in=members_by_presence).update(renewed_at=timezone.now())
    if renewed < len(members_by_presence):
        arrive(members_by_presence)


def drop_lapsed() -> None:
    lapsed = Presence.objects.filter(renewed_at__lt=timezone.now() - LAPSES_AFTER)
    if tables := set(lapsed.values_list("member__chronicle", flat=True)):
        lapsed.delete()
        announce_to_all(tables, PRESENCE)


def clear_presence() -> None:
    """For a site's only process as it starts: if it was killed, it saw nobody leave."""
    Presence.objects.all().delete()

from uuid import UUID

from django.db import transaction

from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.people.models import PRESENCE, Presence
from chronicles.tables.actions import lock


@transaction.atomic
def arrive(table_id: UUID, member_id: UUID, presence_id: UUID) -> None:
    lock(table_id)
    if Member.objects.filter(pk=member_id).exists():
        Presence.objects.create(pk=presence_id, member_id=member_id)
        announce(table_id, PRESENCE)


def depart(table_id: UUID, presence_id: UUID) -> None:
    Presence.objects.filter(pk=presence_id).delete()
    announce(table_id, PRESENCE)


def clear_presence() -> None:
    """A server that was killed saw nobody leave."""
    Presence.objects.all().delete()

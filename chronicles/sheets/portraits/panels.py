from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.snapshots import Snapshot, loader
from chronicles.pictures.models import address_of
from chronicles.sheets.portraits.models import Portrait


@loader
def _load_portraits(table_id: UUID) -> QuerySet[Portrait]:
    return Portrait.objects.filter(table=table_id).only("character")


def portrait_addresses(snapshot: Snapshot) -> dict[UUID | None, str]:
    """By the id of their character."""
    portraits = snapshot.of(_load_portraits)
    return {each.character_id: address_of(snapshot.table_id, each.pk) for each in portraits}

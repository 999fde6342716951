from uuid import UUID

from django.db import models
from django.urls import reverse

from chronicles.live.viewers import Viewer
from chronicles.tables.models import TableRow


class Picture(TableRow):
    """A new picture is a new row, so what an address shows never changes."""

    data = models.BinaryField()

    class Meta:
        abstract = True

    def is_seen_by(self, viewer: Viewer) -> bool:
        raise NotImplementedError


def address_of(table_id: UUID, picture_id: UUID) -> str:
    return reverse("picture", args=[table_id, picture_id])

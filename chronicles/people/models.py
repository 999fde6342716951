from django.db import models
from django.utils import timezone

from chronicles.members.models import Member, Row

PRESENCE = "presence"


class Presence(Row):
    """One open socket. Its process renews it, so those of a killed process lapse."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="presences")
    renewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.member} at the table"

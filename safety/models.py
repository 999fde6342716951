from django.db import models
from django.utils import timezone

from chronicles.tables.models import Table, TableRow

SIGNALS = "signals"


class Signal(TableRow):
    """Has no author, and no admin page."""

    class Kind(models.TextChoices):
        X_CARD = "x-card", "X-card"

    table = models.ForeignKey(Table, models.CASCADE, related_name="signals")
    kind = models.CharField(max_length=20, choices=Kind)
    raised_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["raised_at"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_kind_display()

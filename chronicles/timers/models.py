from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.members.models import Member
from chronicles.tables.models import Table, TableRow
from chronicles.timers.rules import Watch

TIMERS = "timers"

LABEL_LENGTH = 40


class Timer(TableRow):
    table = models.ForeignKey(Table, models.CASCADE, related_name="timers")
    label = models.CharField(max_length=LABEL_LENGTH, blank=True)
    only_for = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    length = models.DurationField(null=True, blank=True, help_text="Empty counts up.")
    used = models.DurationField(default=timedelta, editable=False)
    started = models.DateTimeField(null=True, editable=False)
    ends = models.DateTimeField(null=True, editable=False, db_index=True)  # For the tick to find.
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.CheckConstraint(
                condition=Q(length=None) | Q(length__gt=timedelta()),
                name="countdown_has_a_length",
                violation_error_message="A countdown needs more than no time.",
            )
        ]

    def __str__(self) -> str:
        return self.label or "Timer"

    def save(self, **kwargs: Any) -> None:
        self.ends = self.watch.ends
        super().save(**kwargs)

    @property
    def watch(self) -> Watch:
        return Watch(self.length, self.used, self.started)

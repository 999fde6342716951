from datetime import timedelta
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from chronicles.members.models import Chronicle, Member, Row
from chronicles.tables.rules import TableClock

CHRONICLE = "chronicle"
PAUSE = "pause"
SESSION = "session"
GAME_CLOCK = "game-clock"


class Table(models.Model):
    """Shares its chronicle's id."""

    chronicle = models.OneToOneField(Chronicle, models.CASCADE, primary_key=True)
    paused_at = models.DateTimeField(null=True, blank=True, editable=False)
    paused_for = models.DurationField(default=timedelta, editable=False)
    # Two columns, because a night in the story belongs to no time zone.
    game_date = models.DateField(null=True, blank=True)
    game_time = models.TimeField(null=True, blank=True)
    approval_since = models.DateTimeField(
        null=True, blank=True, help_text="From then on players ask for dots, and do not set them."
    )

    class Meta:
        ordering = ["-chronicle__created_at"]
        constraints = [
            models.CheckConstraint(
                condition=Q(game_date=None) | Q(game_time__isnull=False),
                name="game_date_has_a_time",
                violation_error_message="A game date needs a game time.",
            )
        ]

    def __str__(self) -> str:
        return str(self.chronicle)

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None

    @property
    def clock(self) -> TableClock:
        return TableClock(self.paused_at, self.paused_for)


class LastChange(models.Model):
    """When a table was last locked to be written to. A page that has heard since missed nothing."""

    is_secret = True  # It dates hidden changes too.

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Last change to {self.table}"


class TableRow(Row):
    """Something on a table. What it points to must be on the same one."""

    class Meta:
        abstract = True

    @classmethod
    def exportable_by(cls, storyteller: Member) -> models.QuerySet[Self]:
        return cls._default_manager.filter(table=storyteller.chronicle_id)

    def clean(self) -> None:
        here = getattr(self, "table_id", None)
        for field in self._meta.concrete_fields:
            other = getattr(self, field.name, None) if field.is_relation else None
            there = getattr(other, "table_id", None) or getattr(other, "chronicle_id", None)
            if here and there and there != here:
                raise ValidationError(f"The {field.verbose_name} is of another chronicle.")


class Session(TableRow):
    table = models.ForeignKey(Table, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    table_paused_for = models.DurationField(
        editable=False, help_text="How long the table had been paused in all, at the start."
    )

    class Meta:
        ordering = ["-started_at"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="session_number_unique"),
            models.UniqueConstraint(
                fields=["table"],
                condition=Q(ended_at=None),
                name="one_running_session",
                violation_error_message="Another session is running at this table.",
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.number}"

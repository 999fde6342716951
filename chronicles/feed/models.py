from uuid import UUID

from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.dice.results import Result
from chronicles.live.viewers import Viewer
from chronicles.members.models import NAME_LENGTH, Member
from chronicles.tables.models import Table, TableRow

FEED = "feed"

MESSAGE_LENGTH = 2000
AUTHOR_LENGTH = 60


class LineQuerySet(models.QuerySet["Line"]):
    def seen_at(self, table_id: UUID, viewer: Viewer) -> "LineQuerySet":
        lines = self.filter(table=table_id)
        if viewer.is_storyteller:
            return lines.filter(~Q(kind=Line.Kind.NOTE) | Q(whisper_with=viewer.member_id))
        lines = lines.filter(storytellers_only=False)
        return lines.filter(Q(whisper_with=None) | Q(whisper_with=viewer.member_id))


class Line(TableRow):
    class Kind(models.TextChoices):
        MESSAGE = "message"
        EVENT = "event"
        ROLL = "roll"
        NOTE = "note"  # A command's answer, for the one who typed it alone.

    table = models.ForeignKey(Table, models.CASCADE, related_name="lines")
    number = models.PositiveBigIntegerField(editable=False)  # Counts whispers: never sent.
    kind = models.CharField(max_length=20, choices=Kind)
    author_name = models.CharField(max_length=AUTHOR_LENGTH, blank=True)
    by_storyteller = models.BooleanField(default=False)
    text = models.TextField(max_length=MESSAGE_LENGTH, blank=True)
    # The player who shares this line with the storytellers alone, whichever way it went.
    whisper_with = models.ForeignKey(
        Member, models.CASCADE, null=True, editable=False, related_name="+"
    )
    whisper_to = models.CharField(max_length=NAME_LENGTH, blank=True, editable=False)
    storytellers_only = models.BooleanField(default=False, editable=False)
    drawn = models.JSONField(null=True, editable=False)  # A roll's Result.
    # Players get the outcome without the dice, whose number would give an NPC's away.
    veiled = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = LineQuerySet.as_manager()

    class Meta:
        verbose_name = "feed line"
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="line_number_unique")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.created_at:%Y-%m-%d %H:%M}"

    @property
    def result(self) -> Result | None:
        return Result.from_json(self.drawn) if self.drawn else None

    def is_seen_by(self, viewer: Viewer) -> bool:
        is_theirs = self.whisper_with_id in (None, viewer.member_id)
        if viewer.is_storyteller:
            return is_theirs or self.kind != self.Kind.NOTE
        return is_theirs and not self.storytellers_only

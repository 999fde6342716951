from uuid import UUID

from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.dice.results import Result
from chronicles.feed.markdown import message_html, words_of
from chronicles.feed.searching import SearchField
from chronicles.live.viewers import Viewer
from chronicles.members.models import NAME_LENGTH, Member
from chronicles.tables.models import Table, TableRow

FEED = "feed"

MESSAGE_LENGTH = 2000
AUTHOR_LENGTH = 60


class LineQuerySet(models.QuerySet["Line"]):
    def seen_at(self, table_id: UUID, viewer: Viewer) -> "LineQuerySet":
        mine = Q(whisper_with=viewer.member_id)
        could_read = Q(readers__icontains=str(viewer.member_id))
        lines = self.filter(table=table_id)
        if viewer.is_storyteller:
            could_read |= Q(readers__isnull=True) & ~Q(kind=Line.Kind.NOTE)
        else:
            lines = lines.filter(storytellers_only=False)
        whispers = (mine | could_read) & Q(number__gte=viewer.whispers_from)
        return lines.filter(Q(whisper_with=None) | whispers)


class Line(TableRow):
    class Kind(models.TextChoices):
        MESSAGE = "message"
        EVENT = "event"
        ROLL = "roll"
        NOTE = "note"  # A command's answer, for the one who typed it alone.

    class Notable(models.TextChoices):
        """Why Last time recalls a line."""

        SCENE = "scene"
        MARKED = "marked"
        WOUND = "wound"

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
    # The ids of the storytellers that it had when it was whispered. Null while they are unchanged.
    readers = models.JSONField(null=True, editable=False)
    storytellers_only = models.BooleanField(default=False, editable=False)
    drawn = models.JSONField(null=True, editable=False)  # A roll's Result.
    # Players get the outcome without the dice, whose number would give an NPC's away.
    veiled = models.BooleanField(default=False, editable=False)
    notable = models.CharField(max_length=10, choices=Notable, blank=True, editable=False)
    searched = SearchField(default="", editable=False)
    # What a roll's card needs beyond its dice, in the terms of whatever posted it.
    source = models.JSONField(null=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = LineQuerySet.as_manager()

    class Meta:
        verbose_name = "feed line"
        ordering = ["-number"]
        indexes = [models.Index(fields=["table", "notable", "number"], name="notable_lines")]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="line_number_unique")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.created_at:%Y-%m-%d %H:%M}"

    @classmethod
    def exportable_by(cls, storyteller: Member) -> LineQuerySet:
        return cls.objects.seen_at(storyteller.chronicle_id, storyteller.as_viewer())

    @property
    def searched_text(self) -> str:
        return f"{self.author_name} {self.text}"

    @property
    def html(self) -> str:
        return self.text if self.kind == self.Kind.NOTE else message_html(self.text)

    @property
    def words(self) -> str:
        """Its text without the signs of Markdown, which only a message has."""
        return words_of(self.html) if self.kind == self.Kind.MESSAGE else self.text

    @property
    def result(self) -> Result | None:
        return Result.from_json(self.drawn) if self.drawn else None

    def is_seen_by(self, viewer: Viewer) -> bool:
        if self.storytellers_only and not viewer.is_storyteller:
            return False
        if self.whisper_with_id and self.number < viewer.whispers_from:
            return False
        if self.whisper_with_id in (None, viewer.member_id):
            return True
        if self.readers is not None:
            return str(viewer.member_id) in self.readers
        return viewer.is_storyteller and self.kind != self.Kind.NOTE

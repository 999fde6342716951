from uuid import uuid4

from django.db import models
from django.utils import timezone

from chronicles.tables.models import Table, TableRow
from tabletwin.games.computer.search import STRENGTHS
from tabletwin.games.language.model import Model
from tabletwin.games.loading import load

MATCH = "match"


class Match(TableRow):
    """The game on a table: being set up until it has a record, and then played."""

    is_secret = True  # The record tells every hidden card.

    table = models.OneToOneField(Table, models.CASCADE, related_name="match")
    key = models.CharField(max_length=64, blank=True, help_text="The game's key in the library.")
    source = models.TextField(help_text="The model, as it was when the match was opened.")
    options = models.JSONField(default=dict)
    seats = models.JSONField(help_text="For each, a member's id or the computer's strength.")
    record = models.JSONField(null=True)
    revision = models.UUIDField(default=uuid4, help_text="New with every change of the record.")
    turn = models.UUIDField(
        default=uuid4, help_text="What a move answers. It lasts while several choose at once."
    )
    overdue_at = models.DateTimeField(
        null=True, db_index=True, help_text="When to ask the computer again for its move."
    )
    fault = models.TextField(blank=True, help_text="Why the computer cannot go on.")
    awaited = models.JSONField(
        null=True, help_text="The seats that may move. Null if only the record can tell."
    )
    handed_over = models.JSONField(
        default=dict, help_text="By seat, the member whom the computer is playing for."
    )
    has_own_table = models.BooleanField(
        default=False, help_text="Play made the table, which then shows only what a game needs."
    )

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return self.model.name

    @property
    def model(self) -> Model:
        return load(self.source)

    @property
    def computers(self) -> tuple[int, ...]:
        return tuple(seat for seat, holder in enumerate(self.seats) if holder in STRENGTHS)

    def seats_of(self, member_id: object) -> tuple[int, ...]:
        return tuple(seat for seat, holder in enumerate(self.seats) if holder == str(member_id))


class KeptMatch(TableRow):
    """A match that has left the table unfinished, to be picked up on another evening."""

    is_secret = True  # The record tells every hidden card.

    table = models.ForeignKey(Table, models.CASCADE, related_name="kept_matches")
    title = models.TextField(help_text="The game's name, and how far the match has come.")
    key = models.CharField(max_length=64, blank=True)
    source = models.TextField()
    options = models.JSONField()
    seats = models.JSONField()
    record = models.JSONField()
    handed_over = models.JSONField(default=dict)
    kept_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-kept_at", "pk"]
        verbose_name_plural = "kept matches"

    def __str__(self) -> str:
        return self.title

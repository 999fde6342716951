from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.sheets.kit import Modifier
from chronicles.sheets.models import Character
from chronicles.tables.models import Table, TableRow

CONDITIONS = "conditions"

CONDITION_NAME_LENGTH = 40
MOST_ROUNDS = 99


class Condition(TableRow):
    class Ends(models.TextChoices):
        BY_HAND = "hand", "By hand"
        WITH_SESSION = "session", "With the session"
        AFTER_ROUNDS = "rounds", "After rounds"

    table = models.ForeignKey(Table, models.CASCADE, related_name="conditions")
    # The id of a character, or of a row of an app above this one.
    bearer_id = models.UUIDField(editable=False)
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="conditions"
    )
    name = models.CharField(max_length=CONDITION_NAME_LENGTH)
    hidden = models.BooleanField(default=False, help_text="Storytellers alone see it.")
    ends = models.CharField(max_length=10, choices=Ends, default=Ends.BY_HAND)
    dice = models.SmallIntegerField(default=0, help_text="What it adds to a character’s pools.")
    pools = models.JSONField(default=list, editable=False)  # Those of its Modifier.
    rule = models.CharField(max_length=40, blank=True, editable=False)  # A book's key for it.
    ignores_wounds = models.BooleanField(default=False, editable=False)
    ends_with_scene = models.BooleanField(default=False, editable=False)
    # At 0 it has ended, and is kept only for Previous turn to bring back.
    rounds_left = models.PositiveSmallIntegerField(null=True, blank=True)
    # What players were last told, which lags during a turn that is hidden from them.
    rounds_shown = models.PositiveSmallIntegerField(null=True, editable=False)
    counts = models.JSONField(default=dict, editable=False)  # A rules.Count for each keeper.
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["created_at", "name"]
        constraints = [
            models.CheckConstraint(
                condition=Q(ends="rounds", rounds_left__isnull=False)
                | (~Q(ends="rounds") & Q(rounds_left=None)),
                name="condition_counts_rounds_if_it_ends_by_them",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def modifier(self) -> Modifier:
        """A roll's working may be public, so it never has the name of a hidden condition."""
        return Modifier("Circumstances" if self.hidden else self.name, self.dice, self.pools)


class RoundKeeper(TableRow):
    """Something that is playing rounds at the table, and how far it has come."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="round_keepers")
    name = models.CharField(max_length=40)
    round = models.PositiveIntegerField()
    turn = models.CharField(max_length=80, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "name"], name="keeper_name_unique")]

    def __str__(self) -> str:
        return self.name

from uuid import uuid4

from django.db import models

from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.tables.models import Table, TableRow

ORDER = "turn-order"


class Entry(TableRow):
    table = models.ForeignKey(Table, models.CASCADE, related_name="entries")
    character = models.OneToOneField(
        Character, models.CASCADE, null=True, blank=True, related_name="entry"
    )
    custom_name = models.CharField(max_length=CHARACTER_NAME_LENGTH, blank=True)
    position = models.PositiveIntegerField()
    number = models.IntegerField(null=True, blank=True)
    working = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["position", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(character__isnull=False) | ~models.Q(custom_name=""),
                name="entry_has_a_name",
                violation_error_message="An entry needs a character or a custom name.",
            )
        ]

    def __str__(self) -> str:
        return self.character.name if self.character else self.custom_name


class Run(TableRow):
    """The turn order from Start to End. A table has one while its order is running."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="run")
    round = models.PositiveIntegerField(default=1)
    up = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    # Drawn anew for every turn. Next turn carries it, so a stale press cannot skip anyone.
    turn = models.UUIDField(default=uuid4, editable=False)

    def __str__(self) -> str:
        return f"Round {self.round}"

    def up_among(self, entries: list[Entry]) -> Entry | None:
        """Who is up. The first, if an admin deleted the one who was."""
        return next((e for e in entries if e.pk == self.up_id), next(iter(entries), None))

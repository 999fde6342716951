from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from chronicles.members.models import Member
from chronicles.sheets.history.rules import Edit
from chronicles.sheets.models import Character
from chronicles.tables.models import Table, TableRow

UNDOINGS = "undoings"

NOTE_LENGTH = 120


class ChangeQuerySet(models.QuerySet["Change"]):
    def seen_by(self, member: Member) -> Self:
        changes = self.filter(character__in=Character.objects.open_to(member))
        return changes if member.is_storyteller else changes.filter(is_private=False)


class Change(TableRow):
    """One recorded edit of a sheet. Those that move experience are its ledger."""

    class Reason(models.TextChoices):
        BY_HAND = "hand", "By hand"
        RULE = "rule", "By a rule"
        AWARD = "award", "Award"
        IMPORT = "import", "Import"
        ADMIN = "admin", "In the admin"
        UNDO = "undo", "Undo"

    table = models.ForeignKey(Table, models.CASCADE, related_name="changes")
    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    number = models.PositiveIntegerField(editable=False)  # Counts private ones: never sent.
    by = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason, default=Reason.BY_HAND)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    stored_edits = models.JSONField(editable=False)
    is_private = models.BooleanField(default=False, help_text="Storytellers alone see it.")
    is_in_ledger = models.BooleanField(default=False, editable=False)
    is_undone = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = ChangeQuerySet.as_manager()

    class Meta:
        verbose_name = "sheet change"
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="change_number_unique")
        ]

    def __str__(self) -> str:
        return f"Change of {self.created_at:%Y-%m-%d %H:%M}"

    @property
    def edits(self) -> list[Edit]:
        return [Edit(*each) for each in self.stored_edits]

    @property
    def in_words(self) -> str:
        return " · ".join(edit.in_words for edit in self.edits)

    @property
    def why(self) -> str:
        return self.note or (
            "" if self.reason == self.Reason.BY_HAND else self.get_reason_display()
        )

    @property
    def experience_gained(self) -> int:
        """Less what was spent."""
        moves = [edit for edit in self.edits if edit.column == "experience"]
        return sum((e.after - e.before) * (1 if e.entry == "earned" else -1) for e in moves)

    def clean(self) -> None:
        try:
            is_readable = bool(self.in_words)
        except (TypeError, LookupError, AttributeError):
            is_readable = False
        if not is_readable:
            raise ValidationError("Its edits cannot be read.")

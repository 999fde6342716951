from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.sheets.books import BOOKS
from chronicles.sheets.books.deeds import Deed
from chronicles.sheets.models import Character
from chronicles.tables.models import Table, TableRow

OFFERS = "offers"

DAMAGE = "damage"


class Offer(TableRow):
    """Nothing happens until somebody applies it.

    It is a contest's damage, which its card keeps, or a book's deed, which goes once it is decided.
    """

    class State(models.TextChoices):
        OFFERED = "offered"
        APPLIED = "applied"
        WAVED = "waved", "Waved away"

    table = models.ForeignKey(Table, models.CASCADE, related_name="offers")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=40, default=DAMAGE, editable=False)  # Or a deed's key.
    state = models.CharField(max_length=10, choices=State, default=State.OFFERED, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    # Of a deed
    subject = models.CharField(max_length=130, blank=True, editable=False)
    terms = models.JSONField(default=dict, editable=False)
    is_kept_from_player = models.BooleanField(default=False, editable=False)

    # Of damage
    contest = models.ForeignKey(
        "chronicles.Contest", models.CASCADE, null=True, blank=True, related_name="offers"
    )
    track = models.CharField(max_length=60, editable=False)
    marks = models.JSONField(null=True, editable=False)  # Null leaves them to the storyteller.
    working = models.TextField(blank=True, editable=False)
    damage_roll = models.JSONField(null=True, editable=False)
    soak_roll = models.JSONField(null=True, editable=False)
    changes = models.JSONField(default=list, editable=False)  # The ids of those that Undo reverses.
    has_felled = models.BooleanField(default=False, editable=False)
    is_marked_out = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["created_at", "character_id", "kind"]
        constraints = [
            models.CheckConstraint(
                condition=Q(kind=DAMAGE, contest__isnull=False)
                | (~Q(kind=DAMAGE) & Q(contest=None)),
                name="only_damage_has_a_contest",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind.capitalize()} for {self.character}"

    @classmethod
    def exportable_by(cls, storyteller: Member) -> models.QuerySet[Self]:
        return super().exportable_by(storyteller).filter(contest=None)

    @property
    def deed(self) -> Deed | None:
        """None for damage, and after the sheet has changed to a book without it."""
        book = BOOKS.get(self.character.book)
        return book.consequence(self.kind) if book else None

    def is_seen_by(self, viewer: Viewer) -> bool:
        is_kept = self.is_kept_from_player and not viewer.is_storyteller
        return self.character.is_open_to(viewer) and not is_kept

    def clean(self) -> None:
        super().clean()
        if (deed := self.deed) and not self.character.fault:
            try:
                deed.words(self.character.sheet, self.terms)
                deed.hint(self.character.sheet, self.terms)
            except (TypeError, ValueError, LookupError, AttributeError):
                raise ValidationError("Its terms cannot be read.") from None

from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.dice import v6
from chronicles.dice.results import Result
from chronicles.members.models import Member
from chronicles.rolls.rules import Intent
from chronicles.sheets.books import BOOKS
from chronicles.sheets.books.terms import Reroll
from chronicles.sheets.models import Character
from chronicles.tables.models import Table, TableRow

LAST_ROLLS = "last-rolls"
ROLL_REQUESTS = "roll-requests"
SECRET_ROLLERS = "secret-rollers"

TITLE_LENGTH = 400


class LastRoll(TableRow):
    """A member's latest roll for a character: their sheet shows it, and Willpower rerolls it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="last_rolls")
    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    drawn = models.JSONField(editable=False)
    difficulty = models.PositiveSmallIntegerField(null=True, blank=True)
    secret = models.BooleanField(default=False)
    can_reroll = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.character}’s last roll"

    @property
    def result(self) -> Result:
        return Result.from_json(self.drawn)

    @property
    def reroll(self) -> Reroll | None:
        book = BOOKS.get(self.character.book)
        if not book or self.character.fault or book.incapacity(self.character.sheet):
            return None
        return book.reroll


class RollRequest(TableRow):
    """It is deleted as it is answered, so it is answered once."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="roll_requests")
    character = models.ForeignKey(Character, models.CASCADE, related_name="roll_requests")
    title = models.CharField(max_length=TITLE_LENGTH)
    asked = models.JSONField(editable=False)
    secret = models.BooleanField(default=False, help_text="Other players do not see the roll.")
    # By this the app that asked knows its own requests. Empty if the storyteller asked directly.
    purpose = models.CharField(max_length=80, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def intent(self) -> Intent:
        return Intent(**self.asked)

    @property
    def takes_options(self) -> bool:
        """Whether a player may add a specialty or dice of their own. Only a plain pool does."""
        return not (self.purpose or self.intent.is_notation or self.intent.check)


class SecretRoller(TableRow):
    """A member who has ticked Storyteller only. It holds for every roll and on every device."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="secret_rollers")
    member = models.OneToOneField(Member, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.member} rolls in secret"


class DiceSettings(TableRow):
    table = models.OneToOneField(Table, models.CASCADE, related_name="dice_settings")
    v6_success = models.PositiveSmallIntegerField(
        "V6 success number", choices=[(8, "8"), (9, "9")], default=v6.USUAL_SUCCESS
    )

    class Meta:
        verbose_name_plural = "dice settings"
        constraints = [
            models.CheckConstraint(condition=Q(v6_success__in=[8, 9]), name="v6_success_8_or_9")
        ]

    def __str__(self) -> str:
        return f"Dice of {self.table}"

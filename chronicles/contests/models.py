from django.db import models
from django.utils import timezone

from chronicles.contests.rules import Rolled
from chronicles.sheets.models import Character
from chronicles.tables.models import Table, TableRow

CONTESTS = "contests"

MOST_OPEN = 30


class Contest(TableRow):
    class State(models.TextChoices):
        AWAITED = "awaited", "Waiting for the defence"
        OPEN = "open", "Waiting for rerolls and offers"
        CLOSED = "closed"

    table = models.ForeignKey(Table, models.CASCADE, related_name="contests")
    attacker = models.ForeignKey(Character, models.CASCADE, related_name="+")
    defender = models.ForeignKey(Character, models.CASCADE, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.AWAITED, editable=False)
    stored_attack = models.JSONField(editable=False)
    stored_defence = models.JSONField(null=True, editable=False)
    suggested = models.CharField(max_length=200, editable=False)  # The name of a defence.
    margin = models.IntegerField(default=0, editable=False)
    attacker_wins = models.BooleanField(null=True, editable=False)
    is_final = models.BooleanField(default=False, editable=False)  # Rerolls are over.
    is_told = models.BooleanField(default=False, editable=False)  # The feed has its card.
    is_put_away = models.BooleanField(default=False)
    # Which round of which fight it was in. Empty if none was running.
    round = models.CharField(max_length=200, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return f"{self.attacker} against {self.defender}"

    @property
    def attack(self) -> Rolled:
        return Rolled.from_json(self.stored_attack)

    @property
    def defence(self) -> Rolled | None:
        return Rolled.from_json(self.stored_defence) if self.stored_defence else None

    @property
    def sides(self) -> list[tuple[Character, Rolled | None]]:
        return [(self.attacker, self.attack), (self.defender, self.defence)]

    def may_reroll(self, character: Character) -> bool:
        if self.state != self.State.OPEN or self.is_final:
            return False
        rolled = self.attack if character == self.attacker else self.defence
        if not rolled or rolled.is_rerolled or character.fault:
            return False
        sheet = character.sheet
        rule = None if sheet.book.incapacity(sheet) else sheet.book.reroll
        return bool(rule and any(map(rule.allows, rolled.result.faces)))

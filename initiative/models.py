from uuid import uuid4

from django.db import models

from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.tables.models import Table, TableRow
from initiative.rules.scoring import BY_HAND, COUNTINGS, Counting, Options, Rule, Score, every_rule

ORDER = "turn-order"
TURN = "turn"  # Who is up. It is apart from ORDER so that a turn redraws no list.

MOST_ENTRIES = 100
POOL_LENGTH = 100


class Entry(TableRow):
    class Sight(models.TextChoices):
        SHOWN = "shown", "Shown"
        UNTIL_TURN = "until-turn", "Hidden until their turn"
        HIDDEN = "hidden", "Hidden"

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries")
    character = models.OneToOneField(
        Character, models.CASCADE, null=True, blank=True, related_name="entry"
    )
    custom_name = models.CharField(max_length=CHARACTER_NAME_LENGTH, blank=True)
    position = models.PositiveIntegerField()
    sight = models.CharField(max_length=10, choices=Sight, default=Sight.SHOWN)
    is_out = models.BooleanField("out", default=False)
    number = models.IntegerField(null=True, blank=True)
    working = models.TextField(blank=True, help_text="Or the reason for having no number.")
    basis = models.CharField(max_length=12, blank=True, editable=False)  # A scoring.Basis.
    ties = models.JSONField(default=list, editable=False)
    # The working of a roll that was asked for, until its dice come in.
    awaited = models.TextField(blank=True, editable=False)
    rolled_openly = models.BooleanField(default=False, help_text="Players see this NPC’s number.")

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

    @property
    def is_player_character(self) -> bool:
        return bool(self.character and not self.character.is_npc)

    @property
    def is_off_stage(self) -> bool:
        return bool(self.character and self.character.is_npc and not self.character.in_cast)

    @property
    def is_hidden(self) -> bool:
        return self.sight != self.Sight.SHOWN or self.is_off_stage

    @property
    def lacks_number(self) -> bool:
        return self.number is None and bool(self.working)

    @property
    def score(self) -> Score:
        return Score(self.number, self.working, tuple(self.ties))


def rule_choices() -> dict[str, str]:
    return {key: rule.title for key, rule in every_rule().items()}


def counting_choices() -> dict[str, str]:
    return {counting.value: title for counting, title in COUNTINGS.items()}


class Filling(TableRow):
    """How the order was last filled. The form remembers it, and latecomers are scored by it."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="filling")
    rule_key = models.CharField("rule", max_length=30, choices=rule_choices)
    in_force = models.BooleanField(default=True, help_text="Reset turns this off.")
    pool = models.CharField(max_length=POOL_LENGTH, blank=True)
    counting = models.CharField(
        max_length=10, choices=counting_choices, default=Counting.DOTS.value
    )
    asks = models.BooleanField("ask them to roll", default=False)
    hides_npc_rolls = models.BooleanField("hide NPC rolls from players", default=True)
    subtracts_wounds = models.BooleanField("subtract wound penalties", default=False)

    def __str__(self) -> str:
        return self.rule.title

    @property
    def rule(self) -> Rule:
        """By hand, if the rule's book is no longer installed."""
        return every_rule().get(self.rule_key, BY_HAND)

    @property
    def options(self) -> Options:
        return Options(self.pool, self.counting, self.subtracts_wounds)


class Standing(TableRow):
    """Where play stands, and where players last saw it: a hidden turn shows them nothing."""

    round = models.PositiveIntegerField(default=1)
    up = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    shown_round = models.PositiveIntegerField(null=True, editable=False)
    shown_up = models.ForeignKey(
        Entry, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    turns_before = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Round {self.round}"

    def stand_as(self, other: "Standing") -> None:
        self.round, self.up_id = other.round, other.up_id
        self.shown_round, self.shown_up_id = other.shown_round, other.shown_up_id
        self.turns_before = other.turns_before


class Run(Standing):
    """The turn order from Start to End. A table has one while its order is running."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="run")
    # Drawn anew for every turn. Next turn carries it, so a stale press cannot skip anyone.
    turn = models.UUIDField(default=uuid4, editable=False)

    def up_among(self, entries: list[Entry]) -> Entry:
        """Who is up. The first, if an admin deleted the one who was."""
        return next((entry for entry in entries if entry.pk == self.up_id), entries[0])


class PastTurn(Standing):
    """A turn of this run that is over, with what Previous turn needs to go back to it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="past_turns")
    undo = models.JSONField(default=dict, editable=False)  # For the conditions.
    revealed = models.ForeignKey(
        Entry, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        ordering = ["-turns_before"]

from functools import cached_property
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone

from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.tables.models import Table, TableRow
from fecht.manoeuvres.rules import COMMENT_LENGTH, LABEL_LENGTH, ROLL_LENGTH, Declaration
from fecht.phases import reading
from fecht.phases.rules import PLAIN, Offer, Phase, Phases, title
from fecht.rules import Place, Position
from fecht.sorting import Slot

FECHT = "fecht"
FECHT_SETTINGS = "fecht-settings"

MOST_FIGHTERS = 100
MOST_SIDES = 20
SIDE_LENGTH = 40
LIST_NAME_LENGTH = 60


def validate_phases(stored: object) -> None:
    try:
        reading.from_stored(stored)
    except reading.BadPhases as error:
        raise ValidationError(str(error)) from None


def first_sides() -> list[str]:
    return ["Side A", "Side B"]


class FechtSettings(TableRow):
    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    players_may_start = models.BooleanField("players may start a fecht", default=False)

    class Meta:
        verbose_name_plural = "fecht settings"

    def __str__(self) -> str:
        return f"Fecht settings of {self.table}"


class PhaseList(TableRow):
    table = models.ForeignKey(Table, models.CASCADE, related_name="phase_lists")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=LIST_NAME_LENGTH)
    stored = models.JSONField("phases", validators=[validate_phases])

    class Meta:
        ordering = [Lower("name")]
        constraints = [
            models.UniqueConstraint("table", Lower("name"), name="phase_list_name_unique")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def phases(self) -> Phases:
        return reading.from_stored(self.stored)

    def is_editable_by(self, member: Member) -> bool:
        return member.is_storyteller or self.author_id == member.pk


class Fecht(TableRow):
    """The one that is running at a table. It has its own copy of its phases."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    game_master = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    sides = models.JSONField(default=first_sides, editable=False)
    stored = models.JSONField("phases", editable=False)
    round = models.PositiveIntegerField(default=0, editable=False)
    phase_number = models.PositiveIntegerField(default=1, editable=False)
    step = models.PositiveIntegerField(default=0, editable=False)
    # New whenever a phase or a turn begins or ends. A press carries the one that it was made in.
    turn = models.UUIDField(default=uuid4, editable=False)
    reached = models.JSONField(null=True, editable=False)  # The rank of the ladder's latest turn.
    # For going back: each step's round and phase of departure, and what it did to conditions.
    history = models.JSONField(default=list, editable=False)
    started_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return f"Fecht at {self.table}"

    @cached_property
    def phases(self) -> Phases:
        return reading.from_stored(self.stored) or PLAIN

    @property
    def phase(self) -> Phase:
        return self.phases[self.phase_number - 1]

    @property
    def phase_title(self) -> str:
        return title(self.phase, self.phase_number)

    @property
    def position(self) -> Position:
        return Position(self.round, self.phase_number)

    def is_directed_by(self, viewer: Viewer) -> bool:
        return viewer.is_storyteller or viewer.member_id == self.game_master_id

    def everybody(self) -> list["Fighter"]:
        return list(self.fighters.select_related("character"))


class Fighter(TableRow):
    class State(models.TextChoices):
        FIGHTING = "fighting"
        SKIPPED = "skipped", "Sitting out"
        DEAD = "dead"

    class Turn(models.TextChoices):
        NONE = "none", "Not in the open turn"
        AWAITED = "awaited"
        DONE = "done"

    table = models.ForeignKey(Table, models.CASCADE, related_name="fighters")
    fecht = models.ForeignKey(Fecht, models.CASCADE, related_name="fighters")
    character = models.OneToOneField(
        Character, models.CASCADE, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=CHARACTER_NAME_LENGTH)
    runner = models.ForeignKey(
        Member,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Unless a player has the sheet. With nobody, the game master runs them.",
    )
    side = models.CharField(max_length=SIDE_LENGTH, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.FIGHTING)
    expression = models.CharField(
        "standing initiative", max_length=ROLL_LENGTH, blank=True, help_text="Empty: the sheet’s."
    )
    is_negative = models.BooleanField(default=False)
    reaction = models.FloatField(null=True, editable=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    # In the current phase.
    rolled = models.FloatField(default=0, editable=False)
    rolled_hidden = models.BooleanField(default=False, editable=False)
    initiative = models.FloatField(default=0, editable=False)
    split = models.BigIntegerField(default=0, editable=False)
    lot = models.IntegerField(default=0, editable=False)
    overridden = models.BooleanField(default=False, editable=False)
    has_gone = models.BooleanField(default=False, editable=False)
    turn = models.CharField(max_length=10, choices=Turn, default=Turn.NONE, editable=False)
    public_pick = models.PositiveSmallIntegerField(null=True, editable=False)

    class Meta:
        ordering = ["joined_at", "name"]

    def __str__(self) -> str:
        return self.character.name if self.character else self.name

    @property
    def place(self) -> Place:
        return Place(self.initiative, self.split, self.lot, self.overridden)

    @place.setter
    def place(self, place: Place) -> None:
        self.initiative, self.split, self.lot, self.overridden = place

    @property
    def is_npc(self) -> bool:
        return bool(self.character and self.character.is_npc)

    @property
    def is_fighting(self) -> bool:
        return self.state == self.State.FIGHTING

    @property
    def is_awaited(self) -> bool:
        return self.turn == self.Turn.AWAITED

    @property
    def is_in_turn(self) -> bool:
        return self.turn != self.Turn.NONE

    @property
    def run_by(self) -> UUID | None:
        return (self.character and self.character.player_id) or self.runner_id

    def belongs_to(self, viewer: Viewer) -> bool:
        if self.is_npc:
            return viewer.is_storyteller
        if runner := self.run_by or self.fecht.game_master_id:
            return runner == viewer.member_id
        return viewer.is_storyteller

    def obeys(self, viewer: Viewer) -> bool:
        """A player who is game master cannot act for an NPC, whose rolls would tell its sheet."""
        if self.is_npc:
            return viewer.is_storyteller
        return self.fecht.is_directed_by(viewer) or self.belongs_to(viewer)

    def offer(self, *, picked_in_private: bool) -> Offer | None:
        return self.fecht.phase.offer(self.public_pick, picked_in_private=picked_in_private)


class PrivatePick(TableRow):
    """Known to whoever made it, and deleted as the turn ends."""

    is_secret = True

    table = models.ForeignKey(Table, models.CASCADE, related_name="private_picks")
    fighter = models.OneToOneField(Fighter, models.CASCADE, related_name="+")
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    button = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return "A private pick"


class Manoeuvre(TableRow):
    """One of the current phase. It has no slot until its turn ends."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RESOLVED = "resolved"
        CANCELLED = "cancelled"

    table = models.ForeignKey(Table, models.CASCADE, related_name="manoeuvres")
    fecht = models.ForeignKey(Fecht, models.CASCADE, related_name="manoeuvres")
    fighter = models.ForeignKey(Fighter, models.CASCADE, related_name="manoeuvres")
    label = models.CharField(max_length=LABEL_LENGTH, blank=True)
    roll = models.CharField(max_length=ROLL_LENGTH, blank=True)
    comment = models.CharField(max_length=COMMENT_LENGTH, blank=True)
    counts_successes = models.BooleanField(default=False)
    symbol = models.CharField(max_length=100, blank=True, editable=False)  # Of a reaction's button.
    sequence = models.PositiveIntegerField(editable=False)
    reply_to = models.IntegerField(null=True, editable=False)
    number = models.IntegerField(null=True, editable=False)
    reply = models.PositiveIntegerField(default=0, editable=False)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, editable=False)
    outcome = models.CharField(max_length=40, blank=True, editable=False)

    class Meta:
        ordering = ["sequence"]
        constraints = [
            models.UniqueConstraint(fields=["fecht", "number", "reply"], name="slot_unique"),
            models.CheckConstraint(condition=~Q(number=0) | Q(number=None), name="no_slot_zero"),
        ]

    def __str__(self) -> str:
        return self.label or "Roll"

    @property
    def slot(self) -> Slot | None:
        return None if self.number is None else Slot(self.number, self.reply)

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def takes_replies(self) -> bool:
        return self.is_waiting and self.number is not None and not self.reply

    @property
    def declaration(self) -> Declaration:
        return Declaration(self.label, self.roll, self.comment, self.counts_successes)

    @declaration.setter
    def declaration(self, declaration: Declaration) -> None:
        fields: dict[str, Any] = vars(declaration)
        for name, value in fields.items():
            setattr(self, name, value)

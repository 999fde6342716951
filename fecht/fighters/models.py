from uuid import UUID

from django.db import models
from django.utils import timezone

from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.tables.models import Table, TableRow
from fecht.course.models import SIDE_LENGTH, Fecht
from fecht.manoeuvres.rules import ROLL_LENGTH
from fecht.phases.rules import Offer
from fecht.rules import Place

MOST_FIGHTERS = 100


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
        return (self.character or self).name

    @property
    def place(self) -> Place:
        return Place(self.initiative, self.split, self.lot, self.overridden)

    @place.setter
    def place(self, place: Place) -> None:
        self.initiative, self.split, self.lot, self.overridden = place

    @property
    def is_npc(self) -> bool:
        character = self.character
        return bool(character and character.is_npc)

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

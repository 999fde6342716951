from functools import cached_property
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from django.apps import apps
from django.db import models
from django.utils import timezone

from chronicles.live.prepared import prepared
from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.tables.models import Table, TableRow
from fecht.phases import storing
from fecht.phases.rules import PLAIN, Phase, Phases, title
from fecht.rules import Position

if TYPE_CHECKING:
    from fecht.fighters.models import Fighter

FECHT = "fecht"
FECHT_SETTINGS = "fecht-settings"

MOST_SIDES = 20
SIDE_LENGTH = 40


def first_sides() -> list[str]:
    return ["Side A", "Side B"]


class FechtSettings(TableRow):
    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    players_may_start = models.BooleanField("players may start a fecht", default=False)

    class Meta:
        verbose_name_plural = "fecht settings"

    def __str__(self) -> str:
        return f"Fecht settings of {self.table}"


class Fecht(TableRow):
    """The one that is running at a table. It has its own copy of its phases."""

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    game_master = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    opens_turns = models.BooleanField("each turn opens by itself", default=False)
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
        return storing.load(self.stored) or PLAIN

    @property
    def phase(self) -> Phase:
        return self.phases[self.phase_number - 1]

    @property
    def phase_title(self) -> str:
        return title(self.phase, self.phase_number)

    @property
    def position(self) -> Position:
        return Position(self.round, self.phase_number)

    def use_phases(self, phases: Phases) -> None:
        self.stored, self.phases = storing.dump(phases), phases or PLAIN

    def is_directed_by(self, viewer: Viewer) -> bool:
        return viewer.is_storyteller or viewer.member_id == self.game_master_id

    def everybody(self) -> list["Fighter"]:
        fighters = _fighters_of(self.pk)
        for fighter in fighters:
            fighter.fecht = self
        return fighters


@prepared
def _fighters_of(fecht_id: UUID) -> "models.QuerySet[Fighter]":
    model: type[Fighter] = apps.get_model("fecht", "Fighter")  # Its module imports this one.
    return model.objects.filter(fecht=fecht_id).select_related("character")

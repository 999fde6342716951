from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from chronicles.members.models import Row, User
from tabletwin.games.workshop.reports.trials import Trial

NAME_LENGTH = 80


class Design(Row):
    """Somebody's game, with every version that they saved."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="designs")
    name = models.CharField(max_length=NAME_LENGTH)
    is_shared = models.BooleanField(
        "shared", default=False, help_text="It is in everyone's library."
    )
    # What its owner plays and playtests. A draft with errors does not replace it.
    playable = models.ForeignKey(
        "Version", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # What the others get while it is shared. No Save replaces it.
    published = models.ForeignKey(
        "Version", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("workshop-edit", args=[self.pk])


class Version(Row):
    design = models.ForeignKey(Design, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    source = models.TextField(blank=True)
    # Null if it has errors. Otherwise what the library says of it, which takes long to work out.
    summary = models.JSONField(null=True, editable=False)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["design", "number"], name="version_number_unique")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"


class Playtest(Row):
    # One that has not moved for this long lost its worker, as in a restart.
    LAPSES_AFTER = timedelta(minutes=15)

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    version = models.ForeignKey(Version, models.CASCADE, related_name="playtests")
    options = models.JSONField(editable=False)
    players = models.JSONField(editable=False)
    games = models.PositiveIntegerField()
    seed = models.PositiveIntegerField(default=0, editable=False)
    rotates = models.BooleanField(default=False, editable=False)
    # In a comparison, each further value or version is a playtest that shares the first's state.
    first = models.ForeignKey(
        "self", models.CASCADE, null=True, editable=False, related_name="compared"
    )
    label = models.TextField(blank=True, editable=False)
    position = models.PositiveSmallIntegerField(default=0, editable=False)
    replays = models.JSONField(default=dict, editable=False)
    state = models.CharField(max_length=20, choices=State, default=State.RUNNING)
    tally = models.JSONField(default=dict, editable=False)
    problem = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-started_at"]

    def __str__(self) -> str:
        return f"{self.games:,} games of version {self.version.number}"

    def get_absolute_url(self) -> str:
        return reverse("playtest", args=[self.pk])

    @property
    def is_running(self) -> bool:
        return (
            self.state == self.State.RUNNING and self.moved_at > timezone.now() - self.LAPSES_AFTER
        )

    @property
    def trial(self) -> Trial:
        return Trial(
            self.version.source, self.options, self.players, self.seed, self.rotates, self.label
        )

    @property
    def played(self) -> int:
        return int(self.tally.get("games", 0))

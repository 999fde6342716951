from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from chronicles.live.viewers import Viewer
from chronicles.members.models import Coterie, Member
from chronicles.tables.models import Table, TableRow

COUNTERS = "counters"
VALUES = "counters.values"
REQUESTS = "counters.requests"

COUNTER_NAME_LENGTH = 40
REASON_LENGTH = 120
LONGEST_TRACK = 10
# A Number has no limit of its own. This one keeps it exact in the database and in browsers.
LARGEST = 10**15


class CounterQuerySet(models.QuerySet["Counter"]):
    def seen_by(self, member: Member) -> "CounterQuerySet":
        if member.is_storyteller:
            return self
        return self.filter(
            Q(who_sees=Counter.Sees.EVERYONE)
            | Q(who_sees=Counter.Sees.COTERIE, coterie__in=member.coteries.values("pk"))
        )


class Counter(TableRow):
    class Shown(models.TextChoices):
        TRACK = "track", "Track"
        NUMBER = "number", "Number"

    class Changes(models.TextChoices):
        STORYTELLER = "storyteller", "Storyteller"
        PLAYERS = "players", "Players"
        PLAYERS_ASK = "players-ask", "Players ask"

    class Sees(models.TextChoices):
        EVERYONE = "everyone", "Everyone"
        COTERIE = "coterie", "The coterie"
        STORYTELLER = "storyteller", "Storyteller only"

    table = models.ForeignKey(Table, models.CASCADE, related_name="counters")
    name = models.CharField(max_length=COUNTER_NAME_LENGTH)
    shown_as = models.CharField(max_length=20, choices=Shown, default=Shown.TRACK)
    value = models.BigIntegerField(default=0)
    lowest = models.BigIntegerField(default=0, null=True, blank=True)
    highest = models.BigIntegerField(null=True, blank=True)
    who_changes = models.CharField(max_length=20, choices=Changes, default=Changes.STORYTELLER)
    who_sees = models.CharField(max_length=20, choices=Sees, default=Sees.EVERYONE)
    # Once its coterie is deleted, a counter is the storyteller's alone and never everyone's.
    coterie = models.ForeignKey(Coterie, models.SET_NULL, null=True, blank=True, related_name="+")
    pinned = models.BooleanField(default=False)
    previous_value = models.BigIntegerField(null=True, editable=False)
    # Set if the last change was an edit whose limits moved the value. Undo puts them back too.
    previous_shown_as = models.CharField(max_length=20, choices=Shown, blank=True, editable=False)
    previous_lowest = models.BigIntegerField(null=True, editable=False)
    previous_highest = models.BigIntegerField(null=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = CounterQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.CheckConstraint(
                condition=(Q(lowest=None) | Q(value__gte=F("lowest")))
                & (Q(highest=None) | Q(value__lte=F("highest"))),
                name="counter_within_its_limits",
                violation_error_message="The value must lie between the lowest and the highest.",
            ),
            models.CheckConstraint(
                condition=Q(shown_as="number")
                | Q(
                    lowest__isnull=False,
                    lowest__gte=0,
                    highest__isnull=False,
                    highest__range=(1, LONGEST_TRACK),
                ),
                name="track_fits_its_pips",
                violation_error_message=f"A Track's limits lie between 0 and {LONGEST_TRACK}.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def is_seen_by(self, viewer: Viewer) -> bool:
        in_coterie = self.who_sees == self.Sees.COTERIE and self.coterie_id in viewer.coteries
        return viewer.is_storyteller or self.who_sees == self.Sees.EVERYONE or in_coterie

    @property
    def pips(self) -> list[bool]:
        return [pip < self.value for pip in range(self.highest or 0)]

    @property
    def audience(self) -> str:
        if self.who_sees != self.Sees.COTERIE:
            return self.get_who_sees_display()
        return self.coterie.name if self.coterie else self.Sees.STORYTELLER.label

    @property
    def floor(self) -> int:
        return -LARGEST if self.lowest is None else self.lowest

    @property
    def ceiling(self) -> int:
        return LARGEST if self.highest is None else self.highest

    def objection_to(self, value: int) -> str | None:
        if value < self.floor:
            return f"{self.name} cannot go below {self.floor:,}."
        if value > self.ceiling:
            return f"{self.name} cannot go above {self.ceiling:,}."
        return None


class ChangeRequest(TableRow):
    """A player's wish to change a counter. It stays until they have seen the answer."""

    class State(models.TextChoices):
        ASKED = "asked"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    table = models.ForeignKey(Table, models.CASCADE, related_name="change_requests")
    counter = models.ForeignKey(Counter, models.CASCADE, related_name="requests")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    by = models.BigIntegerField()
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    state = models.CharField(max_length=20, choices=State, default=State.ASKED)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(fields=["counter", "member"], name="one_request_a_counter")
        ]

    def __str__(self) -> str:
        return f"{self.by:+} on {self.counter}"

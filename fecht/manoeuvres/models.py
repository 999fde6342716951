from django.db import models
from django.db.models import Q

from chronicles.tables.models import Table, TableRow
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.rules import COMMENT_LENGTH, LABEL_LENGTH, ROLL_LENGTH, Declaration
from fecht.sorting import Slot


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
    outcome = models.CharField(max_length=100, blank=True, editable=False)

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
        self.label, self.roll, self.comment, self.counts_successes = declaration

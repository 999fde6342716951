from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower

from chronicles.members.models import Member
from chronicles.tables.models import Table, TableRow
from fecht.phases import storing
from fecht.phases.rules import Phases
from fecht.phases.values import BadPhases

LIST_NAME_LENGTH = 60


def validate_phases(stored: object) -> None:
    try:
        storing.load(stored)
    except BadPhases as error:
        raise ValidationError(str(error)) from None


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
        return storing.load(self.stored)

    def is_editable_by(self, member: Member) -> bool:
        return member.is_storyteller or self.author_id == member.pk

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.sheets.rules import BLANK_SHEET, MOST_DOTS
from chronicles.tables.models import Table, TableRow

CHARACTERS = "characters"

CHARACTER_NAME_LENGTH = 60


def validate_traits(traits: object) -> None:
    if not isinstance(traits, dict):
        raise ValidationError('Write traits as names and dots: {"Composure": 3}.')
    for name, dots in traits.items():
        if name not in BLANK_SHEET:
            raise ValidationError(f"A V5 sheet has no {name}.")
        if type(dots) is not int or not 0 <= dots <= MOST_DOTS:
            raise ValidationError(f"{name} takes 0 to {MOST_DOTS} dots.")


class Character(TableRow):
    table = models.ForeignKey(Table, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=CHARACTER_NAME_LENGTH)
    is_npc = models.BooleanField("NPC", default=False)
    player = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    in_cast = models.BooleanField(
        default=False, help_text="Players know nothing of an NPC who is not in the cast."
    )
    traits = models.JSONField(default=dict, blank=True, validators=[validate_traits])
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["is_npc", "created_at"]
        constraints = [
            models.CheckConstraint(
                condition=Q(is_npc=False) | Q(player=None),
                name="npc_has_no_player",
                violation_error_message="An NPC has no player.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def dots(self, trait: str) -> int:
        return int(self.traits.get(trait, BLANK_SHEET[trait]))

    def is_known_to(self, viewer: Viewer) -> bool:
        return viewer.is_storyteller or self.in_cast or not self.is_npc

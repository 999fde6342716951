from django.db import models

from chronicles.members.models import Member
from chronicles.tables.models import Table, TableRow
from fecht.fighters.models import Fighter


class PrivatePick(TableRow):
    """Known to whoever made it, and deleted as the turn ends."""

    is_secret = True

    table = models.ForeignKey(Table, models.CASCADE, related_name="private_picks")
    fighter = models.OneToOneField(Fighter, models.CASCADE, related_name="+")
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    button = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return "A private pick"

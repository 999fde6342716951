from django.db import models

from chronicles.live.viewers import Viewer
from chronicles.pictures.models import Picture
from chronicles.sheets.models import Character
from chronicles.tables.models import Table

PORTRAIT_SIDE = 384


class Portrait(Picture):
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    character = models.OneToOneField(Character, models.CASCADE, related_name="portrait")

    def __str__(self) -> str:
        return f"The portrait of {self.character}"

    def is_seen_by(self, viewer: Viewer) -> bool:
        return self.character.in_cast or self.character.is_open_to(viewer)

import json
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self, TypeVar
from uuid import UUID

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone

from chronicles.dice.chance import BadRoll
from chronicles.live.prepared import prepared
from chronicles.live.presses import Refusal
from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.sheets import schema
from chronicles.sheets.books import BOOKS, V5
from chronicles.sheets.layout import Layout
from chronicles.sheets.rules import SHEET_FIELDS, Sheet
from chronicles.tables.models import Table, TableRow

if TYPE_CHECKING:
    from chronicles.sheets.conditions.models import Condition

_M = TypeVar("_M", bound=models.Model)

CHARACTERS = "characters"
# Two sides of it. A panel that only names characters and their saved rolls watches the second,
# and is spared every wound.
SHEETS = "characters.sheets"
ROSTER = "characters.roster"
ROSTER_FIELDS = frozenset(
    {"name", "book", "is_npc", "is_mortal", "player", "in_cast", "saved_rolls"}
)
OPEN_SHEETS = "open-sheets"
# What a query that only names characters leaves out.
BULKY_FIELDS = (*sorted(set(SHEET_FIELDS) - {"name", "book", "is_npc", "is_mortal"}), "created_at")

CHARACTER_NAME_LENGTH = schema.NAME_LENGTH
MOST_CHARACTERS = 500


def naming_characters(rows: "models.QuerySet[_M]") -> "models.QuerySet[_M]":
    """Each row with its character, but without that character's sheet."""
    return rows.select_related("character").defer(*(f"character__{name}" for name in BULKY_FIELDS))


def book_choices() -> dict[str, str]:
    return {key: book.title for key, book in BOOKS.items()}


@lru_cache(maxsize=4096)
def _read(columns_as_json: str) -> Sheet:
    """One press and its redraw ask for the same sheet dozens of times."""
    return schema.load(json.loads(columns_as_json))


@lru_cache(maxsize=256)
def _lay_out(columns_as_json: str, editing: bool) -> Layout:
    """A changed sheet is drawn on several cards, in the order and whole, all in one pass."""
    return Layout(_read(columns_as_json), editing)


@prepared
def _conditions_borne(character_id: UUID) -> "models.QuerySet[Condition]":
    conditions: type[Condition] = apps.get_model("chronicles", "Condition")
    return conditions.objects.filter(character=character_id).exclude(rounds_left=0)


class BrokenSheet(Refusal, BadRoll):
    """A stored sheet is unreadable. A press refuses with it, and the order goes on without."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name}’s sheet cannot be read. The site’s admin can mend it.")


class CharacterQuerySet(models.QuerySet["Character"]):
    def open_to(self, member: Member) -> Self:
        """Those whose sheets they may read and edit."""
        characters = self.filter(table=member.chronicle_id)
        return characters if member.is_storyteller else characters.filter(player=member)

    def known_to(self, member: Member) -> Self:
        """Those whose names they can see."""
        characters = self.filter(table=member.chronicle_id)
        if member.is_storyteller:
            return characters
        return characters.filter(Q(player=member) | Q(in_cast=True))


class Character(TableRow):
    """Its columns from `name` to `private_notes` are a Sheet's fields."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="characters")
    player = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    in_cast = models.BooleanField(
        default=False, help_text="Players know nothing of an NPC who is not in the cast."
    )
    name = models.CharField(max_length=CHARACTER_NAME_LENGTH)
    book = models.CharField(max_length=20, choices=book_choices, default=V5.key)
    is_npc = models.BooleanField("NPC", default=False)
    is_mortal = models.BooleanField("mortal", default=False)
    details = models.JSONField(default=dict, blank=True)
    traits = models.JSONField(default=dict, blank=True)
    specialties = models.JSONField(default=dict, blank=True)
    powers = models.JSONField(default=dict, blank=True)
    pools = models.JSONField(default=dict, blank=True)
    damage = models.JSONField(default=dict, blank=True)
    extra_levels = models.JSONField(default=dict, blank=True)
    advantages = models.JSONField(default=dict, blank=True)
    saved_rolls = models.JSONField(default=list, blank=True)
    modifiers = models.JSONField(default=list, blank=True)
    convictions = models.JSONField(default=list, blank=True)
    experience = models.JSONField(default=dict, blank=True)
    notes = models.TextField(blank=True)
    private_notes = models.TextField(blank=True, help_text="Storytellers alone read these.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = CharacterQuerySet.as_manager()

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

    @property
    def sheet(self) -> Sheet:
        """Raises BrokenSheet."""
        try:
            return _read(json.dumps(self._columns()))
        except schema.BadSheet:
            raise BrokenSheet(self.name) from None

    def layout(self, *, editing: bool = False) -> Layout:
        """Raises BrokenSheet."""
        try:
            return _lay_out(json.dumps(self._columns()), editing)
        except schema.BadSheet:
            raise BrokenSheet(self.name) from None

    @property
    def sheet_in_play(self) -> Sheet:
        """With the modifiers that its conditions carry. It is for rolling, and is never stored."""
        borne, sheet = _conditions_borne(self.pk), self.sheet
        return replace(
            sheet,
            modifiers=(*sheet.modifiers, *(each.modifier for each in borne if each.dice)),
            ignores_wounds=any(each.ignores_wounds for each in borne),
        )

    @property
    def fault(self) -> str:
        """Why the sheet cannot be read, if it cannot. It may name an NPC's dots."""
        try:
            _read(json.dumps(self._columns()))
        except schema.BadSheet as error:
            return str(error)
        return ""

    def clean(self) -> None:
        super().clean()
        for name, value in self._columns().items():
            if value is None:  # The admin's form makes this of an empty JSON object.
                is_list = name in ("saved_rolls", "modifiers", "convictions")
                setattr(self, name, [] if is_list else {})
        if self.fault:
            raise ValidationError(self.fault)

    def is_open_to(self, viewer: Viewer) -> bool:
        """Whether they may read and edit the sheet."""
        return viewer.is_storyteller or bool(self.player_id and self.player_id == viewer.member_id)

    def _columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SHEET_FIELDS}


class OpenSheet(TableRow):
    """The one sheet that a member has before them, so that a page never carries them all."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="open_sheets")
    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    editing = models.BooleanField(default=False)
    # The ids of NPCs that were made with this one, and get its dots once the editing is over.
    twins = models.JSONField(default=list, editable=False)

    def __str__(self) -> str:
        return f"{self.member} at {self.character}"

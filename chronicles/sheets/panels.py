from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.panels import Context, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot, loader
from chronicles.live.viewers import Viewer, by_member
from chronicles.sheets.conditions.models import CONDITIONS
from chronicles.sheets.conditions.panels import Shown, conditions_seen
from chronicles.sheets.layout import Layout
from chronicles.sheets.models import CHARACTERS, BrokenSheet, Character, OpenSheet
from chronicles.sheets.rules import Sheet


@dataclass(frozen=True)
class Card:
    character: Character
    conditions: list[Shown]
    is_open: bool  # The viewer may read and edit the sheet.
    layout: Layout | None  # None for an NPC's card on a player's screen.
    is_broken: bool = False


@loader
def load_characters(table_id: UUID) -> QuerySet[Character]:
    return Character.objects.filter(table=table_id).select_related("player")


@loader
def load_open_sheets(table_id: UUID) -> QuerySet[OpenSheet]:
    return OpenSheet.objects.filter(table=table_id)


def _sheet_of(snapshot: Snapshot, character: Character) -> Sheet:
    return character.sheet


def card(snapshot: Snapshot, viewer: Viewer, character: Character, editing: bool = False) -> Card:
    layout, is_broken = None, False
    if viewer.is_storyteller or not character.is_npc:
        try:
            layout = Layout(snapshot.of(_sheet_of, character), editing)
        except BrokenSheet:
            is_broken = True
    return Card(
        character,
        snapshot.of(conditions_seen, viewer.is_storyteller).get(character.pk, []),
        character.is_open_to(viewer),
        layout,
        is_broken,
    )


def cast(snapshot: Snapshot, viewer: Viewer) -> Context:
    cards = [card(snapshot, viewer, c) for c in snapshot.of(load_characters)]
    others = [c for c in cards if viewer.is_storyteller or not c.is_open]
    return {
        "own": [c for c in cards if c.is_open and not viewer.is_storyteller],
        "cast": [c for c in others if c.character.in_cast],
        "off_stage": [c for c in others if not c.character.in_cast and viewer.is_storyteller],
    }


def open_character(snapshot: Snapshot, viewer: Viewer) -> Character | None:
    """The one that they last opened or, for a player who has opened none, their first."""
    readable = {c.pk: c for c in snapshot.of(load_characters) if c.is_open_to(viewer)}
    opened = _opened(snapshot, viewer)
    if opened and opened.character_id in readable:
        return readable[opened.character_id]
    return None if viewer.is_storyteller else next(iter(readable.values()), None)


def open_card(snapshot: Snapshot, viewer: Viewer) -> Card | None:
    if not (character := open_character(snapshot, viewer)):
        return None
    opened = _opened(snapshot, viewer)
    editing = bool(opened and opened.character_id == character.pk and opened.editing)
    return card(snapshot, viewer, character, editing)


def _opened(snapshot: Snapshot, viewer: Viewer) -> OpenSheet | None:
    return next((o for o in snapshot.of(load_open_sheets) if o.member_id == viewer.member_id), None)


PANELS = [
    Panel(
        name="cast",
        template="chronicles/sheets/cast.html",
        place=Place.CAST,
        context=cast,
        watches={CHARACTERS, CONDITIONS, MEMBERS},
        shared=by_member,
    )
]

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

from chronicles.live.panels import Context, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot, loader
from chronicles.live.sorting import alphabetical
from chronicles.live.viewers import Viewer, by_member, by_role
from chronicles.sheets.conditions.models import CONDITIONS
from chronicles.sheets.conditions.panels import Shown, conditions_seen
from chronicles.sheets.groups.rules import grouped
from chronicles.sheets.layout import Layout
from chronicles.sheets.models import CHARACTERS, BrokenSheet, Character, OpenSheet
from chronicles.sheets.portraits.panels import portrait_addresses

_M = TypeVar("_M", bound=Model)


@dataclass(frozen=True)
class Card:
    character: Character
    conditions: list[Shown]
    is_open: bool  # The viewer may read and edit the sheet.
    layout: Layout | None  # None for an NPC's card on a player's screen.
    is_broken: bool = False


@dataclass(frozen=True)
class Heading:
    """A character without their sheet, so that their name and menu outlast a wound."""

    pk: UUID
    name: str
    is_npc: bool
    in_cast: bool
    player: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class CardSource:
    """All that a card is made from. Its sheet is read only if the card has to be drawn anew."""

    character: Character
    conditions: list[Shown]
    is_open: bool
    shows_sheet: bool
    editing: bool = False
    portrait: str = ""

    @property
    def heading(self) -> Heading:
        row = self.character
        return Heading(row.pk, row.name, row.is_npc, row.in_cast, str(row.player or ""))

    @cached_property
    def card(self) -> Card:
        try:
            layout = self.character.layout(editing=self.editing) if self.shows_sheet else None
        except BrokenSheet:
            return Card(self.character, self.conditions, self.is_open, None, is_broken=True)
        return Card(self.character, self.conditions, self.is_open, layout)


@RememberedRows
def load_characters(table_id: UUID) -> QuerySet[Character]:
    return Character.objects.filter(table=table_id).select_related("player")


def with_characters(snapshot: Snapshot, rows: list[_M], *relations: str) -> list[_M]:
    """Copies of the rows, given their characters from the cast. A join would load each anew.

    Drawing takes no lock, so a character may have been deleted since, and their rows with them.
    """
    characters = snapshot.of(_characters_by_id) if rows else {}
    completed = []
    for row in map(copy, rows):
        related = {name: characters.get(getattr(row, f"{name}_id")) for name in relations}
        if all(related.values()):
            for name, character in related.items():
                setattr(row, name, character)
            completed.append(row)
    return completed


def _characters_by_id(snapshot: Snapshot) -> dict[UUID, Character]:
    return {character.pk: character for character in snapshot.of(load_characters)}


@loader
def load_open_sheets(table_id: UUID) -> QuerySet[OpenSheet]:
    return OpenSheet.objects.filter(table=table_id)


def _source(
    snapshot: Snapshot, viewer: Viewer, character: Character, editing: bool = False
) -> CardSource:
    return CardSource(
        character,
        snapshot.of(conditions_seen, viewer.is_storyteller).get(character.pk, []),
        is_open=character.is_open_to(viewer),
        shows_sheet=viewer.is_storyteller or not character.is_npc,
        editing=editing,
        portrait=snapshot.of(portrait_addresses).get(character.pk, ""),
    )


def card(snapshot: Snapshot, viewer: Viewer, character: Character, editing: bool = False) -> Card:
    return _source(snapshot, viewer, character, editing).card


def _sources(snapshot: Snapshot, role: Viewer, in_cast: bool) -> list[CardSource]:
    characters = snapshot.of(load_characters)
    return [_source(snapshot, role, each) for each in characters if each.in_cast == in_cast]


def _played_by(snapshot: Snapshot, member_id: UUID) -> list[Character]:
    return [c for c in snapshot.of(load_characters) if c.player_id and c.player_id == member_id]


def cast(snapshot: Snapshot, viewer: Viewer) -> Context:
    in_cast = snapshot.of(_sources, by_role(viewer), True)
    if viewer.is_storyteller:
        off_stage = snapshot.of(_sources, by_role(viewer), False)
        by_name = sorted(off_stage, key=lambda source: alphabetical(source.character.name))
        groups = grouped(by_name, lambda source: source.character.details)
        return {"cast": in_cast, "off_stage": groups, "off_stage_count": len(off_stage)}
    own = snapshot.of(_played_by, viewer.member_id)
    own_ids = {character.pk for character in own}
    return {
        "own": [_source(snapshot, viewer, character) for character in own],
        "cast": [e for e in in_cast if e.character.is_npc or e.character.pk not in own_ids],
    }


def open_character(snapshot: Snapshot, viewer: Viewer) -> Character | None:
    """The one that they last opened or, for a player who has opened none, their first."""
    own = [] if viewer.is_storyteller else snapshot.of(_played_by, viewer.member_id)
    readable = snapshot.of(load_characters) if viewer.is_storyteller else own
    opened = _opened(snapshot, viewer)
    last = (each for each in readable if opened and each.pk == opened.character_id)
    return next(last, own[0] if own else None)


def open_source(snapshot: Snapshot, viewer: Viewer) -> CardSource | None:
    if not (character := open_character(snapshot, viewer)):
        return None
    opened = _opened(snapshot, viewer)
    editing = bool(opened and opened.character_id == character.pk and opened.editing)
    return _source(snapshot, viewer, character, editing)


def open_card(snapshot: Snapshot, viewer: Viewer) -> Card | None:
    source = open_source(snapshot, viewer)
    return source.card if source else None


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
        from_values=True,
    )
]

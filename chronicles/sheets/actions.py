from collections.abc import Mapping
from dataclasses import dataclass

from chronicles.feed import actions as feed
from chronicles.live.publishing import announce
from chronicles.live.tools import emit
from chronicles.members.models import Member
from chronicles.sheets.models import CHARACTERS, Character
from chronicles.tables.models import Table


@dataclass(frozen=True)
class LeavingCast:
    """The character is about to be sent out or deleted."""

    character: Character


def create_character(
    table: Table,
    *,
    name: str,
    traits: Mapping[str, int],
    is_npc: bool = False,
    player: Member | None = None,
) -> Character:
    announce(table.pk, CHARACTERS)
    return table.characters.create(
        name=name, traits=dict(traits), is_npc=is_npc, player=player, in_cast=not is_npc
    )


def edit(character: Character, *, name: str, traits: Mapping[str, int]) -> None:
    """`traits` holds only those that changed, so two people's edits both last."""
    character.name = name
    character.traits |= traits
    _save(character, "name", "traits")


def hand_over(character: Character, player: Member | None) -> None:
    character.player = player
    _save(character, "player")


def bring_in(character: Character) -> None:
    if not character.in_cast:
        character.in_cast = True
        _save(character, "in_cast")
        feed.report(character.table_id, f"{character} entered the scene.")


def send_out(character: Character) -> None:
    if character.in_cast:
        emit(LeavingCast(character))
        character.in_cast = False
        _save(character, "in_cast")
        feed.report(character.table_id, f"{character} left the scene.")


def delete(character: Character) -> None:
    emit(LeavingCast(character))
    character.delete()
    announce(character.table_id, CHARACTERS)


def _save(character: Character, *fields: str) -> None:
    character.save(update_fields=fields)
    announce(character.table_id, CHARACTERS)

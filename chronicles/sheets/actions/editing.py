"""Edits of a sheet's dots, modifiers, saved rolls and details."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from chronicles.live.presses import Refusal
from chronicles.sheets import names, rules
from chronicles.sheets.actions.writing import write
from chronicles.sheets.books import BOOKS
from chronicles.sheets.kit import MOST_MODIFIERS, MOST_SAVED, Modifier, SavedRoll
from chronicles.sheets.models import (
    Character,
)

_Named = TypeVar("_Named", Modifier, SavedRoll)


def set_dots(character: Character, trait: str, dots: int) -> None:
    sheet = character.sheet
    if trait not in sheet.trait_names:
        raise Refusal(f"{character} no longer has {trait}.")
    if trait in sheet.pools:
        write(character, pools={**sheet.pools, trait: dots})
    elif 0 <= dots <= max(sheet.highest(trait), sheet.dots(trait) or 0):
        write(character, traits={**sheet.traits, trait: dots})
    else:
        raise Refusal(f"{trait} runs from 0 to {sheet.highest(trait)}.")


def step(character: Character, trait: str, by: int) -> None:
    sheet = character.sheet
    length = sheet.tracks[trait].length if trait in sheet.tracks else sheet.dots(trait)
    set_dots(character, trait, sheet.pools.get(trait, length or 0) + by)


def add_trait(
    character: Character,
    name: str,
    dots: int,
    listed: Sequence[str],
    *,
    is_discipline: bool,
    kind: str = "",
    dice: int | None = None,
    pools: Sequence[str] = (),
) -> None:
    sheet = character.sheet
    name = names.same(name, sheet.trait_names) or name
    changes: dict[str, Any] = {"traits": {**sheet.traits, name: dots}}
    if kind and name not in [*sheet.book.blank, *sheet.tracks]:
        changes["advantages"] = {**sheet.advantages, name: kind}
    elif sheet.is_stat_block and name not in [*sheet.ratings, *sheet.tracks]:
        changes = {"pools": {**sheet.pools, name: dots}}
    elif is_discipline and name not in sheet.book.blank and name not in sheet.tracks:
        changes["powers"] = {name: [], **sheet.powers}
    write(character, **changes)
    if listed:
        name_under(character, name, listed)
    if dice:
        put_modifier(character, Modifier(name, dice, pools))


def remove_trait(character: Character, trait: str) -> None:
    """One of the book's own goes back to what a new sheet has."""
    if trait in rules.GENERAL_POOLS and trait in character.pools:
        raise Refusal(f"A stat block keeps its {trait} pool.")
    kept = {
        column: {name: value for name, value in getattr(character, column).items() if name != trait}
        for column in ("traits", "specialties", "powers", "pools", "advantages")
    }
    write(character, **kept, modifiers=_without(character.sheet.modifiers, trait))


def put_modifier(character: Character, modifier: Modifier) -> None:
    """It takes the place of one with the same name."""
    if not (modifier.dice or modifier.armour):
        raise Refusal("Give it some dice or some armour.", field="dice")
    others = _without(character.sheet.modifiers, modifier.name)
    if len(others) >= MOST_MODIFIERS:
        raise Refusal(f"A sheet holds at most {MOST_MODIFIERS} modifiers. Remove one first.")
    write(character, modifiers=[*others, modifier])


def switch_modifier(character: Character, name: str, *, is_on: bool) -> None:
    modifiers = character.sheet.modifiers
    write(
        character, modifiers=[replace(m, is_on=is_on) if m.name == name else m for m in modifiers]
    )


def remove_modifier(character: Character, name: str) -> None:
    write(character, modifiers=_without(character.sheet.modifiers, name))


def save_roll(character: Character, saved: SavedRoll, *, over: str = "") -> None:
    """A new one, or in the place of the one that is called `over`."""
    sheet = character.sheet
    old = sheet.saved_roll(over)
    if sheet.saved_roll(saved.name) not in (None, old):
        raise Refusal(f"{character} already has a roll called {saved.name}.", field="name")
    rolls = [saved if each is old else each for each in sheet.saved_rolls]
    if not old and len(rolls) >= MOST_SAVED:
        raise Refusal(f"A sheet holds at most {MOST_SAVED} saved rolls. Remove one first.")
    write(character, saved_rolls=rolls if old else [*rolls, saved])


def forget_roll(character: Character, name: str) -> None:
    write(character, saved_rolls=_without(character.sheet.saved_rolls, name))


def name_under(character: Character, trait: str, listed: Sequence[str]) -> None:
    """A Discipline's powers, or any other trait's specialties."""
    if trait in character.powers or trait in BOOKS[character.book].disciplines:
        write(character, powers=character.powers | {trait: list(listed)})
    else:
        specialties = character.specialties | {trait: list(listed)}
        write(character, specialties={name: each for name, each in specialties.items() if each})


def describe(character: Character, details: Mapping[str, str], **changes: Any) -> None:
    merged = {label: text for label, text in (character.details | details).items() if text}
    write(character, details=merged, **changes)


def _without(listed: Sequence[_Named], name: str) -> list[_Named]:
    return [each for each in listed if each.name.casefold() != name.casefold()]

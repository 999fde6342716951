from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from uuid import UUID, uuid4

from chronicles.feed import actions as feed
from chronicles.feed.models import Line
from chronicles.live.limits import ensure_room
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.tools import emit
from chronicles.members.models import Member
from chronicles.sheets import names, rules, schema
from chronicles.sheets.books import BOOKS, books_for
from chronicles.sheets.damage import Boxes, halved
from chronicles.sheets.history import recording
from chronicles.sheets.history.models import Change
from chronicles.sheets.history.rules import between
from chronicles.sheets.kit import MOST_MODIFIERS, MOST_SAVED, Modifier, SavedRoll
from chronicles.sheets.models import (
    CHARACTER_NAME_LENGTH,
    CHARACTERS,
    MOST_CHARACTERS,
    OPEN_SHEETS,
    ROSTER_FIELDS,
    SHEETS,
    Character,
    OpenSheet,
)
from chronicles.sheets.rules import SHEET_FIELDS, Sheet
from chronicles.tables.models import Table

_Named = TypeVar("_Named", Modifier, SavedRoll)


@dataclass(frozen=True)
class LeavingCast:
    """The character is about to be sent out or deleted."""

    character: Character
    is_deleted: bool = False


@dataclass(frozen=True)
class MarkedOut:
    """The character is out of whatever fight they are in or, after an Undo, back in it."""

    character: Character
    is_out: bool = True


@dataclass(frozen=True)
class SheetChanged:
    character: Character
    before: Sheet
    after: Sheet


def check_book(table: Table, sheet: Sheet) -> None:
    chronicle = table.chronicle
    if sheet.book not in (taken := books_for(chronicle.kind)):
        raise Refusal(
            f"{sheet.name} has a {sheet.book} sheet, and a {chronicle.get_kind_display()} "
            f"chronicle takes {names.either([book.title for book in taken])} sheets. "
            "A Custom chronicle takes any."
        )


def create_character(
    table: Table, sheet: Sheet, *, player: Member | None = None, pk: UUID | None = None
) -> Character:
    check_book(table, sheet)
    ensure_room(table.characters.all(), MOST_CHARACTERS)
    announce(table.pk, CHARACTERS)
    return table.characters.create(
        **schema.as_stored(_checked(sheet)),
        pk=pk or uuid4(),
        player=player,
        in_cast=not sheet.is_npc,
    )


def duplicate(character: Character) -> Character:
    """An unhurt copy, which waits off stage unless the original is in the scene."""
    taken = character.table.characters.values_list("name", flat=True)
    name = rules.copy_name(character.name, taken, CHARACTER_NAME_LENGTH)
    copy = create_character(character.table, replace(character.sheet, name=name, damage={}))
    if character.in_cast:
        bring_in(copy)
    return copy


def write(character: Character, **changes: Any) -> None:
    """Change these of the sheet's fields. The table is locked, so no other edit is lost."""
    rewrite(character, replace(character.sheet, **changes))


def rewrite(
    character: Character, sheet: Sheet, reason: str = Change.Reason.BY_HAND, note: str = ""
) -> None:
    """The one way in which a stored sheet changes, so that its history has every change."""
    before, after = character.sheet, _checked(sheet)
    edits = between(before, after)
    if reason != Change.Reason.RULE:
        recording.oversee(character, after.book, edits)
    was, stored = schema.as_stored(before), schema.as_stored(after)
    changed = [column for column in stored if stored[column] != was[column]]
    for column in changed:
        setattr(character, column, stored[column])
    _save(character, *changed)
    recording.record(character, edits, reason, note)
    emit(SheetChanged(character, before, after))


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


def _without(listed: Sequence[_Named], name: str) -> list[_Named]:
    return [each for each in listed if each.name.casefold() != name.casefold()]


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


def hurt(character: Character, track: str, kind: str, amount: int, *, halve: bool = False) -> str:
    boxes = _boxes(character, track, kind)
    if halve and kind == boxes.track.halved:
        amount = halved(amount)
    # A storyteller who marks an NPC's sheet by hand says for themselves what comes of it.
    suffer(character, track, kind, amount, tells=not character.is_npc)
    return _with_state(f"{amount} {kind}", character, track)


def suffer(character: Character, track: str, kind: str, amount: int, *, tells: bool = True) -> str:
    """Mark the damage. Returns what it makes of them, such as “dies”, and `tells` the table."""
    before = character.sheet
    boxes, beyond = _boxes(character, track, kind).take(kind, amount)
    _mark(character, boxes)
    _report_health(character, track, f"took {amount} {kind}", is_wound=True)
    book, fate = before.book, ""
    if track == book.tracks[0].name and not book.fate(before, kind, 0):
        fate = book.fate(character.sheet, kind, beyond)
    # A player character's state was in the line about their damage.
    if fate and tells and (character.is_npc or fate != book.fate(character.sheet, kind, 0)):
        text = f"{character} {fate}."
        feed.report(
            character.table_id,
            text,
            storytellers_only=not character.in_cast,
            notable=Line.Notable.WOUND,
        )
    if beyond:
        text = f"{character} took {beyond} {kind} beyond a full {track} track."
        feed.report(character.table_id, text, storytellers_only=True)
    return fate


def heal(character: Character, track: str, kind: str, amount: int) -> None:
    boxes = _boxes(character, track, kind)
    if kind not in boxes.marks:
        raise Refusal(f"No {track} box is marked {kind}.")
    _mark(character, boxes.heal(kind, amount))
    _report_health(character, track, f"healed {min(amount, boxes.counts[kind])} {kind}")


def spend_willpower(character: Character) -> None:
    spend(character, "Willpower")


def spend(character: Character, track: str) -> None:
    """One point."""
    boxes = character.sheet.tracks[track]
    spent, beyond = boxes.take(boxes.track.kinds[0], 1)
    if beyond:
        raise Refusal(f"{character} has no {track} left to spend.")
    _mark(character, spent)


def open_sheet(
    member: Member, character: Character, *, editing: bool = False, twins: Sequence[Character] = ()
) -> None:
    """`twins` get the character's dots when this member is done with editing them."""
    before = OpenSheet.objects.filter(member=member).exclude(twins=[]).first()
    if before:
        _fill_twins(before)
    shown = {"table_id": character.table_id, "character": character, "editing": editing}
    ids = [str(twin.pk) for twin in twins]
    OpenSheet.objects.update_or_create(member=member, defaults={**shown, "twins": ids})
    announce(character.table_id, OPEN_SHEETS)


def _fill_twins(opened: OpenSheet) -> None:
    """But for any that somebody has given dots of its own meanwhile."""
    sheet = opened.character.sheet
    shared = {name: getattr(sheet, name) for name in SHEET_FIELDS if name not in ("name", "damage")}
    for twin in Character.objects.filter(table=opened.table_id, pk__in=opened.twins, traits={}):
        write(twin, **shared)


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
    emit(LeavingCast(character, is_deleted=True))
    character.delete()
    announce(character.table_id, CHARACTERS)


def _boxes(character: Character, track: str, kind: str) -> Boxes:
    boxes = character.sheet.tracks.get(track)
    if not (boxes and kind in boxes.track.kinds):
        raise Refusal(f"This sheet has no {track} track that takes {kind}.")
    return boxes


def _mark(character: Character, boxes: Boxes) -> None:
    write(character, damage=character.damage | {boxes.track.name: boxes.counts})


def _report_health(character: Character, track: str, what: str, *, is_wound: bool = False) -> None:
    """A player on a phone may be looking at the feed, not at their tracks."""
    is_health = track == BOOKS[character.book].tracks[0].name
    if is_health and character.in_cast and not character.is_npc:
        feed.report(
            character.table_id,
            _with_state(f"{character} {what}", character, track),
            notable=Line.Notable.WOUND if is_wound else "",
        )


def _with_state(words: str, character: Character, track: str) -> str:
    state = character.sheet.state(track)
    return f"{words}: {state}." if state else f"{words}."


def _checked(sheet: Sheet) -> Sheet:
    try:
        return schema.load(schema.as_stored(sheet))
    except schema.BadSheet as error:
        raise Refusal(str(error)) from None


def _save(character: Character, *fields: str) -> None:
    character.save(update_fields=fields)
    announce(character.table_id, SHEETS if ROSTER_FIELDS.isdisjoint(fields) else CHARACTERS)

"""Marking and clearing the boxes of a track."""

from chronicles.feed import actions as feed
from chronicles.feed.models import Line
from chronicles.live.presses import Refusal
from chronicles.sheets.actions.writing import write
from chronicles.sheets.books import BOOKS
from chronicles.sheets.damage import Boxes, halved
from chronicles.sheets.models import (
    Character,
)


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

"""Marking and clearing the boxes of a track."""

from datetime import datetime

from chronicles.feed import actions as feed
from chronicles.feed.models import Line
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.sheets.actions.writing import write
from chronicles.sheets.books import BOOKS
from chronicles.sheets.damage import Boxes, halved
from chronicles.sheets.history.models import UNDOINGS
from chronicles.sheets.models import (
    Character,
)


def hurt(character: Character, track: str, kind: str, amount: int, *, halve: bool = False) -> str:
    boxes = _boxes(character, track, kind)
    if halve and kind == boxes.track.halved:
        amount = halved(amount)
    # A storyteller who marks an NPC's sheet by hand says for themselves what comes of it.
    suffer(character, track, kind, amount, tells_fate=not character.is_npc)
    return _with_state(f"{amount} {kind}", character.sheet.state(track))


def suffer(
    character: Character,
    track: str,
    kind: str,
    amount: int,
    *,
    tells_fate: bool = True,
    is_on_a_card: bool = False,
) -> str:
    """Mark the damage. Returns what it makes of them, such as “dies”.

    Of damage that `is_on_a_card` in the feed, only the state that it leads to is told.
    """
    before = character.sheet
    boxes, beyond = _boxes(character, track, kind).take(kind, amount)
    _mark(character, boxes)
    book, fate = before.book, ""
    if track == book.tracks[0].name and not book.fate(before, kind, 0):
        fate = book.fate(character.sheet, kind, beyond)
    state = "" if fate else character.sheet.state(track)
    if not is_on_a_card:
        _report_health(character, track, _with_state(f"{character} took {amount} {kind}", state))
    elif state and state != before.state(track):
        _report_health(character, track, f"{character} is {state}.")
    if fate and tells_fate:
        _tell_fate(character, fate)
    if beyond:
        text = f"{character} took {beyond} {kind} beyond a full {track} track."
        feed.report(character.table_id, text, storytellers_only=True)
    return fate


def take_back_fate(character: Character, since: datetime) -> None:
    """Last time leaves out a torpor or a death whose wound was undone."""
    fates = Line.objects.filter(table=character.table_id, notable=Line.Notable.WOUND)
    fates.filter(source__fate_of=str(character.pk), created_at__gte=since).update(notable="")
    announce(character.table_id, UNDOINGS)


def heal(character: Character, track: str, kind: str, amount: int) -> None:
    boxes = _boxes(character, track, kind)
    if kind not in boxes.marks:
        raise Refusal(f"No {track} box is marked {kind}.")
    _mark(character, boxes.heal(kind, amount))
    healed = f"{character} healed {min(amount, boxes.counts[kind])} {kind}"
    _report_health(character, track, _with_state(healed, character.sheet.state(track)))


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


def _report_health(character: Character, track: str, text: str) -> None:
    """A player on a phone may be looking at the feed, not at their tracks."""
    is_health = track == BOOKS[character.book].tracks[0].name
    if is_health and character.in_cast and not character.is_npc:
        feed.report(character.table_id, text)


def _tell_fate(character: Character, fate: str) -> None:
    line = Line(table_id=character.table_id, kind=Line.Kind.EVENT, text=f"{character} {fate}.")
    line.storytellers_only, line.notable = not character.in_cast, Line.Notable.WOUND
    line.source = {"fate_of": str(character.pk)}
    feed.post(line)


def _with_state(words: str, state: str) -> str:
    return f"{words}: {state}." if state else f"{words}."

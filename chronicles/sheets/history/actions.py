from chronicles.feed import actions as feed
from chronicles.feed.models import MESSAGE_LENGTH, Line
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.sheets import actions as sheets
from chronicles.sheets import schema
from chronicles.sheets.history import rules
from chronicles.sheets.history.models import UNDOINGS, Change
from chronicles.sheets.models import Character


def undo(change: Change) -> None:
    """The undoing is a change too, so the history loses nothing."""
    character = change.character
    try:
        sheet = rules.undone(character.sheet, change.edits)
    except rules.ChangedSince as later:
        raise Refusal(f"{later} has changed since. Undo the later change first.") from None
    except schema.BadSheet as error:
        raise Refusal(f"That no longer fits the sheet: {error}") from None
    sheets.check_book(character.table, sheet)
    was_felled = character.sheet.book.incapacity(character.sheet)
    sheets.rewrite(character, sheet, Change.Reason.UNDO)
    change.is_undone = True
    change.save(update_fields=["is_undone"])
    announce(character.table_id, UNDOINGS)
    if was_felled and not sheet.book.incapacity(sheet):
        sheets.take_back_fate(character, since=change.created_at)
    if change.is_in_ledger:
        tell_player(character, f"Undone for {character}, and taken back: {change.in_words}")


def tell_player(character: Character, text: str) -> None:
    """And the storytellers. A sheet's dots are nothing to the other players."""
    line = Line(table_id=character.table_id, kind=Line.Kind.EVENT, text=text[:MESSAGE_LENGTH])
    line.whisper_with_id, line.storytellers_only = character.player_id, not character.player_id
    feed.post(line)

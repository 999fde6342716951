"""What a session did to the player characters, in sentences, from their sheets' histories."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.text import get_text_list

from chronicles.sheets.books import SPENT
from chronicles.sheets.history.models import Change
from chronicles.sheets.history.rules import Edit
from chronicles.sheets.rules import Sheet

_HUMANITY = "Humanity"


def wounds(sheet: Sheet, changes: Sequence[Change]) -> Iterator[str]:
    """A sentence for each track. Healing takes nothing off, since the wound still happened."""
    for place, track in enumerate(sheet.book.tracks):
        marked: Counter[str] = Counter()
        for edit in _edits(changes, "damage", track.name):
            marked += Counter(edit.after) - Counter(edit.before)
        if not marked:
            continue
        boxes = get_text_list([f"{count} {kind}" for kind, count in sorted(marked.items())], "and")
        if SPENT in marked:
            yield f"{sheet.name} spent {marked[SPENT]} {track.name}."
        elif place == 0:
            yield f"{sheet.name} took {boxes}."
        else:
            yield f"{sheet.name} lost {boxes} {track.name}."


def lost_humanity(sheet: Sheet, changes: Sequence[Change]) -> Iterator[str]:
    name = sheet.book.stand_ins(sheet).get(_HUMANITY, _HUMANITY)
    edits = [each for each in _edits(changes, "traits", name) if None not in each]
    if (lost := sum(edit.before - edit.after for edit in edits)) > 0:
        yield f"{sheet.name} lost {lost} {name}."


def awards(changes_by_name: Sequence[tuple[str, Sequence[Change]]]) -> Iterator[str]:
    """Those who earned the same share a sentence."""
    earners: dict[int, list[str]] = {}
    for name, changes in changes_by_name:
        awarded = (each for each in changes if each.reason == Change.Reason.AWARD)
        if points := sum(each.experience_gained for each in awarded):
            earners.setdefault(points, []).append(name)
    for points, names in earners.items():
        verb = "earned" if points > 0 else "lost"
        yield f"{get_text_list([*names], 'and')} {verb} {abs(points)} experience."


def purchases(sheet: Sheet, changes: Sequence[Change]) -> Iterator[str]:
    for change in changes:
        if change.is_in_ledger and change.reason == Change.Reason.RULE:
            bought = ", ".join(filter(None, map(_bought, change.edits)))
            yield f"{sheet.name} bought {bought} for {-change.experience_gained} experience."


def _bought(edit: Edit) -> str:
    if edit.column in ("specialties", "powers"):
        return f"{edit.after[-1]} ({edit.entry})"
    return f"{edit.entry} {edit.after}" if edit.column == "traits" else ""


def _edits(changes: Sequence[Change], column: str, entry: str) -> list[Edit]:
    edits = (edit for change in changes for edit in change.edits)
    return [edit for edit in edits if (edit.column, edit.entry) == (column, entry)]

from collections.abc import Iterable
from uuid import UUID, uuid4

from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.sheets.actions import LeavingCast
from chronicles.sheets.conditions.rounds import Rounds
from chronicles.sheets.conditions.rules import Moment
from chronicles.sheets.models import Character
from chronicles.tables.models import Table
from initiative import rules
from initiative.models import ORDER, Entry, Run


def add_characters(table: Table, characters: Iterable[Character]) -> None:
    present = {entry.character for entry in _entries(table.pk)}
    _append(table, [Entry(character=c) for c in characters if c not in present])


def add_custom(table: Table, name: str) -> None:
    _append(table, [Entry(custom_name=name)])


def remove(entry: Entry) -> None:
    """If it was their turn, the turn passes on."""
    entries = _entries(entry.table_id)
    if run := _run(entry.table_id):
        following, next_round = rules.after(entries, entry, run.round)
        _rounds(run.table_id).hand_on(
            str(entry.pk), str(following.pk), wraps=next_round > run.round
        )
        if entries == [entry]:
            end(entry.table)
        elif run.up_among(entries) == entry:
            _pass_turn(run, entries, entry)
    entry.delete()
    announce(entry.table_id, ORDER)


def remove_leaver(event: LeavingCast) -> None:
    if entry := Entry.objects.filter(character=event.character).first():
        remove(entry)


def reset(table: Table) -> None:
    end(table)
    Entry.objects.filter(table=table).delete()


def fill_by_initiative_rating(table: Table) -> None:
    scores = {entry: _rating(entry.character) for entry in _filled(table)}
    for position, entry in enumerate(rules.ranked(scores)):
        entry.position = position
        entry.number, entry.working = scores[entry].number, scores[entry].working
    Entry.objects.bulk_update(scores, ["position", "number", "working"])
    announce(table.pk, ORDER)


def start(table: Table) -> None:
    entries = _filled(table)
    if _run(table.pk):
        raise Refusal("The order is already running.")
    Run.objects.create(table=table, up=entries[0])
    _rounds(table.pk).start(Moment(1, str(entries[0].pk)))
    announce(table.pk, ORDER)


def next_turn(table: Table, turn: UUID) -> None:
    """`turn` is the one that the presser was looking at."""
    if not (run := _run(table.pk)):
        raise Refusal("The order is not running. Press Start.")
    if run.turn != turn:
        raise Refusal("The turn had already moved on.")
    entries = _filled(table)
    _pass_turn(run, entries, run.up_among(entries) or entries[0])
    announce(table.pk, ORDER)


def end(table: Table) -> None:
    Run.objects.filter(table=table).delete()
    _rounds(table.pk).stop()
    announce(table.pk, ORDER)


def _entries(table_id: UUID) -> list[Entry]:
    return list(Entry.objects.filter(table=table_id).select_related("character"))


def _filled(table: Table) -> list[Entry]:
    if not (entries := _entries(table.pk)):
        raise Refusal("Nobody is in the order yet. Add someone first.")
    return entries


def _run(table_id: UUID) -> Run | None:
    return Run.objects.filter(table=table_id).first()


def _append(table: Table, new: list[Entry]) -> None:
    last = Entry.objects.filter(table=table).last()
    for position, entry in enumerate(new, start=last.position + 1 if last else 0):
        entry.table, entry.position = table, position
    Entry.objects.bulk_create(new)
    announce(table.pk, ORDER)


def _rating(character: Character | None) -> rules.Score:
    return rules.initiative_rating(character.sheet if character else None)


def _rounds(table_id: UUID) -> Rounds:
    return Rounds(table_id, "turn-order")


def _pass_turn(run: Run, entries: list[Entry], up: Entry) -> None:
    run.up, run.round = rules.after(entries, up, run.round)
    run.turn = uuid4()
    run.save()
    _rounds(run.table_id).advance(Moment(run.round, str(run.up_id)))

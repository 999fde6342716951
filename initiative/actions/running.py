"""From Start to End."""

from uuid import UUID, uuid4

from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.sheets import actions as sheets
from chronicles.sheets.conditions.rounds import Rounds
from chronicles.sheets.conditions.rules import Moment
from chronicles.sheets.models import Character
from initiative import queries
from initiative.models import ORDER, TURN, Entry, PastTurn, Run
from initiative.rules import turns

NOBODY = "Nobody is in the order yet. Add someone first."
ALL_OUT = "Everyone is out. Bring someone back in first."


def start(table_id: UUID) -> None:
    entries = _everyone(table_id)
    if queries.run(table_id):
        raise Refusal("The order is already running.")
    if not (first := next(filter(_plays, entries), None)):
        raise Refusal(ALL_OUT)
    _reveal_if_due(first)
    _give_turn(Run(table_id=table_id), first)
    _rounds(table_id).start(Moment(1, str(first.pk)))


def next_turn(table_id: UUID, turn: UUID) -> None:
    """`turn` is the one that the presser was looking at."""
    run, entries = _run_at(table_id, turn), _everyone(table_id)
    if not (reached := turns.until(turns.lap(entries, run.up_among(entries), run.round), _plays)):
        raise Refusal(ALL_OUT)
    _advance(run, reached)


def previous_turn(table_id: UUID, turn: UUID) -> None:
    """The turns of those who have since been removed are passed over."""
    run, past = _run_at(table_id, turn), PastTurn.objects.filter(table=table_id)
    if not ((target := past.filter(up__isnull=False).first()) and target.up):
        raise Refusal("This is the first turn.")
    undone = past.filter(turns_before__gte=target.turns_before)
    for each in undone:
        _rounds(table_id).rewind(each.undo, to=Moment(target.round, str(target.up_id)))
        if each.revealed and each.revealed.sight == Entry.Sight.SHOWN:
            _change_sight(each.revealed, Entry.Sight.UNTIL_TURN)
    undone.delete()
    run.stand_as(target)
    _give_turn(run, Entry.objects.get(pk=target.up.pk))


def end(table_id: UUID) -> None:
    Run.objects.filter(table=table_id).delete()
    PastTurn.objects.filter(table=table_id).delete()
    _rounds(table_id).stop()
    announce(table_id, TURN)


def take_out(leaver: Entry) -> None:
    """Before an entry is removed: its turn, and conditions measured from it, go to the next."""
    if not (run := queries.run(leaver.table_id)):
        return
    entries = queries.entries(leaver.table_id)
    if not (others := turns.lap(entries, leaver, run.round)[:-1]):
        end(leaver.table_id)
        return
    follower, round_number = others[0]
    _rounds(run.table_id).hand_on(str(leaver.pk), str(follower.pk), wraps=round_number > run.round)
    if run.up_among(entries) == leaver:
        _advance(run, turns.until(others, _plays) or others[:1])


def set_sight(entry: Entry, sight: str) -> None:
    _change_sight(entry, sight)
    run = queries.run(entry.table_id)
    if run and run.up_id == entry.pk and not entry.is_hidden:
        # Players catch up with what this turn had kept from them.
        run.shown_round, run.shown_up = run.round, entry
        run.save()
        _rounds(run.table_id).advance(Moment(run.round, str(entry.pk)))


def _advance(run: Run, reached: list[tuple[Entry, int]]) -> None:
    past = PastTurn(table_id=run.table_id)
    past.stand_as(run)
    up, run.round = reached[-1]
    run.turns_before += 1
    past.revealed = up if _reveal_if_due(up) else None
    moments = [Moment(round_number, str(entry.pk)) for entry, round_number in reached]
    past.undo = _rounds(run.table_id).advance(*moments, quietly=up.is_hidden)
    past.save(force_insert=True)
    _give_turn(run, up)


def _give_turn(run: Run, up: Entry) -> None:
    run.up, run.turn = up, uuid4()
    if not up.is_hidden:
        run.shown_round, run.shown_up = run.round, up
    run.save()
    announce(run.table_id, TURN)


def _reveal_if_due(entry: Entry) -> bool:
    if is_due := entry.sight == Entry.Sight.UNTIL_TURN:
        _change_sight(entry, Entry.Sight.SHOWN)
    return is_due


def _change_sight(entry: Entry, sight: str) -> None:
    entry.sight = sight
    entry.save(update_fields=["sight"])
    if sight == Entry.Sight.SHOWN and entry.character_id and entry.is_off_stage:
        entry.character = character = Character.objects.get(pk=entry.character_id)
        sheets.bring_in(character)
    announce(entry.table_id, ORDER)


def _plays(entry: Entry) -> bool:
    return not entry.is_out


def _everyone(table_id: UUID) -> list[Entry]:
    if not (entries := queries.entries(table_id)):
        raise Refusal(NOBODY)
    return entries


def _run_at(table_id: UUID, turn: UUID) -> Run:
    if not (run := queries.run(table_id)):
        raise Refusal("The order is not running. Press Start.")
    if run.turn != turn:
        raise Refusal("The turn had already moved on.")
    return run


def _rounds(table_id: UUID) -> Rounds:
    return Rounds(table_id, "turn-order")

from copy import copy
from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot, loader
from chronicles.sheets.models import naming_characters
from fecht import queries
from fecht.course.models import Fecht, FechtSettings
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.turns.models import PrivatePick


@RememberedRows
def _load_fechts(table_id: UUID) -> QuerySet[Fecht]:
    return Fecht.objects.select_related("table", "game_master").filter(table=table_id)


def load_fecht(snapshot: Snapshot) -> Fecht | None:
    return next(iter(snapshot.of(_load_fechts)), None)


@loader
def _load_settings(table_id: UUID) -> QuerySet[FechtSettings]:
    return FechtSettings.objects.filter(table=table_id)


def load_players_may_start(snapshot: Snapshot) -> bool:
    return any(each.players_may_start for each in snapshot.of(_load_settings))


@RememberedRows
def _load_fighters(table_id: UUID) -> QuerySet[Fighter]:
    return naming_characters(Fighter.objects.filter(table=table_id))


def load_rows(snapshot: Snapshot) -> list[Fighter]:
    """The fighters as remembered rows, which do not know their fecht. See `in_fecht`."""
    fecht = snapshot.of(load_fecht)
    return [f for f in _load_fighters(snapshot) if f.fecht_id == fecht.pk] if fecht else []


def in_fecht(row: Fighter, fecht: Fecht) -> Fighter:
    """A copy, because the row outlasts this reading of the fecht."""
    fighter = copy(row)
    fighter.fecht = fecht
    return fighter


def load_fighters(snapshot: Snapshot) -> list[Fighter]:
    fecht = snapshot.of(load_fecht)
    return [in_fecht(row, fecht) for row in snapshot.of(load_rows)] if fecht else []


@loader
def _load_manoeuvres(table_id: UUID) -> QuerySet[Manoeuvre]:
    return Manoeuvre.objects.filter(table=table_id)


def load_manoeuvres(snapshot: Snapshot) -> list[Manoeuvre]:
    """Drawing takes no lock, so one may be of a fighter who joined after they were read."""
    fecht, manoeuvres = snapshot.of(load_fecht), snapshot.of(_load_manoeuvres)
    if not (fecht and manoeuvres):
        return []
    rows = {row.pk: row for row in snapshot.of(load_rows)}
    known = [each for each in manoeuvres if each.fighter_id in rows]
    for each in known:
        each.fighter = in_fecht(rows[each.fighter_id], fecht)
    return known


def load_slots(snapshot: Snapshot) -> list[Manoeuvre]:
    fecht = snapshot.of(load_fecht)
    return queries.in_resolution_order(fecht, snapshot.of(load_manoeuvres)) if fecht else []


def load_open_turn(snapshot: Snapshot) -> list[Fighter]:
    fecht = snapshot.of(load_fecht)
    return queries.in_open_turn(fecht, snapshot.of(load_rows)) if fecht else []


def load_turns_to_come(snapshot: Snapshot) -> list[list[Fighter]]:
    fecht = snapshot.of(load_fecht)
    return queries.turns_to_come(fecht, snapshot.of(load_rows)) if fecht and fecht.round else []


def load_ladder(snapshot: Snapshot) -> list[tuple[str, list[Fighter]]]:
    """The phase's turns, each "past", "now" or "coming"."""
    if not (fecht := snapshot.of(load_fecht)):
        return []
    gone = [each for each in snapshot.of(load_rows) if each.has_gone and not each.is_in_turn]
    now = snapshot.of(load_open_turn)
    return [
        *(("past", turn) for turn in queries.ladder(fecht, gone)),
        *([("now", now)] if now else []),
        *(("coming", turn) for turn in snapshot.of(load_turns_to_come)),
    ]


@loader
def load_private_picks(table_id: UUID) -> QuerySet[PrivatePick]:
    return PrivatePick.objects.filter(table=table_id)

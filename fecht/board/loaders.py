from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot, loader
from chronicles.sheets.models import BULKY_FIELDS
from fecht import queries
from fecht.course.models import Fecht, FechtSettings
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.turns.models import PrivatePick


@loader
def _load_fechts(table_id: UUID) -> QuerySet[Fecht]:
    return Fecht.objects.select_related("table", "game_master").filter(table=table_id)


def load_fecht(snapshot: Snapshot) -> Fecht | None:
    return next(iter(snapshot.of(_load_fechts)), None)


@loader
def _load_settings(table_id: UUID) -> QuerySet[FechtSettings]:
    return FechtSettings.objects.filter(table=table_id)


def load_players_may_start(snapshot: Snapshot) -> bool:
    return any(each.players_may_start for each in snapshot.of(_load_settings))


_FIGHTERS = RememberedRows(Fighter, "character", deferred=BULKY_FIELDS)


def load_fighters(snapshot: Snapshot) -> list[Fighter]:
    if not (fecht := snapshot.of(load_fecht)):
        return []
    fighters = [each for each in _FIGHTERS.copies(snapshot.table_id) if each.fecht_id == fecht.pk]
    for each in fighters:
        each.fecht = fecht
    return fighters


@loader
def _load_manoeuvres(table_id: UUID) -> QuerySet[Manoeuvre]:
    return Manoeuvre.objects.filter(table=table_id)


def load_manoeuvres(snapshot: Snapshot) -> list[Manoeuvre]:
    """Drawing takes no lock, so one may be of a fighter who joined after they were read."""
    fighters = {fighter.pk: fighter for fighter in snapshot.of(load_fighters)}
    known = [each for each in snapshot.of(_load_manoeuvres) if each.fighter_id in fighters]
    for each in known:
        each.fighter = fighters[each.fighter_id]
    return known


def load_slots(snapshot: Snapshot) -> list[Manoeuvre]:
    fecht = snapshot.of(load_fecht)
    return queries.in_resolution_order(fecht, snapshot.of(load_manoeuvres)) if fecht else []


def load_open_turn(snapshot: Snapshot) -> list[Fighter]:
    fecht = snapshot.of(load_fecht)
    return queries.in_open_turn(fecht, snapshot.of(load_fighters)) if fecht else []


def load_turns_to_come(snapshot: Snapshot) -> list[list[Fighter]]:
    fecht = snapshot.of(load_fecht)
    return queries.turns_to_come(fecht, snapshot.of(load_fighters)) if fecht and fecht.round else []


@loader
def load_private_picks(table_id: UUID) -> QuerySet[PrivatePick]:
    return PrivatePick.objects.filter(table=table_id)

from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.snapshots import Snapshot, loader
from fecht import access
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.turns.models import PrivatePick


@loader
def _load_fechts(table_id: UUID) -> QuerySet[Fecht]:
    return Fecht.objects.select_related("table", "game_master").filter(table=table_id)


def load_fecht(snapshot: Snapshot) -> Fecht | None:
    return next(iter(snapshot.of(_load_fechts)), None)


def load_players_may_start(snapshot: Snapshot) -> bool:
    return access.players_may_start(snapshot.table_id)


def load_fighters(snapshot: Snapshot) -> list[Fighter]:
    fecht = snapshot.of(load_fecht)
    return fecht.everybody() if fecht else []


def load_manoeuvres(snapshot: Snapshot) -> list[Manoeuvre]:
    """Drawing takes no lock, so one may be of a fighter who joined after they were read."""
    fighters = {fighter.pk: fighter for fighter in snapshot.of(load_fighters)}
    manoeuvres = Manoeuvre.objects.filter(table=snapshot.table_id)
    known = [each for each in manoeuvres if each.fighter_id in fighters]
    for each in known:
        each.fighter = fighters[each.fighter_id]
    return known


@loader
def load_private_picks(table_id: UUID) -> QuerySet[PrivatePick]:
    return PrivatePick.objects.filter(table=table_id)

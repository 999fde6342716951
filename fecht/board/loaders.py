from chronicles.live.snapshots import Snapshot
from fecht import access
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.turns.models import PrivatePick


def load_fecht(snapshot: Snapshot) -> Fecht | None:
    return (
        Fecht.objects.select_related("table", "game_master").filter(table=snapshot.table_id).first()
    )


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


def load_private_picks(snapshot: Snapshot) -> list[PrivatePick]:
    fecht = snapshot.of(load_fecht)
    if not (fecht and fecht.phase.private):
        return []
    return list(PrivatePick.objects.filter(table=snapshot.table_id))

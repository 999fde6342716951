"""Who may do what. Every action asks here, so a button and a command get the same answer."""

from uuid import UUID

from chronicles.live.presses import Refusal
from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.tables.models import Table
from fecht.course.models import Fecht, FechtSettings
from fecht.fighters.models import Fighter

PAUSED = "The table is paused."
NO_FECHT = "No fecht is running. Start one under Fecht in the modules, or with !fechtstart."
NOT_GAME_MASTER = "Only the fecht’s game master or the storyteller can do that."


def viewer_of(member: Member) -> Viewer:
    return Viewer(member.is_storyteller, member_id=member.pk)


def running(table: Table) -> Fecht:
    if not (fecht := Fecht.objects.filter(table=table).first()):
        raise Refusal(NO_FECHT)
    fecht.table = table
    return fecht


def players_may_start(table_id: UUID) -> bool:
    return FechtSettings.objects.filter(table=table_id, players_may_start=True).exists()


def may_start(member: Member) -> bool:
    return member.is_storyteller or players_may_start(member.chronicle_id)


def may_write_phases(member: Member) -> bool:
    return may_start(member) or Fecht.objects.filter(game_master=member).exists()


def directs(fecht: Fecht, member: Member) -> bool:
    return fecht.is_directed_by(viewer_of(member))


def check_unpaused(table: Table, member: Member) -> None:
    if table.is_paused and not member.is_storyteller:
        raise Refusal(PAUSED)


def check_directs(fecht: Fecht, member: Member) -> None:
    if not directs(fecht, member):
        raise Refusal(NOT_GAME_MASTER)
    check_unpaused(fecht.table, member)


def check_runs(fighter: Fighter, member: Member) -> None:
    if not fighter.obeys(viewer_of(member)):
        raise Refusal(f"{fighter} is not yours to act for.")
    check_unpaused(fighter.fecht.table, member)


def check_turn(fighter: Fighter, member: Member) -> None:
    check_runs(fighter, member)
    if not fighter.is_in_turn:
        raise Refusal(f"It is not {fighter}’s turn.")
    if not fighter.is_awaited:
        raise Refusal(f"{fighter} has finished this turn.")

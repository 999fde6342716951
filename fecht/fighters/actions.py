from collections.abc import Sequence

from django.db.models.functions import Coalesce

from chronicles.feed import actions as feed
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.members.seats import SeatMoved
from chronicles.sheets import actions as sheets
from chronicles.sheets.conditions import actions as conditions
from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from fecht import access
from fecht.course.models import FECHT, Fecht
from fecht.fighters import initiative
from fecht.fighters.models import MOST_FIGHTERS, Fighter
from fecht.turns import actions as turns
from fecht.turns.models import PrivatePick

NEWS = {
    Fighter.State.FIGHTING: "is back in the fecht",
    Fighter.State.SKIPPED: "sits out",
    Fighter.State.DEAD: "is out of the fecht",
}


def add(fecht: Fecht, member: Member, who: Character | str, side: str) -> Fighter:
    access.check_unpaused(fecht.table, member)
    fighter = Fighter(table=fecht.table, fecht=fecht, name=str(who), side=side)
    # What a game master adds is left without a runner, and so passes to the next game master.
    fighter.runner = None if member.pk == fecht.game_master_id else member
    if isinstance(who, Character):
        fighter.character, fighter.runner = who, None
        if who.player_id != member.pk and not access.directs(fecht, member):
            raise Refusal(f"{who} is not your character.")
    access.check_runs(fighter, member)
    _check_room(fecht, fighter)
    if fighter.character:
        sheets.bring_in(fighter.character)
    if fecht.round:
        initiative.enter_phase(fighter)
    fighter.save(force_insert=True)
    announce(fecht.table_id, FECHT)
    return fighter


def add_all(fecht: Fecht, member: Member, newcomers: Sequence[Character | str], side: str) -> None:
    """Those who were off stage enter the scene together, in one line of the feed."""
    if characters := [who for who in newcomers if isinstance(who, Character)]:
        sheets.bring_in(*characters)
    for who in newcomers:
        add(fecht, member, who, side)


def change_side(fighter: Fighter, member: Member, side: str) -> None:
    access.check_runs(fighter, member)
    fighter.side = side
    initiative.refresh_place(fighter)
    fighter.save()
    announce(fighter.table_id, FECHT)


def hand_over(fighter: Fighter, member: Member, runner: Member | None) -> None:
    access.check_directs(fighter.fecht, member)
    fighter.runner = runner
    fighter.save(update_fields=["runner"])
    announce(fighter.table_id, FECHT)


def set_state(fighter: Fighter, member: Member, state: str) -> None:
    access.check_runs(fighter, member)
    if state == fighter.state:
        return
    if fighter.state == Fighter.State.DEAD:
        access.check_directs(fighter.fecht, member)
    _set_state(fighter, state)


def mark_character(event: sheets.MarkedOut) -> None:
    state = Fighter.State.DEAD if event.is_out else Fighter.State.FIGHTING
    if fighter := Fighter.objects.filter(character=event.character).exclude(state=state).first():
        _set_state(fighter, state)


def _set_state(fighter: Fighter, state: str) -> None:
    fighter.state = state
    fighter.save(update_fields=["state"])
    feed.report(fighter.table_id, f"{fighter} {NEWS[Fighter.State(state)]}.")
    announce(fighter.table_id, FECHT)
    turns.leave(fighter)


def remove(fighter: Fighter, member: Member) -> None:
    access.check_directs(fighter.fecht, member)
    _remove(fighter)


def follow_character_out(event: sheets.LeavingCast) -> None:
    if fighter := Fighter.objects.filter(character=event.character).first():
        _remove(fighter)


def hide_picks_from_new_holder(event: SeatMoved) -> None:
    """A storyteller could otherwise read a private pick by opening a reissued seat link."""
    if PrivatePick.objects.filter(by=event.member).update(by=None):
        announce(event.member.chronicle_id, FECHT)


def _remove(fighter: Fighter) -> None:
    # Out first, so that the turn which may open as they leave is not their own.
    fighter.state = Fighter.State.SKIPPED
    fighter.save(update_fields=["state"])
    turns.leave(fighter)
    conditions.forget(fighter.table_id, fighter.pk)
    announce(fighter.table_id, FECHT)
    fighter.delete()


def _check_room(fecht: Fecht, fighter: Fighter) -> None:
    others = fecht.fighters.values_list(Coalesce("character__name", "name"), flat=True)
    if len(others) >= MOST_FIGHTERS:
        raise Refusal(f"A fecht takes at most {MOST_FIGHTERS} fighters.")
    if len(fighter.name) > CHARACTER_NAME_LENGTH:
        raise Refusal(f"A name takes at most {CHARACTER_NAME_LENGTH} characters.")
    # Commands tell fighters apart by name.
    if fighter.name.casefold() in {other.casefold() for other in others}:
        raise Refusal(f"{fighter} is in the fecht already. Give another a name of their own.")

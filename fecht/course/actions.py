from collections.abc import Sequence
from uuid import uuid4

from chronicles.feed import actions as feed
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.members.models import Member
from chronicles.sheets.conditions import actions as conditions
from chronicles.sheets.conditions.rounds import Rounds
from chronicles.sheets.conditions.rules import Moment
from chronicles.tables.models import Table
from fecht import access, queries
from fecht.course.models import FECHT, FECHT_SETTINGS, MOST_SIDES, SIDE_LENGTH, Fecht, FechtSettings
from fecht.fighters import actions as fighters
from fecht.fighters import initiative
from fecht.fighters.models import Fighter
from fecht.phases import storing
from fecht.phases.pasted import is_storable
from fecht.phases.rules import Phases
from fecht.rules import Position
from fecht.turns import actions as turns

STEPS_REMEMBERED = 500


class WouldDrop(Refusal):
    """Leaving the phase would drop manoeuvres, and the presser has not agreed to that."""


def allow_players(table: Table, *, players_may_start: bool) -> None:
    settings = {"players_may_start": players_may_start}
    FechtSettings.objects.update_or_create(table=table, defaults=settings)
    announce(table.pk, FECHT_SETTINGS)


def start(
    table: Table,
    member: Member,
    phases: Phases = (),
    *,
    with_cast: bool = False,
    opens_turns: bool = False,
) -> None:
    if not access.may_start(member):
        raise Refusal("Only the storyteller starts a fecht in this chronicle.")
    access.check_unpaused(table, member)
    if Fecht.objects.filter(table=table).exists():
        raise Refusal("A fecht is already running.")
    fecht = Fecht.objects.create(
        table=table, game_master=member, stored=storing.dump(phases), opens_turns=opens_turns
    )
    feed.report(table.pk, f"{member} started a fecht.")
    announce(table.pk, FECHT)
    if with_cast:
        _add_the_cast(fecht, member)


def end(fecht: Fecht, member: Member) -> None:
    access.check_directs(fecht, member)
    _rounds(fecht).stop()
    conditions.forget(fecht.table_id, *fecht.fighters.values_list("pk", flat=True))
    feed.report(fecht.table_id, "The fecht ended.")
    announce(fecht.table_id, FECHT)
    fecht.delete()


def hand_on(fecht: Fecht, member: Member, to: Member) -> None:
    access.check_directs(fecht, member)
    if to.pk != fecht.game_master_id:
        fecht.game_master = to
        fecht.save(update_fields=["game_master"])
        feed.report(fecht.table_id, f"{to} is now the fecht’s game master.")
        announce(fecht.table_id, FECHT)


def set_opens_turns(fecht: Fecht, member: Member, *, opens_turns: bool) -> None:
    access.check_directs(fecht, member)
    fecht.opens_turns = opens_turns
    fecht.save(update_fields=["opens_turns"])
    turns.go_on(fecht)


def set_sides(fecht: Fecht, member: Member, sides: Sequence[str]) -> None:
    """A new name in an old one's place renames that side, and its fighters stay on it."""
    access.check_directs(fecht, member)
    _check_sides(sides)
    pairs = zip(fecht.sides, sides, strict=False)
    renamed = {old: new for old, new in pairs if old not in sides and new not in fecht.sides}
    fecht.sides = list(sides)
    fecht.save(update_fields=["sides"])
    for fighter in fecht.everybody():
        side = renamed.get(fighter.side, fighter.side)
        fighter.side = side if side in sides else ""
        if fecht.phase.by_side:
            initiative.refresh_place(fighter)
        fighter.save()
    announce(fecht.table_id, FECHT)


def set_phases(fecht: Fecht, member: Member, phases: Phases) -> None:
    """The round begins again, with the first of them."""
    access.check_directs(fecht, member)
    if queries.unresolved(fecht):
        raise Refusal("Resolve or cancel this phase’s manoeuvres first. The old phases stay.")
    fecht.use_phases(phases)
    if fecht.round:
        _count_rounds(fecht, Position(fecht.round, 1))
        _enter(fecht, Position(fecht.round, 1))
    fecht.save()
    announce(fecht.table_id, FECHT)


def go(fecht: Fecht, member: Member, to: Position, *, drop: bool = False) -> None:
    access.check_directs(fecht, member)
    if not 1 <= to.phase <= len(fecht.phases):
        raise Refusal(f"There is no phase {to.phase}. This fecht has {len(fecht.phases)}.")
    if not 1 <= to.round <= fecht.round + 1:
        raise Refusal(f"The fecht cannot go to round {to.round} from here.")
    if not drop and (count := queries.unresolved(fecht)):
        what = "manoeuvre is" if count == 1 else "manoeuvres are"
        raise WouldDrop(f"{count} {what} unresolved, and would be dropped.")
    _count_rounds(fecht, to)
    _enter(fecht, to)


def _enter(fecht: Fecht, position: Position) -> None:
    if queries.manoeuvres(fecht.pk):
        fecht.manoeuvres.all().delete()
    turns.forget_private_picks(fecht)
    fecht.round, fecht.phase_number = position
    fecht.step, fecht.reached, fecht.turn = 0, None, uuid4()
    store(fecht)
    name = f": {fecht.phase_title}" if fecht.phases[1:] else ""
    feed.report(fecht.table_id, f"Round {fecht.round}{name}")
    for fighter in fecht.everybody():
        fighter.has_gone, fighter.turn, fighter.public_pick = False, Fighter.Turn.NONE, None
        initiative.enter_phase(fighter)
        store(fighter)
    announce(fecht.table_id, FECHT)
    turns.go_on(fecht)


def _count_rounds(fecht: Fecht, to: Position) -> None:
    """Going back gives conditions their rounds back."""
    rounds, at = _rounds(fecht), fecht.position
    if not at.round:
        rounds.start(_moment(to))
        return
    while fecht.history and to < at:
        *before, undo = fecht.history.pop()
        at = Position(*before)
        rounds.rewind(undo, _moment(at))
    if to != at:
        way = at.way_to(to, len(fecht.phases)) or [to]
        undo = rounds.advance(*map(_moment, way))
        fecht.history = [*fecht.history, [*at, undo]][-STEPS_REMEMBERED:]


def _rounds(fecht: Fecht) -> Rounds:
    return Rounds(fecht.table_id, "fecht")


def _moment(position: Position) -> Moment:
    return Moment(position.round, str(position.phase))


def _add_the_cast(fecht: Fecht, member: Member) -> None:
    ours, theirs = fecht.sides
    names = set()
    for character in fecht.table.characters.filter(in_cast=True):
        if character.is_npc and not member.is_storyteller:
            continue
        if character.name.casefold() in names:
            feed.report(fecht.table_id, f"Another {character} needs a name of their own to join.")
        else:
            fighters.add(fecht, member, character, theirs if character.is_npc else ours)
            names.add(character.name.casefold())


def _check_sides(sides: Sequence[str]) -> None:
    if not 1 <= len(sides) <= MOST_SIDES:
        raise Refusal(f"A fecht has 1 to {MOST_SIDES} sides.", field="sides")
    if not all(0 < len(side) <= SIDE_LENGTH and is_storable(side) for side in sides):
        raise Refusal(f"A side’s name takes 1 to {SIDE_LENGTH} whole characters.", field="sides")
    if len({side.casefold() for side in sides}) < len(sides):
        raise Refusal("Two sides have the same name.", field="sides")

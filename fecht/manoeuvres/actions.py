from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from chronicles.contests import actions as contests
from chronicles.contests.cards import is_veiled
from chronicles.contests.rules import Choice, Rolled
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import Result, Tone
from chronicles.feed import actions as feed
from chronicles.live.prepared import prepared
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.members.models import Member
from chronicles.rolls.actions import refusing
from chronicles.sheets.models import Character
from fecht import access, dice, queries
from fecht.course.models import FECHT, Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.manoeuvres.rules import Declaration, counted
from fecht.turns import actions as turns

MOST_IN_A_TURN = 20


class _Side(NamedTuple):
    manoeuvre: Manoeuvre
    character: Character
    choice: Choice


def declare(
    fighter: Fighter, member: Member, declaration: Declaration, reply_to: Manoeuvre | None = None
) -> None:
    access.check_turn(fighter, member)
    if not fighter.fecht.phase.takes_declarations:
        raise Refusal("This phase takes only its buttons.")
    if reply_to and reply_to.reply:
        raise Refusal(f"Only whole slots take replies. Reply to {reply_to.number}.")
    if reply_to:
        _check_waiting(reply_to)
    in_turn = [each for each in queries.manoeuvres(fighter.fecht_id) if each.number is None]
    if sum(each.fighter_id == fighter.pk for each in in_turn) >= MOST_IN_A_TURN:
        raise Refusal(f"A fighter declares at most {MOST_IN_A_TURN} manoeuvres in a turn.")
    _check(fighter, declaration)
    turns.add_manoeuvre(fighter, declaration, reply_to=reply_to.number if reply_to else None)


def edit(manoeuvre: Manoeuvre, member: Member, declaration: Declaration) -> None:
    access.check_directs(manoeuvre.fecht, member)
    access.check_runs(manoeuvre.fighter, member)
    _check_waiting(manoeuvre)
    _check(manoeuvre.fighter, declaration)
    manoeuvre.declaration = declaration
    _save(manoeuvre)


def cancel(manoeuvre: Manoeuvre, member: Member) -> None:
    """Its fighter may take it back until it has a slot. After that the slot stays, struck out."""
    _check_waiting(manoeuvre)
    if manoeuvre.slot:
        access.check_directs(manoeuvre.fecht, member)
        manoeuvre.state = Manoeuvre.State.CANCELLED
        _save(manoeuvre)
    else:
        access.check_turn(manoeuvre.fighter, member)
        announce(manoeuvre.table_id, FECHT)
        manoeuvre.delete()


def resolve(
    fecht: Fecht,
    member: Member,
    *,
    every: bool,
    seen: Manoeuvre | None = None,
    secret: bool = False,
) -> None:
    """`seen` is the one that the presser saw as next."""
    access.check_directs(fecht, member)
    waiting = _waiting_in(fecht.pk)
    for each in waiting:
        each.fecht = each.fighter.fecht = fecht
    queue = queries.in_resolution_order(fecht, waiting)
    if not queue:
        raise Refusal("There is nothing to resolve.")
    if seen and seen != queue[0]:
        raise Refusal("Another manoeuvre is next now. Look at the board again.")
    for manoeuvre in queue if every else queue[:1]:
        if manoeuvre.is_waiting and not _resolve_as_contest(manoeuvre, queue, member, secret):
            _resolve(manoeuvre, member, secret)


@prepared
def _waiting_in(fecht_id: UUID) -> QuerySet[Manoeuvre]:
    waiting = Manoeuvre.objects.filter(fecht=fecht_id, state=Manoeuvre.State.WAITING)
    return waiting.select_related("fighter__character")


def _resolve(manoeuvre: Manoeuvre, member: Member, secret: bool) -> None:
    fighter = manoeuvre.fighter
    words = " · ".join(filter(None, [str(manoeuvre), manoeuvre.comment]))
    line = f"{manoeuvre.slot}. {fighter}: {words}"
    if manoeuvre.roll:
        with _refusing(member, manoeuvre):
            result = dice.roll_and_pay(fighter, manoeuvre.roll, member, secret=secret)
        counts = manoeuvre.counts_successes or dice.is_pool(fighter, manoeuvre.roll)
        result = counted(result, successes=counts)
        if secret or dice.roller(fighter).must_hide(result):
            feed.report(manoeuvre.table_id, line)
            dice.post(fighter, result, f"{manoeuvre.slot}. {words}", secret=True)
        elif result.faces:
            manoeuvre.outcome = _in_brief(result)
            dice.post(fighter, result, f"{manoeuvre.slot}. {words}")
        else:
            manoeuvre.outcome = _in_brief(result)
            feed.report(manoeuvre.table_id, f"{line} ({manoeuvre.outcome})")
        if manoeuvre.symbol:
            Fighter.objects.filter(pk=fighter.pk).update(reaction=result.value)
    else:
        feed.report(manoeuvre.table_id, line)
    manoeuvre.state = Manoeuvre.State.RESOLVED
    _save(manoeuvre)


def _resolve_as_contest(
    manoeuvre: Manoeuvre, queue: list[Manoeuvre], member: Member, secret: bool
) -> bool:
    """A slot is rolled once, and meets each waiting reply that is a pool from another sheet."""
    together = [each for each in queue if each.number == manoeuvre.number and each.is_waiting]
    slot, *replies = sorted(together, key=lambda each: each.reply)
    if slot.reply or not replies or not (attack := _side_of(slot, member)):
        return False
    sides = (_side_of(each, member) for each in replies)
    defences = [side for side in sides if side and side.character != attack.character]
    if manoeuvre not in [slot, *(side.manoeuvre for side in defences)]:
        return False
    first = None
    for defence in defences:
        if first:
            contest = contests.extend(first, defence.character)
        else:
            first = contest = contests.start(
                member, attack.character, defence.character, attack.choice, secret=secret
            )
            _note_roll(attack, contest.attack)
        contests.answer(member, contest, defence.choice, secret=secret)
        assert contest.defence
        _note_roll(defence, contest.defence)
    return bool(defences)


def _side_of(manoeuvre: Manoeuvre, member: Member) -> _Side | None:
    fighter = manoeuvre.fighter
    if not (fighter.character and manoeuvre.roll):
        return None
    with _refusing(member, manoeuvre):
        if not (choice := dice.choice(fighter, manoeuvre.roll)):
            return None
        dice.rehearse(fighter, manoeuvre.roll)
    return _Side(manoeuvre, fighter.character, choice)


def _note_roll(side: _Side, rolled: Rolled) -> None:
    """Everybody reads the board, so it shows no more than the contest's card shows a player."""
    manoeuvre, result = side.manoeuvre, rolled.result
    is_hidden = rolled.is_secret or is_veiled(side.character, rolled)
    manoeuvre.outcome = "" if is_hidden else _in_brief(result)
    manoeuvre.state = Manoeuvre.State.RESOLVED
    if manoeuvre.symbol:
        Fighter.objects.filter(pk=manoeuvre.fighter_id).update(reaction=result.value)
    _save(manoeuvre)


@contextmanager
def _refusing(member: Member, manoeuvre: Manoeuvre) -> Iterator[None]:
    with refusing(f"Edit or cancel slot {manoeuvre.slot}, which cannot be rolled: "):
        try:
            yield
        except BadRoll:
            # The reason may hold an NPC's dots, and the game master may be a player.
            if manoeuvre.fighter.is_npc and not member.is_storyteller:
                raise BadRoll("the storyteller can see why") from None
            raise


def _in_brief(result: Result) -> str:
    if result.successes is None:
        return dice.figure(result.value)
    count = f"{result.successes} success{pluralize(result.successes, 'es')}"
    return f"{count} · {result.outcome}" if result.tone in (Tone.CRITICAL, Tone.DIRE) else count


def _check(fighter: Fighter, declaration: Declaration) -> None:
    with refusing(field="roll" if declaration.roll else "label"):
        is_saved = dice.saved_roll(fighter, declaration.roll)
        (declaration._replace(roll="0") if is_saved else declaration).check()
        if declaration.roll:
            dice.rehearse(fighter, declaration.roll)


def _check_waiting(manoeuvre: Manoeuvre) -> None:
    if not manoeuvre.is_waiting:
        raise Refusal(f"Slot {manoeuvre.slot} is already {manoeuvre.state}.")


def _save(manoeuvre: Manoeuvre) -> None:
    store(manoeuvre)
    announce(manoeuvre.table_id, FECHT)

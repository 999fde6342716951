from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db.models import QuerySet

from chronicles.feed import actions as feed
from chronicles.feed.models import MESSAGE_LENGTH
from chronicles.live.prepared import prepared
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.members.models import Member
from fecht import access, queries, rules
from fecht.course.models import FECHT, Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.manoeuvres.rules import Declaration
from fecht.phases.rules import Ending, Offer
from fecht.turns.models import PrivatePick


def open_next(fecht: Fecht, member: Member) -> None:
    access.check_directs(fecht, member)
    fighters = fecht.everybody()
    if awaited := [str(each) for each in fighters if each.is_awaited]:
        raise Refusal(f"This turn still waits for {', '.join(awaited)}.")
    if not (to_come := queries.turns_to_come(fecht, fighters)):
        raise Refusal(queries.why_no_turn(fecht, fighters))
    _open_on_the_ladder(fecht, to_come[0])


def go_on(fecht: Fecht) -> None:
    """Open the ladder's next turn, in a fecht that does not wait for its game master to."""
    if not (fecht.opens_turns and fecht.round) or is_open(fecht):
        return
    if to_come := queries.turns_to_come(fecht, fecht.everybody()):
        _open_on_the_ladder(fecht, to_come[0])


def call(fecht: Fecht, member: Member, fighters: Sequence[Fighter], *, instead: bool) -> None:
    """Bring them into the open turn, or open one for them. It may be `instead` of their own."""
    access.check_directs(fecht, member)
    if not fecht.round:
        raise Refusal("No phase has begun yet.")
    for fighter in fighters:
        if not fighter.is_fighting:
            raise Refusal(
                f"{fighter} is {fighter.get_state_display().lower()}. Restore them first."
            )
    if not is_open(fecht):
        _open(fecht)
    elif all(fighter.is_in_turn for fighter in fighters) and not instead:
        state = "is in this turn already" if fighters[0].is_awaited else "has finished this turn"
        raise Refusal(f"{fighters[0]} {state}. Once it ends, give them another with !turn @name.")
    _bring_in(fecht, fighters, uses_their_turn=instead)


def is_open(fecht: Fecht) -> bool:
    return bool(_first_awaited(fecht.pk))


@prepared
def _first_awaited(fecht_id: UUID) -> QuerySet[Fighter]:
    return Fighter.objects.filter(fecht=fecht_id, turn=Fighter.Turn.AWAITED).only("pk")[:1]


def offer_to(fighter: Fighter) -> Offer | None:
    return fighter.offer(picked_in_private=PrivatePick.objects.filter(fighter=fighter).exists())


def has_acted(fighter: Fighter) -> bool:
    return (
        fighter.public_pick is not None
        or PrivatePick.objects.filter(fighter=fighter).exists()
        or fighter.manoeuvres.filter(number=None).exists()
    )


def pick(fighter: Fighter, member: Member, button: int, *, private: bool) -> None:
    access.check_turn(fighter, member)
    offer = offer_to(fighter)
    if not offer or offer.is_private != private:
        raise Refusal(f"{fighter} has no such pick to make. A pick is final.")
    if button not in [each.index for each in offer.buttons]:
        raise Refusal("That button is not on offer.")
    if private:
        PrivatePick.objects.create(
            table_id=fighter.table_id, fighter=fighter, by=member, button=button
        )
    else:
        fighter.public_pick = button
        fighter.save(update_fields=["public_pick"])
    announce(fighter.table_id, FECHT)
    if fighter.fecht.phase.ending == Ending.PICK and not offer_to(fighter):
        _finish(fighter)


def end_part(fighter: Fighter, member: Member) -> None:
    access.check_turn(fighter, member)
    must_pick = fighter.fecht.phase.ending != Ending.END_TURN or fighter.public_pick is not None
    if must_pick and offer_to(fighter):
        raise Refusal(f"{fighter} has to pick a button first.")
    _finish(fighter)


def force_end(fecht: Fecht, member: Member, *, keep: bool) -> None:
    access.check_directs(fecht, member)
    if not is_open(fecht):
        raise Refusal("No turn is open.")
    if keep:
        _close(fecht)
    else:
        drop(fecht)
        go_on(fecht)


def leave(fighter: Fighter) -> None:
    """Out of the open turn, if they are in it, with all that they did there."""
    if not Fighter.objects.filter(pk=fighter.pk).exclude(turn=Fighter.Turn.NONE).exists():
        return
    fighter.turn, fighter.public_pick = Fighter.Turn.NONE, None
    fighter.save(update_fields=["turn", "public_pick"])
    fighter.manoeuvres.filter(number=None).delete()
    PrivatePick.objects.filter(fighter=fighter).delete()
    if not is_open(fighter.fecht):
        _close(fighter.fecht)


def drop(fecht: Fecht) -> None:
    """End the open turn, and forget whatever has not got a slot."""
    if any(each.number is None for each in queries.manoeuvres(fecht.pk)):
        fecht.manoeuvres.filter(number=None).delete()
    forget_private_picks(fecht)
    fecht.fighters.update(turn=Fighter.Turn.NONE, public_pick=None)
    fecht.turn = uuid4()
    fecht.save(update_fields=["turn"])
    announce(fecht.table_id, FECHT)


def forget_private_picks(fecht: Fecht) -> None:
    if queries.private_picks(fecht.table_id):
        PrivatePick.objects.filter(table=fecht.table_id).delete()


def add_manoeuvre(
    fighter: Fighter, declaration: Declaration, *, reply_to: int | None = None, symbol: str = ""
) -> None:
    last = max((each.sequence for each in queries.manoeuvres(fighter.fecht_id)), default=0)
    manoeuvre = Manoeuvre(table_id=fighter.table_id, fecht=fighter.fecht, fighter=fighter)
    manoeuvre.declaration, manoeuvre.sequence = declaration, last + 1
    manoeuvre.reply_to, manoeuvre.symbol = reply_to, symbol
    store(manoeuvre)
    announce(fighter.table_id, FECHT)


def _open_on_the_ladder(fecht: Fecht, fighters: Sequence[Fighter]) -> None:
    rank = fighters[0].place.rank(fecht.phase)
    # Somebody who joined or came back late goes now, which does not turn the ladder back.
    fecht.reached = max(rank, tuple(fecht.reached or ()))
    _open(fecht)
    _bring_in(fecht, fighters, uses_their_turn=True)


def _open(fecht: Fecht) -> None:
    fecht.step += 1
    fecht.turn = uuid4()
    fecht.save(update_fields=["step", "turn", "reached"])


def _bring_in(fecht: Fecht, fighters: Sequence[Fighter], *, uses_their_turn: bool) -> None:
    rows = fecht.fighters.filter(pk__in=[fighter.pk for fighter in fighters])
    rows.filter(turn=Fighter.Turn.NONE).update(turn=Fighter.Turn.AWAITED)
    if uses_their_turn:
        rows.update(has_gone=True)
    announce(fecht.table_id, FECHT)


def _finish(fighter: Fighter) -> None:
    fighter.turn = Fighter.Turn.DONE
    fighter.save(update_fields=["turn"])
    announce(fighter.table_id, FECHT)
    if not is_open(fighter.fecht):
        _close(fighter.fecht)


def _close(fecht: Fecht) -> None:
    fighters = queries.in_open_turn(fecht, fecht.everybody())
    _reveal_picks(fecht, fighters)
    manoeuvres = queries.manoeuvres(fecht.pk)
    taken = [each.slot for each in manoeuvres if each.slot]
    for fighter in fighters:
        for each in manoeuvres:
            if each.fighter_id == fighter.pk and not each.slot:
                taken.append(rules.next_slot(fecht.phase, taken, fighter.initiative, each.reply_to))
                each.number, each.reply = taken[-1]
                store(each)
    drop(fecht)
    go_on(fecht)


def _reveal_picks(fecht: Fecht, fighters: Sequence[Fighter]) -> None:
    phase = fecht.phase
    private = dict(queries.private_picks(fecht.table_id))
    told = []
    for fighter in fighters:
        if fighter.pk in private:
            button = phase.private.buttons[private[fighter.pk]]
        elif fighter.public_pick is not None and not phase.private_buttons(fighter.public_pick):
            button = phase.public.buttons[fighter.public_pick]
        else:
            continue
        told.append(f"{fighter}: {button}")
        if button.manoeuvre:
            add_manoeuvre(fighter, button.manoeuvre, symbol=button.emoji)
    if told:
        feed.report(fecht.table_id, " · ".join(told)[:MESSAGE_LENGTH])

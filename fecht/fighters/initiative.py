"""The actions that give a fighter their place on the ladder."""

import secrets

from chronicles.dice.chance import BadRoll
from chronicles.feed import actions as feed
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.rolls.actions import refusing
from fecht import access, dice, rules
from fecht.course.models import FECHT
from fecht.fighters.models import Fighter
from fecht.manoeuvres.rules import ROLL_LENGTH, counted, split_flags
from fecht.turns import actions as turns

LOTS = 2**31


def enter_phase(fighter: Fighter) -> None:
    """Leaves the saving to the caller. One bad expression must not hold up the whole fecht."""
    fighter.lot = secrets.randbelow(LOTS)
    fighter.rolled = 0
    fighter.place = _place(fighter)
    counts = fighter.is_fighting and (fighter.fecht.phase.splits_ties or not fighter.overridden)
    try:
        _roll(fighter, fighter.expression or dice.first_initiative(fighter), posts=counts)
    except BadRoll as error:
        if counts:
            text = f"{fighter}’s initiative counts as 0: {error}"
            feed.report(fighter.table_id, text, storytellers_only=fighter.is_npc)
    fighter.place = _place(fighter)


def set_standing(fighter: Fighter, member: Member, expression: str) -> None:
    """It holds from the next phase, or at once if nobody has had a turn in this one."""
    access.check_runs(fighter, member)
    if expression:
        _check(fighter, expression, "expression")
    fighter.expression = expression
    if fighter.fecht.round and not fighter.fecht.step:
        enter_phase(fighter)
    _save(fighter)


def mark_negative(fighter: Fighter, member: Member, *, negative: bool) -> None:
    access.check_runs(fighter, member)
    fighter.is_negative = negative
    refresh_place(fighter)
    _save(fighter)


def refresh_place(fighter: Fighter) -> None:
    """After a change of side or sign, with the roll that they had."""
    if fighter.fecht.round and not fighter.fecht.step:
        fighter.place = _place(fighter)


def set_for_this_phase(fighter: Fighter, member: Member, expression: str) -> None:
    """Whoever is up and has done nothing yet may use it to wait for a later turn."""
    access.check_runs(fighter, member)
    fecht = fighter.fecht
    if not fecht.round:
        raise Refusal("No phase has begun. Set the standing initiative instead.", field="temporary")
    has_acted = not fighter.is_awaited or turns.has_acted(fighter)
    if has_acted and (
        fighter.is_in_turn or (fighter.has_gone and not access.directs(fecht, member))
    ):
        raise Refusal(f"{fighter} has had their turn in this phase.", field="temporary")
    if expression in ("+", "-", "~"):
        signs = {"+": abs(fighter.initiative), "-": -abs(fighter.initiative)}
        value = signs.get(expression, -fighter.initiative)
    else:
        _check(fighter, expression, "temporary")
        with refusing(field="temporary"):
            _roll(fighter, expression, posts=True)
        value = fighter.rolled
    fighter.place = rules.Place(value, 0, fighter.lot)
    # The split is left out: it orders equal values, and this one was chosen and not imposed.
    reached = tuple(fecht.reached or ())[:-1]
    if fecht.phase.turn_order.rank_number(value) < reached:
        text = f"{dice.figure(value)} would come before the turns already taken."
        raise Refusal(text, field="temporary")
    fighter.has_gone = False
    _save(fighter)
    turns.leave(fighter)


def _check(fighter: Fighter, expression: str, field: str) -> None:
    if len(expression) > ROLL_LENGTH:
        raise Refusal(f"An initiative takes at most {ROLL_LENGTH} characters.", field=field)
    with refusing(f"{fighter}’s initiative: ", field=field):
        dice.roll_notation(fighter, split_flags(expression)[0], dice.practice_die())


def _roll(fighter: Fighter, expression: str, *, posts: bool) -> None:
    text, flags = split_flags(expression)
    result = counted(dice.roll_notation(fighter, text), successes="s" in flags)
    fighter.rolled, fighter.rolled_hidden = result.value, "h" in flags
    if posts and result.faces:
        dice.post(fighter, result, "Initiative", secret=fighter.rolled_hidden or fighter.is_npc)


def _place(fighter: Fighter) -> rules.Place:
    sides = fighter.fecht.sides
    return rules.place(
        fighter.fecht.phase,
        -abs(fighter.rolled) if fighter.is_negative else fighter.rolled,
        side=sides.index(fighter.side) + 1 if fighter.side in sides else None,
        reaction=fighter.reaction,
        lot=fighter.lot,
    )


def _save(fighter: Fighter) -> None:
    fighter.save()
    announce(fighter.table_id, FECHT)

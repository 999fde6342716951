from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from chronicles.dice import chance
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import MOST_DRAWN, Result
from chronicles.feed import actions as feed
from chronicles.feed.models import Line
from chronicles.live.prepared import prepared
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.live.tools import emit
from chronicles.members.models import Member
from chronicles.rolls import checks, rules
from chronicles.rolls.models import (
    LAST_ROLLS,
    ROLL_REQUESTS,
    SECRET_ROLLERS,
    TITLE_LENGTH,
    DiceSettings,
    LastRoll,
    RollRequest,
    SecretRoller,
)
from chronicles.rolls.rollers import Roller, success_number
from chronicles.rolls.rules import Intent
from chronicles.sheets import actions as sheets
from chronicles.sheets.books import books_for
from chronicles.sheets.books.deeds import Outcome
from chronicles.sheets.books.terms import Cost
from chronicles.sheets.history.models import Change
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.models import Character
from chronicles.sheets.rules import Sheet
from chronicles.tables.actions import SessionEnded
from chronicles.tables.models import Table


@dataclass(frozen=True)
class Rolled:
    character: Character
    sheet: Sheet  # As it was before.
    outcome: Outcome
    is_kept_from_player: bool = False


@contextmanager
def refusing(prefix: str = "", *, field: str | None = None) -> Iterator[None]:
    """Make a press's refusal of what cannot be rolled."""
    try:
        yield
    except BadRoll as error:
        message = prefix + str(error)
        sentence = message[0].upper() + message[1:] + ("" if message[-1] in ".?" else ".")
        raise Refusal(sentence, field=field) from None


def throw(intent: Intent, character: Character | None) -> Result:
    """Roll without telling anybody or spending anything. Raises BadRoll."""
    if not character:
        return rules.roll(intent, None, chance.die)
    return Roller.of(character).throw(intent)


def rehearse(intent: Intent, character: Character) -> None:
    """Raises BadRoll if they could not roll it."""
    Roller.of(character).rehearse(intent)


def post(
    character: Character,
    result: Result,
    title: str,
    *,
    secret: bool = False,
    by: Member | None = None,
) -> Line:
    return Roller.of(character).post(result, title, secret=secret, by=by)


def keep_secret(member: Member, *, secret: bool) -> None:
    """Make every roll of theirs Storyteller only, until they say otherwise."""
    if secret:
        SecretRoller.objects.get_or_create(table_id=member.chronicle_id, member=member)
    else:
        SecretRoller.objects.filter(member=member).delete()
    announce(member.chronicle_id, SECRET_ROLLERS)


def keeps_secret(member: Member) -> bool:
    return bool(_secrecy_of(member.pk))


@prepared
def _secrecy_of(member_id: UUID) -> QuerySet[SecretRoller]:
    return SecretRoller.objects.filter(member=member_id)


def roll(
    member: Member,
    character: Character,
    intent: Intent,
    *,
    secret: bool = False,
    final: bool = False,
) -> Result:
    """Roll, pay what it costs and post it. One that is `final` cannot be rerolled."""
    sheet, secret = character.sheet, secret or keeps_secret(member)
    title = _title(intent, sheet)
    if intent.check:
        result = _check(character, intent.check, intent.difficulty)
        outcome = Outcome(result=result, check=intent.check, difficulty=intent.difficulty)
        emit(Rolled(character, sheet, outcome, secret and member.is_storyteller))
    else:
        with refusing():
            result = throw(intent, character)
        result = pay(member, character, intent, result, secret=secret)
    source = _source(character, intent)
    Roller.of(character).post(result, title, secret=secret, by=member, source=source)
    rerolls = not (final or intent.is_notation or intent.check)
    _remember(member, character, result, title, secret, rerolls=rerolls, intent=intent)
    return result


def use(member: Member, character: Character, name: str, *, secret: bool = False) -> str:
    """Roll a saved roll or, if it has no pool, only pay for it. Returns what came of that."""
    if not (saved := character.sheet.saved_roll(name)):
        raise Refusal(f"{character} no longer has a roll called {name}.")
    if saved.pool:
        with refusing(f"{saved.name}: "):
            intent = rules.intent_of(saved, character.sheet)
        roll(member, character, intent, secret=secret)
        return ""
    secret = secret or keeps_secret(member)
    text = f"{character} uses {saved.name}."
    feed.report(character.table_id, text, storytellers_only=secret or character.is_npc)
    paid = _pay_costs(member, character, saved, secret)
    return " · ".join([saved.name, *paid])


def pay(
    member: Member, character: Character, intent: Intent, result: Result, *, secret: bool
) -> Result:
    """Let the book offer what follows from the roll, and pay for it."""
    outcome = Outcome(result=result, difficulty=intent.difficulty, saved=intent.saved)
    emit(Rolled(character, character.sheet, outcome, secret and member.is_storyteller))
    return pay_only(member, character, intent, result, secret=secret)


def pay_only(
    member: Member, character: Character, intent: Intent, result: Result, *, secret: bool
) -> Result:
    """For its options and its saved roll, after the dice. Their working then tells of it."""
    sheet, notes = character.sheet, []
    for option in (each for each in sheet.book.options if each.key in intent.options):
        if option.spends:
            sheets.spend(character, option.spends)
        if option.check:
            notes.append(_pay_check(member, character, option.check, f"a {option.label}", secret))
    if intent.saved and (saved := sheet.saved_roll(intent.saved)):
        notes += _pay_costs(member, character, saved, secret)
    return replace(result, working=" · ".join([result.working, *notes]))


def _pay_costs(member: Member, character: Character, saved: SavedRoll, secret: bool) -> list[str]:
    """A storyteller is never refused: they pay as much as there is."""
    sheet, notes = character.sheet, []
    for cost in sheet.book.costs:
        count = 0 if cost.of_the_blood and sheet.is_mortal else saved.costs.get(cost.key, 0)
        if count and cost.check:
            check = sheet.book.check_to_pay(sheet, cost, saved.level)
            notes += [
                _pay_check(member, character, check, saved.name, secret) for _ in range(count)
            ]
        elif count:
            with suppress(*[Refusal] if member.is_storyteller else []):
                for _ in range(count):
                    _pay_point(character, cost)
            notes.append(f"{count} {cost.label} spent")
    return notes


def _pay_point(character: Character, cost: Cost) -> None:
    if cost.track:
        sheets.spend(character, cost.track)
    elif character.sheet.dots(cost.vital):
        sheets.step(character, cost.vital, -1)
    else:
        raise Refusal(f"{character} has too little {cost.label} left for that.")


def _pay_check(member: Member, character: Character, check: str, what: str, secret: bool) -> str:
    """What an NPC pays for, and how often, is the storyteller's to know."""
    sheet, secret = character.sheet, secret or character.is_npc
    result, title = _check(character, check), f"{checks.titles()[check]} for {what}"
    outcome = Outcome(result=result, check=check, saved=what)
    emit(Rolled(character, sheet, outcome, secret and member.is_storyteller))
    Roller.of(character).post(result, title, secret=secret, by=member, source={"is_brief": True})
    return result.outcome


def _title(intent: Intent, sheet: Sheet) -> str:
    with refusing():
        return rules.title(intent, sheet)


def _source(character: Character, intent: Intent) -> dict[str, Any]:
    """By this the roll's card offers to repeat or save it."""
    if intent.check:
        rule = character.sheet.book.check(intent.check)
        return {"is_brief": bool(rule and rule.of_the_blood)}
    player = str(character.player_id or "")
    return {"character": str(character.pk), "player": player, "intent": asdict(intent)}


def roll_in_person(member: Member, intent: Intent, *, secret: bool) -> None:
    """With no character behind it, a pool is rolled by the chronicle's book, without Hunger."""
    nobody = Sheet(name=member.name, book=books_for(member.chronicle.kind)[0], is_mortal=True)
    with refusing():
        result = rules.roll(intent, None if intent.is_notation else nobody, chance.die)
    secret = secret or keeps_secret(member)
    Roller(member.chronicle_id, member.name).post(result, intent.label, secret=secret, by=member)


def reroll(member: Member, last: LastRoll, places: Set[int]) -> None:
    before, rule = last.result, last.reroll
    if not rule:
        raise Refusal("That roll can no longer be rerolled.")
    with refusing(field="dice"):
        result = rule.roll(before.faces, places, last.difficulty, chance.die)
    sheets.spend(last.character, rule.spends)
    result = replace(result, working=f"{before.working} · {rule.spends} spent")
    title = ": ".join(filter(None, [f"{rule.spends} reroll", last.title]))
    secret = last.secret or keeps_secret(member)
    post(last.character, result, title, secret=secret, by=member)
    _remember(member, last.character, result, title, secret)
    outcome = Outcome(result=result, difficulty=last.difficulty, is_reroll=True)
    emit(Rolled(last.character, last.character.sheet, outcome, secret and member.is_storyteller))


def forget_last_roll(character: Character) -> None:
    """Play has gone past it, so their sheet neither shows it nor offers to reroll it."""
    forgotten, _ = LastRoll.objects.filter(character=character).delete()
    if forgotten:
        announce(character.table_id, LAST_ROLLS)


def forget_last_rolls(event: SessionEnded) -> None:
    """Next week's sheet does not offer to reroll tonight's dice, or ask for them."""
    table_id = event.session.table_id
    LastRoll.objects.filter(table=table_id).delete()
    RollRequest.objects.filter(table=table_id, purpose="").delete()
    announce(table_id, LAST_ROLLS, ROLL_REQUESTS)


def v6_success(table_id: UUID) -> int:
    return success_number(table_id)


def set_v6_success(table: Table, v6_success: int) -> None:
    DiceSettings.objects.update_or_create(table=table, defaults={"v6_success": v6_success})


def _check(character: Character, check: str, difficulty: int | None = None) -> Result:
    with refusing():
        result, traits = checks.roll(check, character.sheet, difficulty, chance.die)
    if traits:
        checked = replace(character.sheet, traits={**character.traits, **traits})
        sheets.rewrite(character, checked, Change.Reason.RULE, checks.titles()[check])
    return result


def _remember(
    member: Member,
    character: Character,
    result: Result,
    title: str,
    secret: bool,
    *,
    rerolls: bool = False,
    intent: Intent | None = None,
) -> None:
    last = LastRoll.objects.filter(member=member)
    if intent and intent.check and last.filter(character=character, can_reroll=True).exists():
        return  # A Rouse does not take away the reroll of the roll that it followed.
    sheet = character.sheet
    rule = None if sheet.book.incapacity(sheet) else sheet.book.reroll
    has_dice = bool(rule and any(map(rule.allows, result.faces)))
    # The new row has a new id, so a reroll that was aimed at the old one is refused.
    last.delete()
    latest = LastRoll(
        table_id=character.table_id,
        member=member,
        character=character,
        title=title[:TITLE_LENGTH],
        drawn=result.as_json(),
        difficulty=intent.difficulty if intent else None,
        secret=secret,
        can_reroll=rerolls and len(result.faces) <= MOST_DRAWN and has_dice,
    )
    store(latest)
    announce(character.table_id, LAST_ROLLS)

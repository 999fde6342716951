from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from chronicles.dice import chance
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import MOST_DRAWN, Result
from chronicles.feed.models import Line
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.rolls import checks, rules
from chronicles.rolls.models import (
    LAST_ROLLS,
    SECRET_ROLLERS,
    TITLE_LENGTH,
    DiceSettings,
    LastRoll,
    SecretRoller,
)
from chronicles.rolls.rollers import Roller, success_number
from chronicles.rolls.rules import Intent
from chronicles.sheets import actions as sheets
from chronicles.sheets.books import books_for
from chronicles.sheets.models import Character
from chronicles.sheets.rules import Sheet
from chronicles.tables.actions import SessionEnded
from chronicles.tables.models import Table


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
    return SecretRoller.objects.filter(member=member).exists()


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
    if intent.check:
        result = _check(character, intent.check, intent.difficulty)
        _tell(member, character, result, rules.title(intent, sheet), secret)
        return result
    with refusing():
        result = throw(intent, character)
    for option in (each for each in sheet.book.options if each.key in intent.options):
        if option.spends:
            sheets.spend(character, option.spends)
        if option.check:
            paid = _check(character, option.check)
            title = f"{checks.titles()[option.check]} for a {option.label}"
            post(character, paid, title, secret=secret, by=member)
            result = replace(result, working=f"{result.working} · {paid.outcome}")
    rerolls = not (final or intent.is_notation)
    title = rules.title(intent, sheet)
    _tell(member, character, result, title, secret, rerolls=rerolls, difficulty=intent.difficulty)
    return result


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
    _tell(member, last.character, result, title, last.secret or keeps_secret(member))


def forget_last_rolls(event: SessionEnded) -> None:
    """Next week's sheet does not offer to reroll tonight's dice."""
    LastRoll.objects.filter(table=event.session.table_id).delete()
    announce(event.session.table_id, LAST_ROLLS)


def v6_success(table_id: UUID) -> int:
    return success_number(table_id)


def set_v6_success(table: Table, v6_success: int) -> None:
    DiceSettings.objects.update_or_create(table=table, defaults={"v6_success": v6_success})


def _check(character: Character, check: str, difficulty: int | None = None) -> Result:
    with refusing():
        result, traits = checks.roll(check, character.sheet, difficulty, chance.die)
    if traits:
        sheets.write(character, traits={**character.traits, **traits})
    return result


def _tell(
    member: Member,
    character: Character,
    result: Result,
    title: str,
    secret: bool,
    *,
    rerolls: bool = False,
    difficulty: int | None = None,
) -> None:
    post(character, result, title, secret=secret, by=member)
    rule = character.sheet.book.reroll
    has_dice = bool(rule and any(map(rule.allows, result.faces)))
    # The new row has a new id, so a reroll that was aimed at the old one is refused.
    LastRoll.objects.filter(member=member).delete()
    LastRoll.objects.create(
        table_id=character.table_id,
        member=member,
        character=character,
        title=title[:TITLE_LENGTH],
        drawn=result.as_json(),
        difficulty=difficulty,
        secret=secret,
        can_reroll=rerolls and len(result.faces) <= MOST_DRAWN and has_dice,
    )
    announce(character.table_id, LAST_ROLLS)

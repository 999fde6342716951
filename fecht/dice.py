"""A fighter's rolls: with their sheet's traits, and into the feed."""

import re
from contextlib import suppress
from dataclasses import replace

from chronicles.contests.rules import Choice
from chronicles.dice import notation
from chronicles.dice.chance import BadRoll, Die
from chronicles.dice.chance import practice_die as practice_die
from chronicles.dice.results import Result
from chronicles.members.models import Member
from chronicles.rolls import actions as rolls
from chronicles.rolls import rules as pools
from chronicles.rolls import typed
from chronicles.rolls.rollers import Roller
from chronicles.rolls.rules import Intent, intent_of
from chronicles.sheets import names
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.models import Character
from chronicles.sheets.schema import NAME_LENGTH
from fecht.fighters.models import Fighter
from fecht.manoeuvres.rules import read_pool


def usual_pools(fighter: Fighter) -> list[str]:
    return pools_of(fighter.character)


def pools_of(character: Character | None) -> list[str]:
    """To offer in place of typing."""
    if not character or character.fault:
        return []
    sheet = character.sheet
    return [*(saved.name for saved in sheet.saved_rolls if saved.pool), *sheet.book.fighting_pools]


def saved_roll(fighter: Fighter, text: str) -> SavedRoll | None:
    """The one that a manoeuvre's roll names. A trait or dice of that name come first."""
    if not (fighter.character and fighter.character.saved_rolls) or fighter.character.fault:
        return None
    sheet = fighter.character.sheet
    saved = sheet.saved_roll(text)
    is_taken = names.same(text, sheet.trait_names) or re.fullmatch(r"[\d\Wd]*", text, re.IGNORECASE)
    return saved if saved and saved.pool and not is_taken else None


def choice(fighter: Fighter, text: str) -> Choice | None:
    """The manoeuvre as one side of a contest, if it is a pool of the fighter's sheet."""
    if not is_pool(fighter, text):
        return None
    intent = _intent(fighter, text)
    move = saved_roll(fighter, text) or _usual_attack(fighter, intent.text)
    return Choice(move=move or SavedRoll(intent.text[:NAME_LENGTH], intent.text), intent=intent)


def _usual_attack(fighter: Fighter, pool: str) -> SavedRoll | None:
    """The book's own with these traits, so that a typed Strength + Brawl wounds as a fist does."""
    if not fighter.character:
        return None
    sheet = fighter.character.sheet

    def traits_of(text: str) -> set[str]:
        return set(pools.read_pool(pools.best_of(text, sheet), sheet)[0])

    for attack in sheet.book.attacks:
        with suppress(BadRoll):
            if traits_of(attack.pool) == traits_of(pool):
                return replace(attack, pool=pool)
    return None


def first_initiative(fighter: Fighter) -> str:
    """Their book's, as in the turn order. It is 0 where that gives no number."""
    if not fighter.character:
        return "0"
    try:
        sheet = fighter.character.sheet
        way = sheet.book.own_initiative(sheet)
    except BadRoll:
        return "0"
    unknown = [name for name in sheet.book.disciplines if not sheet.dots(name)]
    terms = [name for name in way.traits if name not in unknown]
    return " + ".join([*terms, f"1d{way.die}"] if way.die else terms) or "0"


def is_pool(fighter: Fighter, text: str) -> bool:
    """Traits with no dice, such as “Strength + Brawl vs 7”, are rolled by the sheet's book."""
    if fighter.character and (saved := saved_roll(fighter, text)):
        return not intent_of(saved, fighter.character.sheet).is_notation
    intent = typed.read(text)
    return bool(fighter.character and not intent.is_notation and notation.names_in(intent.text))


def roller(fighter: Fighter) -> Roller:
    return Roller(fighter.table_id, str(fighter), fighter.character)


def roll_notation(fighter: Fighter, text: str, die: Die | None = None) -> Result:
    return roller(fighter).throw(_notation(text), die)


def roll(fighter: Fighter, text: str) -> Result:
    return roller(fighter).throw(_intent(fighter, text))


def roll_and_pay(fighter: Fighter, text: str, member: Member, *, secret: bool) -> Result:
    intent = _intent(fighter, text)
    result = roller(fighter).throw(intent)
    if fighter.character and intent.saved:
        return rolls.pay(member, fighter.character, intent, result, secret=secret)
    return result


def rehearse(fighter: Fighter, text: str) -> Result:
    return roller(fighter).rehearse(_intent(fighter, text))


def post(fighter: Fighter, result: Result, title: str, *, secret: bool = False) -> None:
    runner = Member.objects.filter(pk=fighter.run_by).first() if secret and fighter.run_by else None
    roller(fighter).post(result, title, secret=secret, by=runner)


def _intent(fighter: Fighter, text: str) -> Intent:
    if fighter.character and (saved := saved_roll(fighter, text)):
        return intent_of(saved, fighter.character.sheet)
    if not is_pool(fighter, text):
        return _notation(text)
    if (intent := read_pool(text)).check:
        raise BadRoll("A check changes the sheet, so roll it from there.")
    return intent


def _notation(text: str) -> Intent:
    return Intent(text, adds_up=True)


def figure(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".") if number else "0"

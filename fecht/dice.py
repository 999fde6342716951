"""A fighter's rolls: with their sheet's traits, and into the feed."""

from chronicles.dice import notation
from chronicles.dice.chance import BadRoll, Die
from chronicles.dice.chance import practice_die as practice_die
from chronicles.dice.results import Result
from chronicles.members.models import Member
from chronicles.rolls import typed
from chronicles.rolls.rollers import Roller
from chronicles.rolls.rules import Intent
from chronicles.sheets.books import BOOKS
from fecht.fighters.models import Fighter
from fecht.manoeuvres.rules import read_pool


def usual_pools(fighter: Fighter) -> list[str]:
    """To offer in place of typing."""
    book = BOOKS.get(fighter.character.book) if fighter.character else None
    return list(book.fighting_pools) if book else []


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
    intent = typed.read(text)
    return bool(fighter.character and not intent.is_notation and notation.names_in(intent.text))


def roller(fighter: Fighter) -> Roller:
    return Roller(fighter.table_id, str(fighter), fighter.character)


def roll_notation(fighter: Fighter, text: str, die: Die | None = None) -> Result:
    return roller(fighter).throw(_notation(text), die)


def roll(fighter: Fighter, text: str) -> Result:
    return roller(fighter).throw(_intent(fighter, text))


def rehearse(fighter: Fighter, text: str) -> Result:
    return roller(fighter).rehearse(_intent(fighter, text))


def post(fighter: Fighter, result: Result, title: str, *, secret: bool = False) -> None:
    runner = Member.objects.filter(pk=fighter.run_by).first() if secret and fighter.run_by else None
    roller(fighter).post(result, title, secret=secret, by=runner)


def _intent(fighter: Fighter, text: str) -> Intent:
    if not is_pool(fighter, text):
        return _notation(text)
    if (intent := read_pool(text)).check:
        raise BadRoll("A check changes the sheet, so roll it from there.")
    return intent


def _notation(text: str) -> Intent:
    return Intent(text, adds_up=True)


def figure(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".") if number else "0"

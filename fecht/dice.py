"""A fighter's rolls: with their sheet's traits, and into the feed."""

from chronicles.dice import notation
from chronicles.dice.chance import BadRoll, Die
from chronicles.dice.chance import practice_die as practice_die
from chronicles.dice.results import Result
from chronicles.members.models import Member
from chronicles.rolls import typed
from chronicles.rolls.rollers import Roller
from chronicles.rolls.rules import Intent
from chronicles.sheets.books import Dice
from fecht.fighters.models import Fighter
from fecht.manoeuvres.rules import read_pool

SHEETS_INITIATIVE = {
    Dice.V5: "Composure + Awareness",
    Dice.V20: "Dexterity + Wits + 1d10",
    Dice.V6: "Wits",
}
POOLS = {
    Dice.V5: ["Strength + Brawl", "Dexterity + Melee", "Composure + Firearms"],
    Dice.V20: [
        "Dexterity + Brawl",
        "Dexterity + Melee",
        "Dexterity + Firearms",
        "Dexterity + Archery",
    ],
}
DODGE = "Dexterity + Athletics"


def usual_pools(fighter: Fighter) -> list[str]:
    """To offer in place of typing, of those that the fighter's book has the skills for."""
    if not fighter.character or fighter.character.fault:
        return []
    book = fighter.character.sheet.book
    pools = [*POOLS[book.dice], DODGE] if book.dice in POOLS else []
    return [pool for pool in pools if pool.endswith(book.skill_names)]


def first_initiative(fighter: Fighter) -> str:
    if not fighter.character or fighter.character.fault:
        return "0"
    sheet = fighter.character.sheet
    usual = SHEETS_INITIATIVE[sheet.book.dice]
    is_swift = sheet.book.dice == Dice.V20 and sheet.dots("Celerity")
    return f"Celerity + {usual}" if is_swift else usual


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

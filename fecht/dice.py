"""A fighter's rolls: with their sheet's traits, and into the feed."""

import random
from functools import partial

from chronicles.dice import chance, notation
from chronicles.dice.chance import Die
from chronicles.dice.results import Result
from chronicles.feed import actions as feed
from chronicles.members.models import Member
from chronicles.rolls import actions as rolls
from chronicles.rolls import rules, typed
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
    if not fighter.character:
        return []
    book = fighter.character.sheet.book
    pools = [*POOLS[book.dice], DODGE] if book.dice in POOLS else []
    return [pool for pool in pools if pool.endswith(book.skill_names)]


def first_initiative(fighter: Fighter) -> str:
    if not fighter.character:
        return "0"
    sheet = fighter.character.sheet
    usual = SHEETS_INITIATIVE[sheet.book.dice]
    is_swift = sheet.book.dice == Dice.V20 and sheet.dots("Celerity")
    return f"Celerity + {usual}" if is_swift else usual


def is_pool(fighter: Fighter, text: str) -> bool:
    """Traits with no dice, such as “Strength + Brawl vs 7”, are rolled by the sheet's book."""
    intent = typed.read(text)
    return bool(fighter.character and not intent.is_notation and notation.names_in(intent.text))


def roll_notation(fighter: Fighter, text: str, die: Die | None = None) -> Result:
    sheet = fighter.character.sheet if fighter.character else None
    return rules.roll_notation(text, sheet, die or chance.die)


def roll(fighter: Fighter, text: str) -> Result:
    if is_pool(fighter, text):
        return rolls.throw(read_pool(text), fighter.character)
    return roll_notation(fighter, text)


def practice_die() -> Die:
    return partial(random.Random(0).randint, 1)


def rehearse(fighter: Fighter, text: str) -> Result:
    """Raise BadRoll now for what would fail later. No real die is thrown."""
    die = practice_die()
    if fighter.character and is_pool(fighter, text):
        return rules.roll(read_pool(text), fighter.character.sheet, die)
    return roll_notation(fighter, text, die)


def post(fighter: Fighter, result: Result, title: str, *, secret: bool = False) -> None:
    players = Member.objects.filter(pk__in=[fighter.run_by], role=Member.Role.PLAYER)
    feed.post_roll(
        fighter.table_id,
        str(fighter),
        result,
        title=title,
        secret=secret,
        shared_with=players.first() if secret else None,
        veiled=fighter.is_npc,
    )


def figure(number: float) -> str:
    return f"{number:.4f}".rstrip("0").rstrip(".") if number else "0"

"""V5's rolls with rules of their own."""

from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING

from chronicles.dice import v5 as dice
from chronicles.dice.chance import BadRoll, Die
from chronicles.sheets.books.terms import Checked

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet


class Check(StrEnum):
    """Each value is what somebody types for it."""

    ROUSE = "rouse"
    ROUSE_WITH_REROLL = "rouse reroll"
    REMORSE = "remorse"
    FRENZY = "frenzy"


def rouse(sheet: "Sheet", difficulty: int | None, die: Die, *, rerolls: bool = False) -> Checked:
    if sheet.is_mortal:
        raise BadRoll("a mortal has no Blood to rouse")
    result, hunger = dice.rouse(die, with_reroll=rerolls), sheet.ratings["Hunger"]
    if result.successes:
        return Checked(replace(result, working=f"still {hunger}"), {})
    if hunger == dice.MOST_HUNGER:
        return Checked(replace(result, outcome="Failure", working=f"Hunger stays at {hunger}"), {})
    return Checked(replace(result, working=f"now {hunger + 1}"), {"Hunger": hunger + 1})


def remorse(sheet: "Sheet", difficulty: int | None, die: Die) -> Checked:
    humanity, stains = sheet.ratings["Humanity"], sheet.ratings["Stains"]
    result = dice.remorse(humanity, stains, die)
    left = humanity if result.successes else max(humanity - 1, 0)
    working = f"Humanity {humanity}, Stains {stains} · now Humanity {left}, no stains"
    return Checked(replace(result, working=working), {"Humanity": left, "Stains": 0})


def frenzy(sheet: "Sheet", difficulty: int | None, die: Die) -> Checked:
    willpower, humanity = sheet.tracks["Willpower"].empty, sheet.ratings["Humanity"]
    working = f"Unspent Willpower {willpower} + a third of Humanity {humanity // 3}"
    working += "" if difficulty is None else f" · difficulty {difficulty}"
    return Checked(replace(dice.frenzy(willpower, humanity, difficulty, die), working=working), {})

"""V5's checks, which change the sheet that rolls them."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from chronicles.dice import v5
from chronicles.dice.chance import BadRoll, Die
from chronicles.dice.results import Result
from chronicles.sheets.books import Dice
from chronicles.sheets.rules import Sheet


class Check(StrEnum):
    """Each value is what somebody types for it."""

    ROUSE = "rouse"
    ROUSE_WITH_REROLL = "rouse reroll"
    REMORSE = "remorse"
    FRENZY = "frenzy"


TITLES = {
    Check.ROUSE: "Rouse check",
    Check.ROUSE_WITH_REROLL: "Rouse check with a reroll",
    Check.REMORSE: "Remorse",
    Check.FRENZY: "Frenzy test",
}


class Checked(NamedTuple):
    result: Result
    traits: Mapping[str, int]  # Those that it changes, as they are afterwards.


def named(typed: str) -> Check | None:
    return next((c for c in Check if typed.lower() in (c, TITLES[c].lower())), None)


def roll(check: Check, sheet: Sheet, difficulty: int | None, die: Die) -> Checked:
    if sheet.book.dice != Dice.V5:
        raise BadRoll(f"only a V5 sheet rolls {check}")
    if check == Check.REMORSE:
        return _remorse(sheet, die)
    if check == Check.FRENZY:
        return _frenzy(sheet, difficulty, die)
    return _rouse(sheet, die, with_reroll=check == Check.ROUSE_WITH_REROLL)


def _rouse(sheet: Sheet, die: Die, *, with_reroll: bool) -> Checked:
    if sheet.is_mortal:
        raise BadRoll("a mortal has no Blood to rouse")
    result, hunger = v5.rouse(die, with_reroll=with_reroll), sheet.ratings["Hunger"]
    if result.successes or hunger == v5.MOST_HUNGER:
        return Checked(replace(result, working=f"Hunger stays at {hunger}"), {})
    return Checked(replace(result, working=f"Hunger is now {hunger + 1}"), {"Hunger": hunger + 1})


def _remorse(sheet: Sheet, die: Die) -> Checked:
    humanity, stains = sheet.ratings["Humanity"], sheet.ratings["Stains"]
    result = v5.remorse(humanity, stains, die)
    left = humanity if result.successes else max(humanity - 1, 0)
    working = f"Humanity {humanity}, Stains {stains} · now Humanity {left}, no stains"
    return Checked(replace(result, working=working), {"Humanity": left, "Stains": 0})


def _frenzy(sheet: Sheet, difficulty: int | None, die: Die) -> Checked:
    willpower, humanity = sheet.tracks["Willpower"].empty, sheet.ratings["Humanity"]
    working = f"Unspent Willpower {willpower} + a third of Humanity {humanity // 3}"
    working += "" if difficulty is None else f" · difficulty {difficulty}"
    return Checked(replace(v5.frenzy(willpower, humanity, difficulty, die), working=working), {})

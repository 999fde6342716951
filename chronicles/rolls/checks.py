"""Finds a book's check from what somebody typed, and rolls it."""

from chronicles.dice.chance import BadRoll, Die
from chronicles.sheets import names
from chronicles.sheets.books import BOOKS
from chronicles.sheets.books.terms import Checked
from chronicles.sheets.books.v5 import Check
from chronicles.sheets.rules import Sheet

__all__ = ["TITLES", "Check", "Checked", "named", "roll", "titles"]


def titles() -> dict[str, str]:
    """Of every book's checks, by key."""
    return {check.key: check.title for book in BOOKS.values() for check in book.checks}


TITLES = titles()


def named(typed: str) -> str | None:
    spelled = typed.lower()
    return next((key for key, title in titles().items() if spelled in (key, title.lower())), None)


def roll(check: str, sheet: Sheet, difficulty: int | None, die: Die) -> Checked:
    if not (rule := sheet.book.check(check)):
        owners = [book.title for book in BOOKS.values() if book.check(check)]
        raise BadRoll(f"only a {names.either(owners)} sheet rolls {check}")
    return rule.roll(sheet, difficulty, die)

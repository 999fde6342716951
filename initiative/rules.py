"""Who goes when."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from chronicles.sheets.names import MissingTrait
from chronicles.sheets.rules import Sheet

T = TypeVar("T")

INITIATIVE_RATING = ("Composure", "Awareness")


@dataclass(frozen=True)
class Score:
    number: int | None
    working: str  # How the number came about, or why there is none.
    tie_break: tuple[int, ...] = ()


def initiative_rating(sheet: Sheet | None) -> Score:
    """V5's total of dots, with no roll. Ties go to players, vampires, then Composure."""
    if sheet is None:
        return Score(None, "a custom entry has no sheet")
    try:
        pool = sheet.pool(INITIATIVE_RATING)
    except MissingTrait as missing:
        return Score(None, str(missing))
    ties = (not sheet.is_npc, not sheet.is_mortal, sheet.dots("Composure") or 0)
    return Score(pool.size, pool.working, ties)


def ranked(scores: Mapping[T, Score]) -> list[T]:
    """Highest first and the unscored last. What is still equal stays as it stood."""

    def rank(entry: T) -> tuple[int, ...]:
        score = scores[entry]
        return (0,) if score.number is None else (1, score.number, *score.tie_break)

    return sorted(scores, key=rank, reverse=True)


def after(order: Sequence[T], up: T, round_number: int) -> tuple[T, int]:
    """Who is up next, and in which round."""
    index = order.index(up) + 1
    return (order[index], round_number) if index < len(order) else (order[0], round_number + 1)

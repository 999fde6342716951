"""Where dice get their numbers. Every rule is handed a Die, so tests can load theirs."""

import random
import secrets
from collections.abc import Callable
from functools import partial

Die = Callable[[int], int]  # Given its sides, a number from 1 to that.

MOST_DICE = 1000


class BadRoll(ValueError):
    """Why something cannot be rolled, in words for whoever asked."""


class CannotAct(BadRoll):
    """The roll is well written, and this character has no dice for it."""


def die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def practice_die() -> Die:
    """For trying a roll out. It shows the same numbers every time, and nobody is told them."""
    return partial(random.Random(0).randint, 1)


def check_count(count: int) -> None:
    if count > MOST_DICE:
        raise BadRoll(f"A roll takes at most {MOST_DICE:,} dice, and this has {count:,}.")


def d10s(count: int, die: Die) -> list[int]:
    check_count(count)
    return [die(10) for _ in range(count)]

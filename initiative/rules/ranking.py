"""Puts scores in order. Each function takes them as they stand, and returns the new order."""

from collections.abc import Hashable, Mapping, Set
from itertools import accumulate
from typing import TypeVar

from initiative.rules.scoring import Score

T = TypeVar("T", bound=Hashable)


def ranked(
    scores: Mapping[T, Score], *, lowest_first: bool = False, staying: Set[T] = frozenset()
) -> list[T]:
    """The unscored go last, and what is still equal stays as it stood."""
    moving = [entry for entry in scores if entry not in staying]
    moving.sort(key=lambda entry: _rank(scores[entry], lowest_first), reverse=True)
    order = _around(scores, staying, moving)
    return sorted(order, key=lambda entry: entry not in staying and scores[entry].number is None)


def placed(
    scores: Mapping[T, Score],
    entry: T,
    *,
    lowest_first: bool = False,
    staying: Set[T] = frozenset(),
) -> list[T]:
    """Move one entry alone, so that what was dragged by hand stays.

    It goes where the fewest others are on the wrong side of it.
    """
    staying = staying - {entry}
    others = [other for other in scores if other != entry and other not in staying]
    own = _rank(scores[entry], lowest_first)
    passing = (1 if _rank(scores[other], lowest_first) < own else -1 for other in others)
    wrong = list(accumulate(passing, initial=0))
    others.insert(wrong.index(min(wrong)), entry)
    return _around(scores, staying, others)


def _rank(score: Score, lowest_first: bool) -> tuple[int, ...]:
    if score.number is None:
        return (0,)
    return (1, -score.number if lowest_first else score.number, *score.ties)


def _around(scores: Mapping[T, Score], staying: Set[T], moving: list[T]) -> list[T]:
    queue = iter(moving)
    return [entry if entry in staying else next(queue) for entry in scores]

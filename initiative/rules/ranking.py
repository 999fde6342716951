"""Puts scores in order."""

from collections.abc import Hashable, Mapping, Set
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, TypeVar

from initiative.rules.scoring import Score

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Ranking(Generic[T]):
    """`scores` are in the order as it stands. Those who are `staying` keep their places."""

    scores: Mapping[T, Score]
    lowest_first: bool = False
    staying: Set[T] = frozenset()

    def of_everyone(self) -> list[T]:
        """The unscored go last, and what is still equal stays as it stood."""
        order = self._around(sorted(self._moving(), key=self._rank, reverse=True))
        return sorted(order, key=lambda e: e not in self.staying and self.scores[e].number is None)

    def of_one(self, entry: T) -> list[T]:
        """Move one entry alone, so that what was dragged by hand stays.

        It goes where the fewest others are on the wrong side of it.
        """
        if entry in self.staying:
            return list(self.scores)
        others = [other for other in self._moving() if other != entry]
        passing = (1 if self._rank(other) < self._rank(entry) else -1 for other in others)
        wrong = list(accumulate(passing, initial=0))
        others.insert(wrong.index(min(wrong)), entry)
        return self._around(others)

    def _moving(self) -> list[T]:
        return [entry for entry in self.scores if entry not in self.staying]

    def _rank(self, entry: T) -> tuple[int, ...]:
        if (score := self.scores[entry]).number is None:
            return (0,)
        return (1, -score.number if self.lowest_first else score.number, *score.ties)

    def _around(self, moving: list[T]) -> list[T]:
        queue = iter(moving)
        return [entry if entry in self.staying else next(queue) for entry in self.scores]

"""How a condition's rounds are counted.

Whatever keeps rounds, such as the turn order or a fecht, has a count of its own on each condition.
The condition has as many rounds left as the count that is furthest on. So either can end it, and
a round that both play is counted once.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Moment(NamedTuple):
    round: int
    turn: str = ""  # Whose turn, in the keeper's own terms. Empty for the start of the round.


class Count(NamedTuple):
    left: int
    round: int  # With `turn`, the moment from which the next round is measured.
    turn: str


def ticks(count: Count, reached: Sequence[Moment]) -> int:
    """How many of the count's rounds are over once play has reached these moments."""
    # A round that ended without the turn coming, because it was moved, counts all the same.
    rounds = [moment.round - (0 if count.turn in ("", moment.turn) else 1) for moment in reached]
    return min(max(max(rounds) - count.round, 0), count.left)


def ticked(count: Count, by: int) -> Count:
    return Count(count.left - by, count.round + by, count.turn)

"""How the turn goes round."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def lap(order: Sequence[T], up: T, round_number: int) -> list[tuple[T, int]]:
    """Each turn after this one, with its round, as far as the same entry's next."""
    cut = order.index(up) + 1
    return [(entry, round_number) for entry in order[cut:]] + [
        (entry, round_number + 1) for entry in order[:cut]
    ]


def until(turns: Sequence[tuple[T, int]], plays: Callable[[T], bool]) -> list[tuple[T, int]]:
    """The turns passed over, and last the one that is played. Empty if none is."""
    count = next((n for n, (entry, _) in enumerate(turns, start=1) if plays(entry)), 0)
    return list(turns[:count])

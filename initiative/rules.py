"""Who goes when."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

INITIATIVE_RATING = ("Composure", "Awareness")


@dataclass(frozen=True)
class Score:
    number: int | None
    working: str  # How the number came about, or why there is none.
    tie_break: tuple[int, ...] = ()


def initiative_rating(dots: Mapping[str, int] | None, *, is_npc: bool) -> Score:
    """V5's total of dots, with no roll. Ties go to player characters, then to Composure."""
    if dots is None:
        return Score(None, "a custom entry has no sheet")
    return Score(
        sum(dots[trait] for trait in INITIATIVE_RATING),
        " + ".join(f"{trait} {dots[trait]}" for trait in INITIATIVE_RATING),
        tie_break=(not is_npc, dots["Composure"]),
    )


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

"""The strength of a poker hand, as one number: the higher wins."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

HANDS = (
    "high card",
    "one pair",
    "two pairs",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
ACE = 14
BASE = 32


def strength(cards: Iterable[Any]) -> int:
    """Of the best five among any number of cards. An ace (rank 14) also plays low."""
    return _strength(tuple(cards))


@lru_cache(maxsize=1_024)  # A search meets the same few hands again and again.
def _strength(cards: tuple[Any, ...]) -> int:
    counts: dict[int, int] = {}
    suits: dict[str, list[int]] = {}
    for card in cards:
        rank = min(max(card.properties.get("rank", 0), 0), BASE - 1)
        counts[rank] = counts.get(rank, 0) + 1
        suits.setdefault(card.properties.get("suit", ""), []).append(rank)
    best = _sets(counts)
    if len(counts) >= 5 and (high := _straight(counts)):
        best = max(best, _number("straight", [high]))
    for suit, ranks in suits.items():
        if suit and len(ranks) >= 5:
            best = max(best, _number("flush", sorted(ranks, reverse=True)[:5]))
            if high := _straight(ranks):
                best = max(best, _number("straight flush", [high]))
    return best


def name(cards: Iterable[Any]) -> str:
    return HANDS[strength(cards) // BASE**5]


def _number(hand: str, ranks: Sequence[int]) -> int:
    number = HANDS.index(hand)
    for rank in ranks:
        number = number * BASE + rank
    return number << 5 * (5 - len(ranks))


def _straight(ranks: Iterable[int]) -> int:
    bits = sum(1 << rank for rank in set(ranks))
    bits |= (bits >> ACE & 1) << 1
    runs = bits & bits << 1 & bits << 2 & bits << 3 & bits << 4
    return max(runs.bit_length() - 1, 0)


def _sets(counts: dict[int, int]) -> int:
    ranks = sorted(counts, reverse=True)
    pairs = [rank for rank in ranks if counts[rank] >= 2]

    def with_kickers(hand: str, made: list[int], kickers: int) -> int:
        return _number(hand, made + [rank for rank in ranks if rank not in made][:kickers])

    if not pairs:
        return _number("high card", ranks[:5])
    if fours := [rank for rank in pairs if counts[rank] >= 4]:
        return with_kickers("four of a kind", fours[:1], 1)
    if threes := [rank for rank in pairs if counts[rank] == 3]:
        if len(pairs) > 1:
            return _number("full house", [threes[0], next(r for r in pairs if r != threes[0])])
        return with_kickers("three of a kind", threes, 2)
    if len(pairs) > 1:
        return with_kickers("two pairs", pairs[:2], 1)
    return with_kickers("one pair", pairs, 3)

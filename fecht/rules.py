"""The ladder, the slots and the way through the phases."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from fecht.phases.rules import Override, Phase
from fecht.sorting import Rank, Slot

T = TypeVar("T")


class Place(NamedTuple):
    """Where a fighter stands in one phase."""

    value: float
    split: int = 0  # Parts equal values, the lower first.
    lot: int = 0  # Drawn at random, to order those who are still equal.
    overridden: bool = False

    def rank(self, phase: Phase) -> Rank:
        return (*phase.turn_order.rank_number(self.value), self.split)


def place(
    phase: Phase, own_roll: float, *, side: int | None, reaction: float | None, lot: int
) -> Place:
    value = phase.fixed_initiative or None
    for override, given in [(phase.by_side, side), (phase.by_reaction, reaction)]:
        if override != Override.OFF and given is not None:
            value = given
        elif override == Override.OR_ZERO:
            value = 0
    if value is None:
        return Place(own_roll, 0, lot)
    return Place(value, int(abs(own_roll)) if phase.splits_ties else 0, lot, overridden=True)


def in_order(phase: Phase, places: Mapping[T, Place]) -> list[T]:
    return [fighter for fighter, _ in _ranked(phase, places.items())]


def ladder(phase: Phase, places: Mapping[T, Place]) -> list[list[T]]:
    """The turns in order, each with the fighters who share it."""
    order = _ranked(phase, [(f, at) for f, at in places.items() if at.value or phase.includes_zero])
    if phase.single_turns:
        return [[fighter] for fighter, _ in order]
    return [[fighter for fighter, _ in equal] for _, equal in groupby(order, itemgetter(1))]


def _ranked(phase: Phase, places: Iterable[tuple[T, Place]]) -> list[tuple[T, Rank]]:
    ranked = [(at.rank(phase), at.lot, fighter) for fighter, at in places]
    return [(fighter, rank) for rank, _, fighter in sorted(ranked, key=itemgetter(0, 1))]


def next_slot(
    phase: Phase, taken: Collection[Slot], initiative: float, reply_to: int | None = None
) -> Slot:
    if reply_to is not None:
        replies = [slot.reply for slot in taken if slot.number == reply_to]
        return Slot(reply_to, max(replies, default=0) + 1)
    number = max((abs(slot.number) for slot in taken), default=0) + 1
    return Slot(-number if phase.negative_slots and initiative < 0 else number)


class Position(NamedTuple):
    """Both count from 1. Round 0 is the time before the first phase."""

    round: int
    phase: int

    def __str__(self) -> str:
        return f"{self.round}.{self.phase}"

    def forward_to(self, phase: int) -> "Position":
        is_in_this_round = self.round and phase > self.phase
        return Position(self.round if is_in_this_round else self.round + 1, phase)

    def following(self, count: int) -> "Position":
        return self.forward_to(self.phase % count + 1 if self.round else 1)

    def preceding(self, count: int) -> "Position | None":
        if self.phase > 1:
            return Position(self.round, self.phase - 1)
        return Position(self.round - 1, count) if self.round > 1 else None

    def way_to(self, goal: "Position", count: int) -> list["Position"]:
        """Every position after this one, up to the goal."""
        rounds, phases = range(self.round, goal.round + 1), range(1, count + 1)
        return [Position(r, p) for r in rounds for p in phases if self < (r, p) <= goal]

"""The actions by which whatever plays rounds counts conditions down."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from chronicles.feed import actions as feed
from chronicles.live.prepared import prepared
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.sheets.conditions import rules
from chronicles.sheets.conditions.models import CONDITIONS, Condition, RoundKeeper
from chronicles.sheets.conditions.rules import Count, Moment

Undo = dict[str, Any]  # Plain JSON, for the keeper to store beside the step that it undoes.


@prepared
def _counted_at(table_id: UUID) -> QuerySet[Condition]:
    counted = Condition.objects.filter(table=table_id, rounds_left__isnull=False)
    return counted.select_related("character")


@dataclass(frozen=True)
class Rounds:
    table_id: UUID
    keeper: str

    def start(self, at: Moment) -> None:
        """Conditions from before now end as a round begins."""
        if not self._row().update(**at._asdict()):
            store(RoundKeeper(table_id=self.table_id, name=self.keeper, **at._asdict()))
        conditions = self._counted()
        for condition in conditions:
            condition.counts[self.keeper] = Count(condition.rounds_left or 0, at.round, "")
        Condition.objects.bulk_update(conditions, ["counts"])

    def advance(self, *reached: Moment, quietly: bool = False) -> Undo:
        """Play has come to the last of these moments, passing over any before it.

        `quietly` keeps what it changes from players, until a step that is not quiet.
        """
        self._row().update(**reached[-1]._asdict())
        undo: Undo = {}
        changed = []
        for condition in self._counted():
            ticks = rules.ticks(count, reached) if (count := self._count(condition)) else 0
            shown = condition.rounds_shown
            self._tick(condition, ticks)
            if not quietly:
                self._show(condition)
            if ticks or shown != condition.rounds_shown:
                undo[str(condition.pk)] = [ticks, shown]
                changed.append(condition)
        self._save(changed)
        return undo

    def rewind(self, undo: Undo, to: Moment) -> None:
        """Take back the latest step that has not been taken back."""
        self._row().update(**to._asdict())
        changed = [condition for condition in self._counted() if str(condition.pk) in undo]
        for condition in changed:
            ticks, shown = undo[str(condition.pk)]
            left = condition.rounds_left
            self._tick(condition, -ticks)
            # If another keeper has counted the same round, it stays counted.
            if not ticks or left != condition.rounds_left:
                condition.rounds_shown = max(shown, condition.rounds_left or 0)
        self._save(changed)

    def hand_on(self, turn: str, to: str, *, wraps: bool = False) -> None:
        """A turn is leaving the order, and what was measured from it goes to the one after it.

        `wraps` says that this one comes in the next round.
        """
        conditions = self._counted()
        for condition in conditions:
            if (count := self._count(condition)) and count.turn == turn:
                condition.counts[self.keeper] = Count(count.left, count.round + wraps, to)
        Condition.objects.bulk_update(conditions, ["counts"])

    def stop(self) -> None:
        """Conditions keep the rounds that they have left, and those that ended are dropped."""
        self._row().delete()
        conditions = self._counted()
        for condition in conditions:
            condition.counts = {
                keeper: Count(*count)._replace(left=condition.rounds_left or 0)
                for keeper, count in condition.counts.items()
                if keeper != self.keeper
            }
            self._show(condition)
        self._save(conditions)
        spent = [c.pk for c in conditions if not (c.rounds_left or c.counts)]
        Condition.objects.filter(pk__in=spent).delete()

    def _row(self) -> QuerySet[RoundKeeper]:
        return RoundKeeper.objects.filter(table=self.table_id, name=self.keeper)

    def _counted(self) -> list[Condition]:
        return _counted_at(self.table_id)

    def _count(self, condition: Condition) -> Count | None:
        stored = condition.counts.get(self.keeper)
        return Count(*stored) if stored else None

    def _tick(self, condition: Condition, by: int) -> None:
        if by and (count := self._count(condition)):
            condition.counts[self.keeper] = rules.ticked(count, by)
            condition.rounds_left = min(Count(*each).left for each in condition.counts.values())

    def _show(self, condition: Condition) -> None:
        character = condition.character
        if condition.rounds_shown and not condition.rounds_left and character:
            secret = condition.hidden or not character.in_cast
            text = f"{condition} ended for {character}."
            feed.report(self.table_id, text, storytellers_only=secret)
        condition.rounds_shown = condition.rounds_left

    def _save(self, conditions: list[Condition]) -> None:
        if conditions:
            Condition.objects.bulk_update(conditions, ["counts", "rounds_left", "rounds_shown"])
            announce(self.table_id, CONDITIONS)

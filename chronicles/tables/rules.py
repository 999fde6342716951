"""Time at a table.

A table has a time of its own, which stands still while it is paused. Timers and sessions are
measured in it, so they wait without being told, and their own pauses are a separate matter.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True)
class Reading:
    """A time on screen: what it showed at the instant `since`, or for good if there is none."""

    shows: timedelta
    since: datetime | None = None
    counts_down: bool = False


@dataclass(frozen=True)
class TableClock:
    paused_at: datetime | None = None
    paused_for: timedelta = timedelta()

    def time(self, now: datetime) -> datetime:
        return (self.paused_at or now) - self.paused_for

    def pause(self, now: datetime) -> "TableClock":
        return TableClock(self.paused_at or now, self.paused_for)

    def resume(self, now: datetime) -> "TableClock":
        return TableClock(None, now - self.time(now))

    def reading(self, used: timedelta, started: datetime | None) -> Reading:
        """How a stopwatch reads that had `used` on it when it started, in the table's time."""
        if started is None:
            return Reading(used)
        if self.paused_at:
            return Reading(used + max(self.time(self.paused_at) - started, timedelta()))
        return Reading(used, since=started + self.paused_for)

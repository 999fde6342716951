"""A timer is the time that it has used, plus the instant when it last started.

Nothing counts ticks, so a late or doubled one changes no result. Instants are in the table's
time, which is how a timer waits for a paused table.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from chronicles.tables.rules import Reading, TableClock

LONGEST = timedelta(minutes=180)
SECONDS_STEP = 15


@dataclass(frozen=True)
class Watch:
    length: timedelta | None  # None counts up.
    used: timedelta = timedelta()
    started: datetime | None = None

    @property
    def has_run_out(self) -> bool:
        return self.length is not None and self.used >= self.length

    @property
    def ends(self) -> datetime | None:
        """When a running countdown will run out."""
        return self.started + self.length - self.used if self.started and self.length else None

    def pause(self, now: datetime) -> "Watch":
        used = self.used + max(now - (self.started or now), timedelta())
        return Watch(self.length, used if self.length is None else min(used, self.length))

    def settle(self, now: datetime) -> "Watch":
        """Stopped at 0:00 if its time is up, and otherwise as it was."""
        stopped = self.pause(now)
        return stopped if stopped.has_run_out else self

    def resume(self, now: datetime) -> "Watch":
        return self if self.started or self.has_run_out else replace(self, started=now)

    def extend(self, by: timedelta, now: datetime) -> "Watch":
        """A countdown that had run out runs again. One paused on its own stays paused."""
        if self.length is None:
            return self
        settled = self.settle(now)
        started = now if settled.has_run_out else settled.started
        return Watch(self.length + by, settled.used, started)

    def reading(self, clock: TableClock) -> Reading:
        used = clock.reading(self.used, self.started)
        if self.length is None:
            return used
        return Reading(max(self.length - used.shows, timedelta()), used.since, counts_down=True)

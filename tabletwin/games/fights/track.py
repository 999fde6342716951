"""Where a fecht stands, from what everybody at the table sees."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from fecht import queries
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.phases.rules import title
from tabletwin.games.fights import phases
from tabletwin.games.matches.drawing.track import Station
from tabletwin.games.reading import english as en
from tabletwin.games.reading.layout import symbols_of
from tabletwin.games.reading.marks import Sign

MOST_PHASES = 3
MOST_NAMES = 3


class Track:
    def __init__(
        self, fecht: Fecht, fighters: Sequence[Fighter], manoeuvres: Sequence[Manoeuvre]
    ) -> None:
        self.fecht = fecht
        self._up = queries.in_open_turn(fecht, fighters)
        self._turns = fecht.step + len(queries.turns_to_come(fecht, fighters))
        self._slots = [each for each in manoeuvres if each.slot]

    @cached_property
    def breadcrumb(self) -> str:
        fecht = self.fecht
        if not fecht.round:
            return "setting up"
        crumbs = [f"round {fecht.round}"]
        if len(fecht.phases) > 1:
            crumbs.append(f"phase: {fecht.phase_title} · {self._phase_count}")
        if self._up:
            many = len(self._up) > MOST_NAMES
            who = f"{len(self._up)} fighters" if many else en.listed(map(str, self._up), "and")
            count = f" · {fecht.step}/{self._turns}" if self._turns > 1 else ""
            crumbs.append(f"turn: {who}{count}")
        return ", ".join(crumbs)

    @cached_property
    def stations(self) -> list[Station]:
        """A long list shows only the phases around the current one."""
        fecht, total = self.fecht, len(self.fecht.phases)
        first = max(1, min(fecht.phase_number - 1, total - MOST_PHASES + 1))
        within = tuple(map(self._phase, range(first, total + 1)[:MOST_PHASES]))
        count = str(fecht.round or "")
        return [Station("Round", (Sign.LOOP,), count, bool(fecht.round), within=within)]

    @property
    def _phase_count(self) -> str:
        return f"{self.fecht.phase_number}/{len(self.fecht.phases)}"

    def _phase(self, number: int) -> Station:
        phase = self.fecht.phases[number - 1]
        station = Station(title(phase, number), (Sign.SEQUENCE,))
        if not self.fecht.round or number != self.fecht.phase_number:
            return station
        initiative, turns, resolve = (Station(p.title, symbols_of(p)) for p in phases.steps(phase))
        if self._up or self._turns > self.fecht.step:
            turns = _here(turns, self.fecht.step, self._turns)
        elif self._turns:
            resolve = _here(resolve, sum(not m.is_waiting for m in self._slots), len(self._slots))
        else:
            initiative = _here(initiative, 0, 0)
        return replace(station, is_entered=True, within=(initiative, turns, resolve))


def _here(station: Station, number: int, of: int) -> Station:
    return replace(station, count=f"{number}/{of}" if of else "", is_entered=True, is_here=True)

"""Each counter's mean, round by round, as a chart of lines."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from tabletwin.games.language.model import Model
from tabletwin.games.reading.english import capital
from tabletwin.games.workshop.reports.tallies import details_in

MOST_CHARTS = 12
MOST_TICKS = 14
LEAST_CHANGE = 0.1
FEWEST_GAMES = 0.05  # A round that a smaller share of the games reached is left out.

Round = tuple[str, int]  # The scenario's label, if there is one, and the round's number in it.


@dataclass(frozen=True)
class Line:
    seat: int | None
    values: Sequence[float]

    @property
    def label(self) -> str:
        return "" if self.seat is None else f"Player {self.seat + 1}"


@dataclass(frozen=True)
class LineChart:
    """It is drawn in a square of 100 by 100."""

    title: str
    rounds: Sequence[Round]
    lines: Sequence[Line]

    @property
    def least(self) -> int:
        return math.floor(min(0, *(min(line.values) for line in self.lines)))

    @property
    def most(self) -> int:
        return math.ceil(max(max(line.values) for line in self.lines))

    @property
    def finding(self) -> str:
        """The mean of all the lines, from its first round to where it has moved furthest."""
        columns = zip(*(line.values for line in self.lines), strict=True)
        means = [sum(column) / len(column) for column in columns]
        far = max(range(len(means)), key=lambda place: (abs(means[place] - means[0]), -place))
        if round(means[far], 1) == round(means[0], 1):
            return f"It stays near {means[0]:,.1f}."
        scenario, number = self.rounds[far]
        when = f"round {number} of “{scenario}”" if scenario else f"round {number}"
        if abs(means[-1] - means[0]) < abs(means[far] - means[0]) / 2:
            ends = f"It starts at {means[0]:,.1f} and ends at {means[-1]:,.1f}"
            return f"{ends}, after {means[far]:,.1f} in {when}."
        verb = "rises" if means[far] > means[0] else "falls"
        return f"It {verb} from {means[0]:,.1f} to {means[far]:,.1f} by {when}."

    def paths(self) -> list[tuple[Line, str]]:
        """Each line as an SVG path, which breaks off between scenarios."""
        return [(line, "".join(self._steps(line))) for line in self.lines]

    def ticks(self) -> list[tuple[float, int]]:
        every = math.ceil(len(self.rounds) / MOST_TICKS)
        return [(self._x(place), n) for place, (_, n) in enumerate(self.rounds)][::every]

    def scenarios(self) -> list[tuple[float, str]]:
        """Where each begins, with its number."""
        runs = groupby(range(len(self.rounds)), lambda place: self.rounds[place][0])
        firsts = ((next(places), label) for label, places in runs if label)
        return [(self._x(place - 0.5), label.partition(".")[0]) for place, label in firsts]

    def _x(self, place: float) -> float:
        return 100 * (place + 0.5) / len(self.rounds)

    def _steps(self, line: Line) -> Iterator[str]:
        least, span = self.least, self.most - self.least
        for place, value in enumerate(line.values):
            goes_on = place > 0 and self.rounds[place - 1][0] == self.rounds[place][0]
            point = f"{self._x(place):.1f} {100 - 100 * (value - least) / span:.1f}"
            yield f"L{point}" if goes_on else f"M{point}h0"


def counters_by_round(tally: Mapping[str, int], model: Model) -> list[LineChart]:
    """Those that hardly change are left out."""
    reached, sums = details_in(tally, "reached"), details_in(tally, "counter")
    enough = FEWEST_GAMES * max(reached.values(), default=0)
    rounds = sorted(
        (each for each, games in reached.items() if games >= enough),
        key=lambda each: (scenario_number(each[0]), each[1]),
    )
    lines = defaultdict(list)
    for name, seat in sorted({key[:2] for key in sums}):
        lines[name].append(Line(seat, [sums[name, seat, *at] / reached[at] for at in rounds]))
    charts = [
        LineChart(capital(component.label), rounds, lines[name])
        for name, component in model.table.items()
        if any(max(line.values) - min(line.values) >= LEAST_CHANGE for line in lines[name])
    ]
    return charts[:MOST_CHARTS]


def scenario_number(label: str) -> int:
    return int(label.partition(".")[0] or 0)

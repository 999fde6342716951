"""Charts of bars with intervals, and the test of whether two bars really differ."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

from tabletwin.games.workshop.charts import Z, share

ENDS = 6  # Of a long chart, so many bars are shown from each end.


@dataclass(frozen=True)
class Bar:
    """A rate in per cent, or a mean, with its 95% interval."""

    label: str
    value: float
    low: float
    high: float
    cases: int
    unit: str = "%"
    note: str = ""

    @property
    def figure(self) -> str:
        return f"{self.value:,.1f}{self.unit}"

    @property
    def interval(self) -> str:
        return f"{self.low:,.1f} to {self.high:,.1f}"


@dataclass(frozen=True)
class Placed:
    """A bar, in per cent of its chart's width."""

    bar: Bar
    start: float
    width: float
    low: float
    high: float


@dataclass(frozen=True)
class BarChart:
    title: str
    finding: str
    bars: Sequence[Bar]
    method: str = ""

    def placed(self) -> list[Placed]:
        least = min(0, *(bar.low for bar in self.bars))
        most = 100 if self.bars[0].unit == "%" else max(0, *(bar.high for bar in self.bars))

        def at(number: float) -> float:
            return 100 * (number - least) / (most - least or 1)

        return [
            Placed(b, at(min(b.value, 0)), abs(at(b.value) - at(0)), at(b.low), at(b.high))
            for b in self.bars
        ]

    def folded(self) -> tuple[list[Placed], list[Placed], list[Placed]]:
        """The first bars, those that a long chart folds away, and the last."""
        bars = self.placed()
        if len(bars) <= 2 * ENDS + 2:
            return bars, [], []
        return bars[:ENDS], bars[ENDS:-ENDS], bars[-ENDS:]


def rate(label: str, count: int, cases: int, note: str = "") -> Bar:
    found = share(label, count, cases)
    return Bar(label, found.percent, found.low, found.high, cases, note=note)


def mean(label: str, total: int, squares: int, cases: int) -> Bar:
    value = total / cases
    variance = max(squares - total * value, 0) / max(cases - 1, 1)
    reach = Z * math.sqrt(variance / cases)
    return Bar(label, value, value - reach, value + reach, cases, unit="")


def highest_first(bars: Sequence[Bar]) -> list[Bar]:
    return sorted(bars, key=lambda bar: (-bar.value, bar.label))


def clear_gap(bars: Sequence[Bar]) -> tuple[Bar, Bar] | None:
    """The higher and the lower of the two bars that differ most surely, if luck will not do.

    Their intervals must not overlap. Among many bars two would do that by luck, so the gap must
    also hold at a level that is divided by the number of pairs.
    """
    if len(bars) < 2:
        return None
    high, low = max(bars, key=lambda bar: bar.low), min(bars, key=lambda bar: bar.high)
    if high.low <= low.high or min(high.cases, low.cases) < 2:
        return None
    error = math.hypot(high.value - high.low, low.high - low.value) / Z
    needed = NormalDist().inv_cdf(1 - 0.025 / math.comb(len(bars), 2))
    return (high, low) if high.value - low.value > needed * error else None

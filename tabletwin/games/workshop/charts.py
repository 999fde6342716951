"""A playtest's tally as bars. Lengths are in per cent of a chart."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
MOST_COLUMNS = 16


@dataclass(frozen=True)
class Share:
    label: str
    count: int
    percent: float
    low: float
    high: float


@dataclass(frozen=True)
class Column:
    label: str
    count: int
    x: float
    width: float
    height: float

    @property
    def y(self) -> float:
        return 100 - self.height


@dataclass(frozen=True)
class Histogram:
    columns: list[Column]
    least: int
    most: int
    mean: float


def share(label: str, count: int, games: int) -> Share:
    """With Wilson's 95% interval, which stays honest for few games and lopsided results."""
    rate, widening = count / games, Z * Z / games
    middle = (rate + widening / 2) / (1 + widening)
    reach = Z * math.sqrt(rate * (1 - rate) / games + widening / (4 * games)) / (1 + widening)
    return Share(label, count, 100 * rate, 100 * max(middle - reach, 0), 100 * (middle + reach))


def counts(tally: Mapping[str, int], prefix: str) -> dict[str, int]:
    return {key.removeprefix(prefix): n for key, n in tally.items() if key.startswith(prefix)}


def histogram(tally: Mapping[str, int], prefix: str) -> Histogram | None:
    if not (values := {int(value): n for value, n in counts(tally, prefix).items()}):
        return None
    least, most = min(values), max(values)
    step = math.ceil((most - least + 1) / MOST_COLUMNS)
    binned: Counter[int] = Counter()
    for value, times in values.items():
        binned[(value - least) // step] += times
    width, tallest = 100 / (max(binned) + 1), max(binned.values())
    columns = []
    for place, times in sorted(binned.items()):
        first = least + place * step
        label = f"{first}" if step == 1 else f"{first} to {first + step - 1}"
        columns.append(
            Column(label, times, (place + 0.06) * width, width * 0.88, 100 * times / tallest)
        )
    mean = sum(value * times for value, times in values.items()) / sum(values.values())
    return Histogram(columns, least, most, mean)

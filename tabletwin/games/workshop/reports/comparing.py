"""Several trials side by side: the values of an option, or two versions of a game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tabletwin.games.workshop.reports.bars import Bar, BarChart, clear_gap
from tabletwin.games.workshop.reports.findings import EVEN, Findings


def comparison(trials: Sequence[Findings]) -> Iterator[BarChart]:
    """A chart for each figure that two of them have, with a bar for each trial."""
    figures: dict[tuple[str, str], list[Bar]] = defaultdict(list)
    for trial in trials:
        for title, bar in _figures(trial):
            figures[title, bar.unit].append(replace(bar, label=trial.label, note=""))
    for (title, _), bars in figures.items():
        if len(bars) < 2:
            continue
        finding = f"{EVEN}."
        if gap := clear_gap(bars):
            high, low = gap
            finding = f"“{high.label}” gives {high.figure}, and “{low.label}” {low.figure}."
        yield BarChart(title, finding, bars)


def _figures(trial: Findings) -> Iterator[tuple[str, Bar]]:
    for bar in trial.results():
        yield (bar.label if trial.is_one_side else f"{bar.label} wins"), bar
    for bar in (*trial.unwon(), trial.length()):
        yield bar.label, bar

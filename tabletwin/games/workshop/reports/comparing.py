"""Several trials side by side: the values of an option, or two versions of a game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from tabletwin.games.workshop.reports.bars import Bar, BarChart, clear_gap
from tabletwin.games.workshop.reports.findings import EVEN, Findings


def comparison(trials: Sequence[Findings]) -> Iterator[BarChart]:
    """A chart for each figure, with a bar for each trial that has it."""
    figures: dict[tuple[str, str], list[Bar]] = defaultdict(list)
    unwon = {bar.label for trial in trials for bar in trial.unwon()}
    for trial in trials:
        for title, bar in _figures(trial, unwon):
            figures[title, bar.unit].append(replace(bar, label=trial.label, note=""))
    # A seat that only a later trial has still stands with the other seats.
    for title, unit in sorted(figures, key=lambda key: not key[0].endswith(" wins")):
        bars = figures[title, unit]
        finding = f"{EVEN}." if bars[1:] else f"Only “{bars[0].label}” has this figure."
        if gap := clear_gap(bars):
            high, low = gap
            finding = f"“{high.label}” gives {high.figure}, and “{low.label}” {low.figure}."
        yield BarChart(title, finding, bars)


def _figures(trial: Findings, unwon: Set[str]) -> Iterator[tuple[str, Bar]]:
    for bar in trial.results():
        yield (bar.label if trial.is_one_side else f"{bar.label} wins"), bar
    for bar in trial.unwon(even_if_none=True):
        if bar.label in unwon:
            yield bar.label, bar
    yield trial.length().label, trial.length()

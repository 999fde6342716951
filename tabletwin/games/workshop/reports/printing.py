"""A report for a terminal, and for programs."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from textwrap import shorten
from typing import Any

from tabletwin.games.workshop.reports.bars import BarChart
from tabletwin.games.workshop.reports.findings import Findings
from tabletwin.games.workshop.reports.lines import LineChart

BAR_WIDTH = 20
LABEL_WIDTH = 44
LEVELS = "▁▂▃▄▅▆▇█"


def bar_charts(found: Findings) -> list[BarChart]:
    return [found.headline(), *found.groups(), *found.endings(), *found.actions(), *found.cards()]


def report_lines(found: Findings) -> Iterator[str]:
    yield from chart_lines(bar_charts(found))
    for chart in found.counters():
        yield from ("", f"{chart.title} by round", chart.finding, *_sparklines(chart))
    for unused in found.unused():
        label, line = unused.action.label, unused.action.at.line
        yield from ("", f"Nobody ever takes “{label}”, on line {line}. {unused.chances}")


def chart_lines(charts: Iterable[BarChart]) -> Iterator[str]:
    for chart in charts:
        yield from ("", chart.title, chart.finding)
        first, folded, last = chart.folded()
        width = min(max(len(each.bar.label) for each in (*first, *last)), LABEL_WIDTH)
        for number, each in enumerate((*first, *last)):
            if folded and number == len(first):
                yield f"  … and {len(folded)} between"
            start, length = (round(BAR_WIDTH * part / 100) for part in (each.start, each.width))
            drawn, bar = ("·" * start + "█" * length).ljust(BAR_WIDTH, "·"), each.bar
            label = shorten(bar.label, width, placeholder="…").ljust(width)
            yield f"  {label}  {drawn} {bar.figure:>7}  ({bar.interval})  {bar.note}".rstrip()


def _sparklines(chart: LineChart) -> Iterator[str]:
    scale = (len(LEVELS) - 1) / (chart.most - chart.least)
    for line in chart.lines:
        drawn = "".join(
            (" " if number == 1 else "") + LEVELS[round((value - chart.least) * scale)]
            for (_, number), value in zip(chart.rounds, line.values, strict=True)
        )
        ends = f"{line.values[0]:,.1f} to {line.values[-1]:,.1f}"
        yield f"  {line.label or 'The table'} {drawn}  {ends}"


def as_json(found: Findings) -> dict[str, Any]:
    return {
        "studied": found.studied,
        "charts": [asdict(chart) for chart in bar_charts(found)],
        "counters": [asdict(chart) | {"finding": chart.finding} for chart in found.counters()],
    }

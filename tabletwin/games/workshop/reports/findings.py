"""A tally as charts, each with a sentence on what stands out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tabletwin.games.computer.playtest import action_names
from tabletwin.games.computer.search import STRENGTHS
from tabletwin.games.language.flow import Action
from tabletwin.games.language.model import Model
from tabletwin.games.reading.english import capital, singular, times
from tabletwin.games.workshop import charts
from tabletwin.games.workshop.reports.bars import (
    Bar,
    BarChart,
    clear_gap,
    highest_first,
    mean,
    rate,
)
from tabletwin.games.workshop.reports.lines import LineChart, counters_by_round, scenario_number
from tabletwin.games.workshop.reports.tallies import details_in

PLAYERS = {"random": "Random play"} | {name: f"The computer, {name}" for name in STRENGTHS}
METHODS = {
    "card": "The results of those who got or resolved each at least once.",
    "action": "The results of those who took each at least once. It need not be the cause.",
}
EVEN = "No difference stands out from luck"


@dataclass(frozen=True)
class Unused:
    action: Action
    times_open: int | None  # None if no game was studied.

    @property
    def chances(self) -> str:
        if self.times_open is None:
            return ""
        return f"It was open {times(self.times_open)}." if self.times_open else "It was never open."


@dataclass(frozen=True)
class Findings:
    """The tally has at least one game. The first release's has only the plain keys."""

    model: Model
    tally: Mapping[str, int]
    players: Sequence[str]  # One for each seat.
    rotates: bool = False
    label: str = ""

    @property
    def games(self) -> int:
        return self.tally["games"]

    @property
    def studied(self) -> int:
        return details_in(self.tally, "studied")[()]

    @property
    def is_only_a_score(self) -> bool:
        by_score = self.model.result.rule in ("highest", "lowest")
        return len(self.players) == 1 and by_score and not self.tally["wins 0"]

    @property
    def is_one_side(self) -> bool:
        return len(self.players) == 1 or self.model.result.rule == "together"

    def results(self) -> list[Bar]:
        """The wins of each seat; or one bar, where all win together or one plays for a score."""
        if self.is_only_a_score:
            return [self._mean("Mean score", "score 0 ")]
        if self.is_one_side:
            return [rate("Games won", self.tally["wins 0"], self.games)]
        is_named = len(set(self.players)) > 1 and not self.rotates
        return [
            rate(f"Player {n + 1}", self.tally[f"wins {n}"], self.games, note if is_named else "")
            for n, note in enumerate(player_label(name).lower() for name in self.players)
        ]

    def unwon(self, *, even_if_none: bool = False) -> list[Bar]:
        counts = {"Draws": self.tally["draws"], "Lost together": self.tally["lost_together"]}
        shown = () if self.is_one_side else counts.items()
        return [rate(label, count, self.games) for label, count in shown if count or even_if_none]

    def length(self) -> Bar:
        return self._mean("Decisions in a game", "length ")

    def headline(self) -> BarChart:
        bars = self.results()
        if not self.is_one_side:
            finding = self._gap_in_words(bars) or f"{EVEN} between the seats."
            return BarChart("Wins by seat", finding, [*bars, *self.unwon()])
        sure = f"{bars[0].interval}{bars[0].unit}"
        if self.is_only_a_score:
            return BarChart("Score", f"The mean score is {bars[0].figure} ({sure}).", bars)
        finding = f"{bars[0].figure} of the games are won ({sure})."
        if not bars[0].value and set(self.players) == {"random"}:
            finding += " Let the computer play, to see whether it can be won at all."
        return BarChart("Wins", finding, bars)

    def groups(self) -> Iterator[BarChart]:
        """Results by who played, by each option of a player, and by team."""
        for kind in ("player", "option", "team"):
            yield from self._results_by(kind)

    def cards(self) -> list[BarChart]:
        return list(self._results_by("card"))

    def endings(self) -> Iterator[BarChart]:
        by_scenario = defaultdict(list)
        for (scenario, words, line), count in details_in(self.tally, "ending").items():
            by_scenario[scenario].append((words, line, count))
        for scenario in sorted(by_scenario, key=scenario_number):
            games = sum(count for _, _, count in by_scenario[scenario])
            bars = highest_first(
                [
                    rate(words, count, games, f"line {line}" if line else "")
                    for words, line, count in by_scenario[scenario]
                ]
            )
            finding = f"The most common ending is “{bars[0].label}”, at {bars[0].figure}."
            title = f"Why “{scenario}” ended" if scenario else "Why games ended"
            yield BarChart(title, finding if bars[1:] else "Every game ends in one way.", bars)

    def actions(self) -> Iterator[BarChart]:
        was_open, taken = details_in(self.tally, "open"), details_in(self.tally, "taken")
        bars = [
            rate(self._labels[key[0]], taken[key], times, f"taken {taken[key]:,} of {times:,}")
            for key, times in was_open.items()
        ]
        if len(bars := highest_first(bars)) > 1:
            # One that is always taken is most often the only one on offer.
            first, last = next((bar for bar in bars[:-1] if bar.value < 100), bars[0]), bars[-1]
            finding = (
                f"“{first.label}” is taken at {first.figure} of its chances, "
                f"and “{last.label}” at {last.figure}."
            )
            if first.low <= last.high:
                finding = "No action is clearly taken more of the time than another."
            yield BarChart("Actions taken when open", finding, bars)
        yield from self._results_by("action")

    def uses(self) -> list[tuple[str, float]]:
        """How often a game has each action."""
        taken = charts.counts(self.tally, "action ")
        return [(self._labels[n], taken[n] / self.games) for n in self._actions if taken.get(n)]

    def unused(self) -> list[Unused]:
        taken, was_open = charts.counts(self.tally, "action "), details_in(self.tally, "open")
        return [
            Unused(action, was_open[(name,)] if self.studied else None)
            for name, action in self._actions.items()
            if not taken.get(name)
        ]

    def counters(self) -> list[LineChart]:
        return counters_by_round(self.tally, self.model)

    def lengths(self) -> charts.Histogram | None:
        return charts.histogram(self.tally, "length ")

    def scores(self) -> dict[str, charts.Histogram]:
        seats = range(len(self.players))
        found = {seat: charts.histogram(self.tally, f"score {seat} ") for seat in seats}
        return {f"Player {seat + 1}": chart for seat, chart in found.items() if chart}

    def scores_finding(self) -> str:
        """For a game that has `scores`."""
        drawn = self.scores().values()
        least, most = min(each.least for each in drawn), max(each.most for each in drawn)
        if least == most:
            return f"Every score is {most:,}."
        span = f"Scores run from {least:,} to {most:,}."
        means = [self._mean(f"Player {n + 1}", f"score {n} ") for n in range(len(self.players))]
        if gap := clear_gap(means):
            high, low = gap
            return f"{span} {high.label} has a mean of {high.figure}, and {low.label} {low.figure}."
        return f"{span} {EVEN} between the seats." if means[1:] else span

    @cached_property
    def _actions(self) -> dict[str, Action]:
        """The first release counted all the actions of one name together."""
        return {
            name if f"action {name}" in self.tally else action.name: action
            for action, name in action_names(self.model).items()
        }

    @cached_property
    def _labels(self) -> dict[str, str]:
        return {
            name: capital(each.label) + ("" if name == each.name else f" (line {each.at.line})")
            for name, each in self._actions.items()
        }

    def _mean(self, label: str, prefix: str) -> Bar:
        values = [(int(value), n) for value, n in charts.counts(self.tally, prefix).items()]
        total, squares = (sum(value**power * n for value, n in values) for power in (1, 2))
        return mean(label, total, squares, self.games)

    def _results_by(self, kind: str) -> Iterator[BarChart]:
        counts, by_title = details_in(self.tally, "result", kind), defaultdict(list)
        for title, label in sorted({key[:2] for key in counts}):
            cases, won, score, square = (
                counts[title, label, measure] for measure in ("cases", "won", "score", "square")
            )
            if self.is_only_a_score:
                note = f"over {cases:,} game{'s' if cases > 1 else ''}"
                bar = replace(mean(label, score, square, cases), note=note)
            else:
                bar = rate(label, won, cases, f"won {won:,} of {cases:,}")
            by_title[title].append(self._named(kind, bar))
        measure = "Score" if self.is_only_a_score else "Wins"
        for title, bars in by_title.items():
            tells_nothing = kind in METHODS and len({bar.value for bar in bars}) == 1
            if len(bars) > 1 and not tells_nothing:
                finding = self._gap_in_words(bars, of_things=kind in METHODS)
                subjects = {"action": "action taken", "card": f"card: {title}"}
                yield BarChart(
                    f"{measure} by {subjects.get(kind, singular(title or kind))}",
                    finding or f"{EVEN}.",
                    highest_first(bars),
                    METHODS.get(kind, ""),
                )

    def _named(self, kind: str, bar: Bar) -> Bar:
        if kind == "action":
            return replace(bar, label=self._labels[bar.label])
        return replace(bar, label=player_label(bar.label)) if kind == "player" else bar

    def _gap_in_words(self, bars: Sequence[Bar], *, of_things: bool = False) -> str:
        if not (gap := clear_gap(bars)):
            return ""
        high, low = gap
        if not (of_things or self.is_only_a_score):
            return f"{high.label} wins {high.figure} of the time, and {low.label} {low.figure}."
        what = "a score" if self.is_only_a_score else "a win rate"
        return (
            f"“{high.label}” goes with {what} of {high.figure}, "
            f"and “{low.label}” with {low.figure}."
        )


def player_label(name: str) -> str:
    return PLAYERS.get(name, "The computer")

"""`tabletwin game`: list, check, read, count and playtest game models."""

import json
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from io import TextIOWrapper
from pathlib import Path
from secrets import randbits
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import Progress

from tabletwin.games.computer.playtest import PLAYERS
from tabletwin.games.engine.counting import TooLarge, count
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.language import limits
from tabletwin.games.language.model import Model
from tabletwin.games.language.problems import ModelError, Problem, quoted, suggestion
from tabletwin.games.loading import load, shipped_names, shipped_source, warnings_of
from tabletwin.games.matches.drawing import story
from tabletwin.games.reading.flowchart import flowchart
from tabletwin.games.reading.outline import outline
from tabletwin.games.reading.rulebook import rulebook
from tabletwin.games.workshop.reports import printing
from tabletwin.games.workshop.reports.comparing import comparison
from tabletwin.games.workshop.reports.findings import Findings
from tabletwin.games.workshop.reports.running import REPLAYS, Run
from tabletwin.games.workshop.reports.trials import Trial, swept


def at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise ArgumentTypeError(f"must be {least} or more")
        return int(text)

    return number


def read_source(model: str) -> str | bytes:
    if model in shipped_names():
        return shipped_source(model)
    try:
        if not Path(model).is_file():
            hint = suggestion(model, shipped_names())
            raise CommandError(f"{quoted(model)} is neither a file nor a shipped game. {hint}")
        with Path(model).open("rb") as file:
            return file.read(limits.BYTES + 1)
    except OSError as error:
        raise CommandError(f"{quoted(model)} cannot be read: {error.strerror}.") from None


def read_options(pairs: Iterable[str]) -> dict[str, str]:
    options = {}
    for pair in pairs:
        name, sign, value = pair.partition("=")
        if not sign:
            raise CommandError(f"Write --option as name=value, not {quoted(pair)}.")
        if name.strip() in options:
            hint = "For an option by player, put commas between the seats’ values."
            raise CommandError(f"--option {quoted(name.strip())} is given twice. {hint}")
        options[name.strip()] = value
    return options


def describe(model: str, problem: Problem) -> str:
    at = f"{model}: line {problem.at.line}, column {problem.at.column}"
    return f"{at}: {problem.severity}: {problem.message}\n  hint: {problem.hint}"


class Command(BaseCommand):
    help = "Lists, checks, reads, counts and playtests game models."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        commands = parser.add_subparsers(dest="command", required=True)
        commands.add_parser("list", help="Print the names of the shipped games.")

        def with_model(name: str, text: str) -> Any:
            command = commands.add_parser(name, help=text)
            command.add_argument("model", metavar="MODEL", help="A file or a shipped name.")
            command.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
            return command

        with_model("check", "Print a model's errors and warnings.")
        with_model("rules", "Print the rules in words, as Markdown.")
        with_model("flowchart", "Print the flowchart, as SVG.")
        counting = with_model("count", "Walk the whole tree of a game.")
        counting.add_argument("--depth", type=at_least(0), help="Stop after this many moves.")
        testing = with_model("playtest", "Play many games and sum them up.")
        testing.add_argument("--games", type=at_least(1), default=100)
        testing.add_argument("--seats", default="random", help=f"Of: {','.join(PLAYERS)}.")
        testing.add_argument("--seed", type=int)
        testing.add_argument(
            "--rotate", action="store_true", help="Move players and their options round the seats."
        )
        testing.add_argument("--replay", choices=list(REPLAYS), help="Print that game's log.")
        beside = testing.add_mutually_exclusive_group()
        beside.add_argument("--sweep", metavar="NAME[=A,B]", help="Compare an option's values.")
        beside.add_argument("--against", metavar="MODEL", help="Compare with another version.")
        for command in (counting, testing):
            command.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        # Markdown and SVG are UTF-8, whatever the locale would make of a redirected output.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        if options["command"] == "list":
            self.stdout.write("\n".join(shipped_names()))
            return
        try:
            getattr(self, f"run_{options['command']}")(options)
        except ModelError as error:
            self._fail(options["model"], error)
        except (NotAllowed, TooLarge) as error:
            raise CommandError(str(error)) from None

    def _fail(self, model: str, error: ModelError) -> NoReturn:
        for problem in error.problems:
            self.stderr.write(describe(model, problem))
        sys.exit(1)

    def game(self, options: dict[str, Any], **defaults: str) -> Game:
        return Game(load(read_source(options["model"])), defaults | read_options(options["option"]))

    def to_read(self, options: dict[str, Any]) -> Model:
        """With any --option, the game as it is played with those options."""
        game = self.game(options)
        return replace(game.model, agreed=game.options) if options["option"] else game.model

    def run_check(self, options: dict[str, Any]) -> None:
        model = self.game(options).model
        for problem in warnings_of(model):
            self.stdout.write(describe(options["model"], problem))
        self.stdout.write(f"{model.name}: no errors.")

    def run_rules(self, options: dict[str, Any]) -> None:
        self.stdout.write(rulebook(self.to_read(options)).markdown())

    def run_flowchart(self, options: dict[str, Any]) -> None:
        self.stdout.write(flowchart(outline(self.to_read(options))))

    def run_count(self, options: dict[str, Any]) -> None:
        found = asdict(count(self.game(options), options["depth"]))
        if values := found["random_play_value"]:
            found["random_play_value"] = [str(value) for value in values]
        self.show(found, as_json=options["json"])

    def run_playtest(self, options: dict[str, Any]) -> None:
        runs = self._play(_trials(options), options)
        found = [
            Findings(run.trial.model, run.tally(), run.players, run.trial.rotates, run.trial.label)
            for run in runs
        ]
        if options["json"]:
            reports = [_report_as_json(*pair) for pair in zip(runs, found, strict=True)]
            beside = {"compared": reports, "comparison": list(map(asdict, comparison(found)))}
            self.show(reports[0] | (beside if runs[1:] else {}), as_json=True)
            return
        self.stdout.write(f"Games: {options['games']}{' of each' if runs[1:] else ''}")
        if runs[1:]:
            self.stdout.write("\n".join(printing.chart_lines(comparison(found))))
        for run, findings in zip(runs, found, strict=True):
            if runs[1:]:
                self.stdout.write(f"\n=== {run.trial.label} ===")
            self.stdout.write("\n".join([*printing.report_lines(findings), "", ""]))
            figures = run.report.summary() | {"seed": run.trial.seed}
            del figures["games"]
            if findings.is_only_a_score:
                del figures["wins"], figures["draws"], figures["lost_together"]
            self.show(figures, as_json=False)
            if options["replay"]:
                self.stdout.write("\n".join(_replay_lines(run, options["replay"])))

    def _play(self, trials: list[Trial], options: dict[str, Any]) -> list[Run]:
        runs, games = [], options["games"]
        with Progress(console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task("Playing", total=games * len(trials))
            for number, trial in enumerate(trials):
                try:
                    runs.append(Run(trial))
                    for played in runs[-1].play(0, games):
                        progress.update(task, completed=number * games + played)
                except ModelError as error:
                    is_the_other = number > 0 and options["against"]
                    self._fail(options["against" if is_the_other else "model"], error)
        return runs

    def show(self, figures: dict[str, Any], *, as_json: bool) -> None:
        if as_json:
            self.stdout.write(json.dumps(figures))
            return
        for name, figure in figures.items():
            self.stdout.write(f"{name.replace('_', ' ').capitalize()}: {in_words(figure)}")


def _trials(options: dict[str, Any]) -> list[Trial]:
    source, given = read_source(options["model"]), read_options(options["option"])
    names = [name.strip() for name in options["seats"].split(",")]
    allowed = [value.value for value in load(source).players.values]
    implied = {"players": str(len(names))} if len(names) > 1 and len(names) in allowed else {}
    seed = randbits(31) if options["seed"] is None else options["seed"]
    trial = Trial(source, implied | given, names, seed, options["rotate"])
    if other := options["against"]:
        first = replace(trial, label=options["model"])
        return [first, replace(trial, source=read_source(other), label=other)]
    if not options["sweep"]:
        return [trial]
    name, _, values = (part.strip() for part in options["sweep"].partition("="))
    if name in given:
        raise CommandError(f"{quoted(name)} is both swept and given as an --option.")
    return swept(trial, name, [value.strip() for value in values.split(",") if value.strip()])


def _report_as_json(run: Run, found: Findings) -> dict[str, Any]:
    about = {"label": run.trial.label, "seed": run.trial.seed, "replays": run.replays}
    return run.report.summary() | printing.as_json(found) | about


def _replay_lines(run: Run, kind: str) -> list[str]:
    if not (replay := run.replays.get(kind)):
        return ["", "No game was lopsided."]
    match = Match.load(run.trial.model, replay["match"])
    seats = range(match.game.seats)
    log = story.log(match.events(seats), [f"Player {seat + 1}" for seat in seats])
    return ["", f"{REPLAYS[kind]}: {replay['about']}", *(f"  {line['text']}" for line in log)]


def in_words(figure: Any) -> str:
    if isinstance(figure, dict):
        return ", ".join(f"{name} {in_words(each)}" for name, each in figure.items())
    if isinstance(figure, list):
        return ", ".join(map(in_words, figure))
    if figure is None:
        return "not known"
    return str(round(figure, 3) if isinstance(figure, float) else figure)

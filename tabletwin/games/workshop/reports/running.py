"""Plays a trial's games and counts them.

A game's seed and seating follow from its number, so batches can be played apart, and two trials
with one seed meet the same luck.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, TypedDict

from tabletwin.games.computer.playtest import Report, play_with_a_log, players_for, playtest
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.results import Outcome
from tabletwin.games.loading import load
from tabletwin.games.reading.english import capital
from tabletwin.games.workshop.reports.studying import Group, Study, Subject
from tabletwin.games.workshop.reports.tallies import Details, Tally, tally_of
from tabletwin.games.workshop.reports.trials import MOST_LINEUPS, Trial

# A study costs several times what a game of random moves does, so later such games get none.
STUDIED = 2_000
BLOCK = 20  # Games without a study that share a seed and a seating.
REPLAYS = {"longest": "The longest game", "lopsided": "The most lopsided game"}


class Replay(TypedDict):
    rank: list[int]  # The highest is kept.
    about: str
    players: list[str]
    match: dict[str, Any]


class Run:
    def __init__(self, trial: Trial, replays: Mapping[str, Replay] | None = None) -> None:
        self.trial, self.replays = trial, dict(replays or {})
        self._lineups = [json.dumps(options) for options in trial.lineups()]
        game = _subject(trial.source, self._lineups[0]).game
        seats = len(players_for(game, trial.players))
        self.players = list(trial.players) * (seats // len(trial.players))
        self.report, self._details = Report(game), Details()

    def play(self, first: int, last: int) -> Iterator[int]:
        """The games from number `first` up to `last`. Gives the next one's number as it goes."""
        while first < last:
            if first < STUDIED or set(self.players) != {"random"}:
                self._study(first)
                first += 1
            else:
                games = min(BLOCK - first % BLOCK, last - first)
                self._play_block(first, games)
                first += games
            yield first

    def tally(self) -> Tally:
        return tally_of(self.report, self._details)

    def _seating(self, number: int) -> tuple[Subject, list[str]]:
        """Players of different strengths go once round the table with each lineup."""
        shifts = len(self.players) if self.trial.rotates and len(set(self.players)) > 1 else 1
        lineup, shift = divmod(number, shifts)
        subject = _subject(self.trial.source, self._lineups[lineup % len(self._lineups)])
        return subject, [*self.players[-shift:], *self.players[:-shift]]

    def _random(self, number: int) -> Random:
        return Random(f"{self.trial.seed} {number}")

    def _study(self, number: int) -> None:
        subject, players = self._seating(number)
        game, study = subject.game, Study(subject, self._details)
        report, strengths = Report(game), players_for(game, players)
        made: list[Any] = []
        s, record = play_with_a_log(report, strengths, self._random(number), made, study.watch)
        report.actions.update(dict.fromkeys(subject.names.values(), 0))
        report.add(s, made, subject.names)
        study.finish(s)
        self._count(subject, report, study.groups | _groups_at_the_start(game, players))
        for kind, rank, about in _claims(report.outcomes[0], len(made), subject):
            if kind not in self.replays or rank > self.replays[kind]["rank"]:
                match = Match(game, s, tuple(record)).dump()
                self.replays[kind] = Replay(rank=rank, about=about, players=players, match=match)

    def _play_block(self, number: int, games: int) -> None:
        subject, players = self._seating(number // BLOCK)
        game, seed = subject.game, self._random(number).getrandbits(64)
        *_, report = playtest(game, players_for(game, players), games, seed)
        self._count(subject, report, _groups_at_the_start(game, players))

    def _count(self, subject: Subject, report: Report, groups: Mapping[Group, set[int]]) -> None:
        self.report.outcomes += report.outcomes
        self.report.lengths += report.lengths
        self.report.actions.update(report.actions)
        self.report.slowest_move = max(self.report.slowest_move, report.slowest_move)
        for group, seats in groups.items():
            for outcome, seat in _cases(subject, report, seats):
                score = outcome.scores[seat] if outcome.scores else 0
                self._details["result", *group, "cases"] += 1
                self._details["result", *group, "won"] += seat in outcome.winners
                if subject.game.seats == 1:
                    self._details["result", *group, "score"] += score
                    self._details["result", *group, "square"] += score * score


def _cases(subject: Subject, report: Report, seats: set[int]) -> Iterator[tuple[Any, int]]:
    """Those who win or lose together are one case, however many of them are in the group."""
    in_teams = subject.is_one_side or subject.game.model.result.team
    for outcome in report.outcomes:
        by_result = {seat in outcome.winners: seat for seat in seats}
        yield from ((outcome, seat) for seat in (by_result.values() if in_teams else seats))


@lru_cache(maxsize=MOST_LINEUPS)
def _subject(source: str | bytes, options: str) -> Subject:
    return Subject(Game(load(source), json.loads(options)))


def _groups_at_the_start(game: Game, players: Sequence[str]) -> dict[Group, set[int]]:
    groups: dict[Group, set[int]] = {}
    for seat, player in enumerate(players):
        if len(set(players)) > 1:
            groups.setdefault(Group("player", "player", player), set()).add(seat)
        for name, option in game.model.options.items():
            if option.per_player:
                label = capital(game.setup.chosen[name][seat].label)
                groups.setdefault(Group("option", option.label, label), set()).add(seat)
    return groups


def _claims(
    outcome: Outcome, length: int, subject: Subject
) -> Iterator[tuple[str, list[int], str]]:
    """A game is lopsided by the gap between its scores, and then by how soon it was decided."""
    decisions = f"{length:,} decision{'' if length == 1 else 's'}"
    yield "longest", [length], decisions
    if gap := max(outcome.scores) - min(outcome.scores) if outcome.scores else 0:
        yield "lopsided", [gap, -length], f"a gap of {gap:,} in the scores"
    elif outcome.winners or (subject.is_one_side and not subject.game.judge.by_score):
        yield "lopsided", [0, -length], f"{'won' if outcome.winners else 'lost'} in {decisions}"

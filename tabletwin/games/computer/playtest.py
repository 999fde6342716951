"""Plays a game many times, and says how it went."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean, median
from typing import Any

from tabletwin.games.computer.search import DEFAULT, STRENGTHS, Strength, choose
from tabletwin.games.engine.decisions import WAIT, Seated
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match, Record
from tabletwin.games.engine.results import Outcome
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.engine.state import LOG, POINT, advance, too_long
from tabletwin.games.language import limits
from tabletwin.games.language.flow import Action
from tabletwin.games.language.problems import fault, quoted, suggestion

PLAYERS: dict[str, Strength | None] = {"random": None, "computer": STRENGTHS[DEFAULT], **STRENGTHS}
SECONDS_A_GAME = 10  # Of the rules' own work, without the computer's thinking.


@dataclass
class Report:
    game: Game
    outcomes: list[Outcome] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)  # In decisions.
    actions: Counter[str] = field(default_factory=Counter)
    slowest_move: float = 0

    def summary(self) -> dict[str, Any]:
        """As JSON can hold it. Where a game keeps no score, its payoffs stand in."""
        seats, games = range(self.game.seats), len(self.outcomes)
        scores = [outcome.scores or outcome.payoffs for outcome in self.outcomes]
        unwon = [outcome.payoffs[0] for outcome in self.outcomes if not outcome.winners]
        lost = sum(payoff < 0 for payoff in unwon) if not self.game.judge.for_stakes else 0
        return {
            "games": games,
            "wins": [sum(seat in each.winners for each in self.outcomes) for seat in seats],
            "draws": len(unwon) - lost,
            "lost_together": lost,
            "mean_scores": [fmean(each[seat] for each in scores) for seat in seats],
            "lengths": {
                "min": min(self.lengths),
                "median": median(self.lengths),
                "mean": fmean(self.lengths),
                "max": max(self.lengths),
            },
            "actions": dict(self.actions),
            "slowest_move_seconds": round(self.slowest_move, 3),
        }


def players_for(game: Game, names: Sequence[str]) -> list[Strength | None]:
    """One player a seat, None for random play. A single name takes every seat."""
    for name in names:
        if name not in PLAYERS:
            raise NotAllowed(f"{quoted(name)} cannot take a seat. {suggestion(name, PLAYERS)}")
    if len(names) not in (1, game.seats):
        raise NotAllowed(f"The game has {game.seats} seats, but {len(names)} players are named.")
    return [PLAYERS[name] for name in names] * (game.seats // len(names))


def playtest(
    game: Game, players: Sequence[Strength | None], games: int, seed: int | None = None
) -> Iterator[Report]:
    """Gives the report so far after each game."""
    report, seeds = Report(game), Random(seed)
    report.actions.update({action.name: 0 for action in game.model.every(Action)})
    for _ in range(games):
        _play(report, players, Random(seeds.getrandbits(64)))
        yield report


def _play(report: Report, players: Sequence[Strength | None], random: Random) -> None:
    game, s, decisions = report.game, report.game.start(), 0
    deadline = time.thread_time() + SECONDS_A_GAME
    # The computer deduces from what it has been told, and random play needs no log.
    made: list[Record] = []
    s[LOG] = list(game.opening) if game.layout.has_secrets and any(players) else None
    for count in range(limits.MOVES):
        if (point := s[POINT]) is None:
            report.outcomes.append(game.judge.outcome(s))
            report.lengths.append(decisions)
            return
        moves = point.moves(s)
        if point.by_chance or not (strength := players[s[point.me]]):
            move = random.choice(moves)
        else:
            began, spent = time.monotonic(), time.thread_time()
            # A generator of its own keeps the dice the same however long the computer thinks.
            match = Match(game, [*s[:LOG], None, *s[LOG + 1 :]], tuple(made), tuple(s[LOG] or ()))
            key = choose(match, s[point.me], strength, Random(random.getrandbits(64)))
            move = next(each for each in moves if point.key(each) == key)
            report.slowest_move = max(report.slowest_move, time.monotonic() - began)
            deadline += time.thread_time() - spent
        if not point.by_chance:
            decisions += 1
            if (name := move[0].action.name) != WAIT:
                report.actions[name] += 1
        if s[LOG] is not None:
            made.append((s[point.me] if isinstance(point, Seated) else None, point.key(move)))
        advance(s, move)
        if count % 8 == 7 and time.thread_time() > deadline:
            message = f"One game takes more than {SECONDS_A_GAME} seconds to work out."
            raise fault(game.model.flow[0].at, message, "Make sure that it can end.")
    raise too_long(game.model.flow[0].at)

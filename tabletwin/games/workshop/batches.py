"""Plays a few seconds' worth of a playtest, in a child process. Tallies add up."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from tabletwin.games.computer.playtest import players_for, playtest
from tabletwin.games.engine.game import Game
from tabletwin.games.loading import load

SECONDS = 1.5

# Keys are texts, as in JSON: "games", "wins 0", "length 12", "score 0 -3", "action fold".
Tally = Counter[str]


def play(source: str, options: Mapping[str, Any], players: Sequence[str], at_most: int) -> Tally:
    game, deadline = Game(load(source), options), time.monotonic() + SECONDS
    for report in playtest(game, players_for(game, players), at_most):
        if time.monotonic() > deadline or len(report.outcomes) == at_most:
            break
    summary = report.summary()
    tally = Counter({key: summary[key] for key in ("games", "draws", "lost_together")})
    tally.update({f"wins {seat}": wins for seat, wins in enumerate(summary["wins"])})
    tally.update({f"action {name}": times for name, times in report.actions.items()})
    tally.update(f"length {length}" for length in report.lengths)
    for outcome in report.outcomes:
        tally.update(f"score {seat} {score}" for seat, score in enumerate(outcome.scores or ()))
    return tally

"""Plays a few seconds' worth of a playtest, in a child process. Tallies add up."""

import time
from collections.abc import Mapping, Sequence
from secrets import randbits
from typing import Any

from tabletwin.games.workshop.reports.running import Replay, Run
from tabletwin.games.workshop.reports.tallies import Tally
from tabletwin.games.workshop.reports.trials import Trial

SECONDS = 1.5


def play(source: str, options: Mapping[str, Any], players: Sequence[str], at_most: int) -> Tally:
    return play_on(Trial(source, options, players, randbits(31)), 0, at_most, {})[0]


def play_on(
    trial: Trial, first: int, last: int, replays: Mapping[str, Replay]
) -> tuple[Tally, dict[str, Replay]]:
    """The tally of some games from number `first`, and the replays with any that outdo them."""
    run, deadline = Run(trial, replays), time.monotonic() + SECONDS
    for _ in run.play(first, last):
        if time.monotonic() > deadline:
            break
    return run.tally(), run.replays

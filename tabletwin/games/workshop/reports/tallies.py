"""The counts of a playtest. The tallies of its batches add up, and JSON can hold them.

A plain key is "games", "draws", "lost_together", "wins SEAT", "length DECISIONS",
"score SEAT POINTS" or "action NAME". Any other is a JSON list, since it may hold a model's words:

| "studied"                                  | The games that were studied move by move         |
| "result", kind, title, label, measure      | For a group: its cases, won, score and square    |
| "open" or "taken", action                  | The decisions at which it was                    |
| "ending", scenario, words, line            | The games or scenarios that ended so             |
| "reached", scenario, round                 | The games that came so far                       |
| "counter", name, seat, scenario, round     | The sum of its values in those games             |
"""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from tabletwin.games.computer.playtest import Report

Tally = Counter[str]
Details = Counter[tuple[Any, ...]]


def tally_of(report: Report, details: Details) -> Tally:
    summary = report.summary()
    tally = Counter({key: summary[key] for key in ("games", "draws", "lost_together")})
    tally.update({f"wins {seat}": wins for seat, wins in enumerate(summary["wins"])})
    tally.update({f"action {name}": times for name, times in report.actions.items()})
    tally.update(f"length {length}" for length in report.lengths)
    for outcome in report.outcomes:
        tally.update(f"score {seat} {score}" for seat, score in enumerate(outcome.scores or ()))
    tally.update({json.dumps(key): count for key, count in details.items()})
    return tally


def details_in(tally: Mapping[str, int], *first: str) -> Details:
    """The counts whose keys begin so, by the rest of their keys."""
    start = json.dumps(first).removesuffix("]")
    found = (key for key in tally if key.startswith(start))
    return Counter({tuple(json.loads(key)[len(first) :]): tally[key] for key in found})

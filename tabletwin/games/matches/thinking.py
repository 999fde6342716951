"""Runs in a child process, without Django."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from tabletwin.games.computer.search import STRENGTHS, choose
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load

_lately: deque[Match] = deque(maxlen=8)  # So that a long match is not replayed for every move.


def think(source: str, record: Mapping[str, Any], seat: int, strength: str) -> str:
    model, moves = load(source), tuple((who, key) for who, key in record["moves"])
    known = (m for m in _lately if m.game.model is model and moves[: len(m.moves)] == m.moves)
    earlier = next(known, None)
    match = earlier.caught_up(record) if earlier else Match.load(model, record)
    _lately.appendleft(match)
    return choose(match, seat, STRENGTHS[strength])

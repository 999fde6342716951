"""Runs in a child process, without Django."""

from collections.abc import Mapping
from typing import Any

from tabletwin.games.computer.search import STRENGTHS, choose
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load


def think(source: str, record: Mapping[str, Any], seat: int, strength: str) -> str:
    return choose(Match.load(load(source), record), seat, STRENGTHS[strength])

"""Runs in a child process, without Django."""

from collections.abc import Mapping
from typing import Any

from ..computer.search import STRENGTHS, choose
from ..engine.match import Match
from ..loading import load


def think(source: str, record: Mapping[str, Any], seat: int, strength: str) -> str:
    return choose(Match.load(load(source), record), seat, STRENGTHS[strength])

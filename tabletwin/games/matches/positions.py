"""Stored matches as the engine holds them, kept in memory so that few logs are replayed."""

import json
import threading
from collections import OrderedDict
from functools import lru_cache
from uuid import UUID

from tabletwin.games.engine.match import Match as Position
from tabletwin.games.engine.setup import Setup
from tabletwin.games.loading import load
from tabletwin.games.matches.models import Match

__all__ = ["Position", "can_undo", "position_of", "remember", "setup_of"]

MOST_KEPT = 256

# By revision, which is random: what a transaction kept before it rolled back is never asked for.
_kept: OrderedDict[UUID, Position] = OrderedDict()
_last_seen: OrderedDict[UUID, UUID] = OrderedDict()  # Each match's revision.
_undoable: dict[UUID, dict[object, bool]] = {}
_lock = threading.Lock()


def position_of(match: Match) -> Position:
    if not (position := _kept.get(match.revision)):
        assert match.record
        # Another process has moved, as a rule from where this one last saw the match.
        seen = _kept.get(_last_seen.get(match.pk, match.revision))
        position = (
            seen.caught_up(match.record) if seen else Position.load(match.model, match.record)
        )
    remember(match.revision, position)
    with _lock:
        _last_seen[match.pk] = match.revision
        _last_seen.move_to_end(match.pk)
        if len(_last_seen) > MOST_KEPT:
            _last_seen.popitem(last=False)
    return position


def remember(revision: UUID, position: Position) -> None:
    with _lock:
        _kept[revision] = position
        _kept.move_to_end(revision)
        if len(_kept) > MOST_KEPT:
            _undoable.pop(_kept.popitem(last=False)[0], None)


def can_undo(match: Match, seats: tuple[int, ...]) -> bool:
    """Asked at every draw, and after a long run of computer moves it takes a replay."""
    answers = _undoable.setdefault(match.revision, {})
    if (key := (seats, match.computers)) not in answers:
        position = position_of(match)
        answers[key] = bool(position.waiting and position.undone(*key))
    return answers[key]


def setup_of(match: Match) -> Setup:
    return _setup(match.source, json.dumps(match.options))


@lru_cache(maxsize=MOST_KEPT)
def _setup(source: str, options: str) -> Setup:
    return Setup(load(source), json.loads(options))

"""Which panels a change makes stale.

A topic can have narrower ones, named after a dot: "characters.sheets" is within "characters".
A change to either makes stale the panels that watch the other, but not those that watch a
neighbour such as "characters.names".
"""

from collections.abc import Set
from functools import lru_cache

from chronicles.live.panels import Panel
from chronicles.live.publishing import EVERYTHING


def watching(panels: list[Panel], topics: Set[str]) -> list[Panel]:
    if EVERYTHING in topics:
        return panels
    changed = frozenset(topics)
    return [panel for panel in panels if _watches_any(panel, changed)]


@lru_cache(maxsize=10_000)
def _watches_any(panel: Panel, topics: frozenset[str]) -> bool:
    return any(
        _is_within(topic, watched) or _is_within(watched, topic)
        for topic in topics
        for watched in panel.watches
    )


def _is_within(narrow: str, wide: str) -> bool:
    return narrow == wide or narrow.startswith(f"{wide}.")

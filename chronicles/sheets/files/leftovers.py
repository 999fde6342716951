"""Names whatever a JSON file holds that its reader did not use."""

import re
from collections.abc import Iterator, Set
from typing import Any

from chronicles.sheets.files.nodes import Node, Trail
from chronicles.sheets.names import key

MOST_NAMED = 25

_DEEPEST = 8
_EMPTY = (None, "", "0", "False", "false", 0)


def unused(document: Node, bookkeeping: Set[str]) -> list[str]:
    """`bookkeeping` has the keys under which a format keeps what is no part of a character."""
    entered = {trail[:length] for trail in document.used for length in range(len(trail))}

    def walk(value: Any, trail: Trail) -> Iterator[str]:
        for step, child in _children(value, bookkeeping):
            place = (*trail, step)
            if place in document.used:
                continue
            if place in entered:
                yield from walk(child, place)
            elif _says_something(child, bookkeeping, len(place)):
                yield _in_words(place)

    found = list(dict.fromkeys(walk(document.value, ())))
    more = [f"{len(found) - MOST_NAMED:,} more fields"] if found[MOST_NAMED:] else []
    return found[:MOST_NAMED] + more


def _children(value: Any, bookkeeping: Set[str]) -> Iterator[tuple[str | int, Any]]:
    if isinstance(value, list):
        yield from enumerate(value)
    elif isinstance(value, dict):
        yield from ((name, each) for name, each in value.items() if key(name) not in bookkeeping)


def _says_something(value: Any, bookkeeping: Set[str], depth: int) -> bool:
    if not isinstance(value, list | dict):
        return value not in _EMPTY
    held = (each for _, each in _children(value, bookkeeping))
    return depth > _DEEPEST or any(_says_something(each, bookkeeping, depth + 1) for each in held)


def _in_words(trail: Trail) -> str:
    steps = [
        str(step) for step in trail if isinstance(step, str) and key(step) not in ("system", "data")
    ]
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", ": ".join(step[:40] for step in steps))
    return f"“{spaced.lower().encode(errors='replace').decode()}”"

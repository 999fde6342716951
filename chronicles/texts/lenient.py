"""JSON with comments, trailing commas, single quotes and bare keys."""

import json
import re
from collections.abc import Callable
from typing import Any

import json5

# json5 reads about 100,000 characters a second, so it gets only short texts that `json` refuses.
LONGEST = 64_000

_FILLER = re.compile(r"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+")


class BrokenJson(ValueError):
    def __init__(self, text: str, position: int) -> None:
        self.position = position
        self.line = text.count("\n", 0, position) + 1
        self.column = position - text.rfind("\n", 0, position)
        near = " ".join(text[position : position + 25].split())
        self.place = f"near {near}" if near else "where the text ends"
        super().__init__(f"The JSON breaks on line {self.line}, {self.place}.")


def next_value(text: str, start: int) -> int | None:
    """Where something other than space and comments comes next, if it does."""
    filler = _FILLER.match(text, start)
    return filler.end() if filler and filler.end() < len(text) else None


def value_at(
    text: str, start: int = 0, *, pairs: Callable[[Any], Any] | None = None
) -> tuple[Any, int]:
    """The value that begins there, and where it ends. Deep nesting raises RecursionError."""
    try:
        return json.JSONDecoder(strict=False, object_pairs_hook=pairs).raw_decode(text, start)
    except json.JSONDecodeError as error:
        # Where a string that never ends began is of more use than where the text runs out.
        if len(text) > LONGEST or error.msg.startswith("Unterminated"):
            raise BrokenJson(text, error.pos) from None
    value, problem, end = json5.parse(
        text, start=start, strict=False, consume_trailing=False, object_pairs_hook=pairs
    )
    if problem:
        raise BrokenJson(text, end)
    return value, end

"""Reads what a browser sends over the socket."""

import json
from typing import Any

from django.http import QueryDict

LARGEST_FRAME = 256 * 1024
MOST_VALUES = 1000


def parse(text: str | None) -> dict[str, Any]:
    """The frame's JSON object, or an empty one if it is anything else."""
    try:
        frame = json.loads(text or "")
    except (ValueError, RecursionError):
        return {}
    return frame if isinstance(frame, dict) else {}


def form_data(frame: dict[str, Any]) -> QueryDict:
    """The fields of a press as a POST would have brought them."""
    data = QueryDict(mutable=True)
    for name, given in frame.items():
        values = given if isinstance(given, list) else [given]
        # JSON can spell half of a surrogate pair, which no database will store.
        texts = [
            str(v).encode(errors="replace").decode() for v in values[:MOST_VALUES] if v is not None
        ]
        if texts:
            data.setlist(name, texts)
    return data

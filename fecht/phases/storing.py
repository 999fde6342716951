"""A phase list as the database and exports keep it."""

import json
from functools import lru_cache
from typing import Any

from fecht.phases import pasted, reading
from fecht.phases.keys import keys_of
from fecht.phases.rules import Phases

FORMAT = "tabletwin-phases"


def dump(phases: Phases) -> dict[str, Any]:
    return {"format": FORMAT, "version": reading.VERSION, "phases": list(map(keys_of, phases))}


def load(stored: object) -> Phases:
    return _load(json.dumps(stored))


# Every press and every drawing of a fecht reads its list.
@lru_cache(maxsize=256)
def _load(text: str) -> Phases:
    return reading.phases_in(json.loads(text, object_pairs_hook=pasted.Pairs))

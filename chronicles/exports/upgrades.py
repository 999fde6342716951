"""Brings the rows of an older export forward, one version at a time.

A step changes one row, a dict as the file holds it, in place. A new field needs no step if its
default is right for old rows.
"""

from collections.abc import Callable
from typing import Any

from chronicles.exports.layout import VERSION

Step = Callable[[dict[str, Any]], None]


def _key_entry(row: dict[str, Any]) -> None:
    """Version 1 told where an entry's number came from only by the words of its working."""
    steps = ["Close combat already joined", "Ranged combat", "New close combat", "Everything else"]
    bases = {"typed in": "typed", "type one, or move them by hand": "to-be-typed"}
    row["basis"] = (bases | dict.fromkeys(steps, "step")).get(str(row.get("working")), "")


# By the version that a step reads, and then by the model's name in the file.
STEPS: dict[int, dict[str, Step]] = {1: {"initiative.entry": _key_entry}}


def bring_forward(row: dict[str, Any], model_name: str, version: int) -> None:
    for older in range(version, VERSION):
        if step := STEPS[older].get(model_name):
            step(row)

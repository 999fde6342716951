from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

GROUP = "Group"  # Its label among a sheet's details, so that it is copied and exported with them.


def group_in(details: object) -> str:
    """`details` is as stored, which for a sheet that cannot be read may be anything."""
    return str(details.get(GROUP, "")) if isinstance(details, dict) else ""


def grouped(npcs: Iterable[T], details_of: Callable[[T], object]) -> list[tuple[str, list[T]]]:
    """By the alphabet, and those of no group last."""
    groups: dict[str, list[T]] = {}
    for npc in npcs:
        groups.setdefault(group_in(details_of(npc)), []).append(npc)
    return sorted(groups.items(), key=lambda group: (not group[0], group[0].casefold()))

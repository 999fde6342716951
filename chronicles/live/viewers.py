"""Who is looking, and how much of that a panel is told."""

from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID

# Not None, which would equal the empty column that a member who left leaves behind.
NOBODY = UUID(int=0)


@dataclass(frozen=True, slots=True)
class Viewer:
    is_storyteller: bool
    coteries: frozenset[UUID] = frozenset()
    member_id: UUID = NOBODY
    is_shared_screen: bool = False
    whispers_from: int = 0  # See `Member`.


class Who(Enum):
    EVERYONE = auto()
    STORYTELLERS = auto()
    PLAYERS = auto()
    NO_SEAT = auto()  # For a panel that only the shared screen shows.

    def includes(self, *, is_storyteller: bool) -> bool:
        return self in (Who.EVERYONE, Who.STORYTELLERS if is_storyteller else Who.PLAYERS)


# A panel names one of these as `shared`. It is rendered once for each distinct result and is
# told nothing more, so it cannot put one person's secret into a view that others share.


def by_role(viewer: Viewer) -> Viewer:
    return Viewer(viewer.is_storyteller)


def by_coterie(viewer: Viewer) -> Viewer:
    return by_role(viewer) if viewer.is_storyteller else Viewer(False, viewer.coteries)


def by_member(viewer: Viewer) -> Viewer:
    return viewer


def as_a_player(viewer: Viewer) -> Viewer:
    """For a panel that looks the same to a storyteller as to a player."""
    return Viewer(is_storyteller=False)

"""Who plays each seat, by name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from chronicles.members.models import Member
from tabletwin.games.computer.search import STRENGTHS


@dataclass(frozen=True)
class Seat:
    index: int
    holder: str
    name: str
    is_vacant: bool  # Its holder has left the chronicle.

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def is_computer(self) -> bool:
        return self.holder in STRENGTHS


def seating(holders: Sequence[str], members: Iterable[Member]) -> list[Seat]:
    """A name that several seats share gets each one's number."""
    known = dict.fromkeys(STRENGTHS, "Computer") | {str(each.pk): each.name for each in members}
    names = [known.get(holder, "Empty seat") for holder in holders]
    return [
        Seat(
            i, holder, name if names.count(name) == 1 else f"{name} ({i + 1})", holder not in known
        )
        for i, (holder, name) in enumerate(zip(holders, names, strict=True))
    ]


def holders(members: Iterable[Member]) -> list[tuple[str, str]]:
    """Whoever can take a seat, as a form's choices."""
    people = [(str(member.pk), member.name) for member in members]
    return [*people, *((strength, f"Computer, {strength}") for strength in STRENGTHS)]

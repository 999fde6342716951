"""A match's state is one flat list of immutable values, so a copy costs one `list.copy`.

The flow is compiled to operations. Each changes the state and returns the next, or None on
reaching a point where somebody, or chance, has to move.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from tabletwin.games.language import limits
from tabletwin.games.language.problems import Fault, Position, fault

State: TypeAlias = list[Any]
Getter: TypeAlias = Callable[[State], Any]
Op: TypeAlias = Callable[[State], Any]
Link: TypeAlias = Callable[[Op], Op]  # Given what follows, gives the first operation.

POINT = 0  # Where play waits, or None at the end.
FUEL = 1
LOG = 2  # A list of entries, or None when nobody is listening.
WINNERS = 3  # Set by `win`.
CLOCK = 4  # Counts the units by which the computer looks ahead.

# Who knows something is a set of bits: one for each seat, and one for onlookers.
EVERYONE = -1
ONLOOKER = 1 << limits.PLAYERS
SOMEBODY = ONLOOKER << 1  # No viewer has this bit. It tells a hand from a face-down pile.


def key_of(*parts: Any) -> str:
    """A move as it is stored and pressed. Several dice or cards count in any order."""

    def name(part: Any) -> str:
        if not isinstance(part, tuple):
            return str(getattr(part, "name", part))
        return f"[{','.join(sorted(map(name, part), key=lambda each: (len(each), each)))}]"

    return " ".join(map(name, parts))


class Point:
    """A place in the flow where play waits for a move."""

    by_chance = True

    def moves(self, s: State) -> Sequence[Any]:
        """What can happen. Chance lists an outcome once for each share that it has."""
        raise NotImplementedError

    def apply(self, s: State, move: Any) -> Op | None:
        raise NotImplementedError

    def key(self, move: Any) -> str:
        return key_of(move)

    def wait(self, s: State) -> None:
        s[POINT] = self

    def plays_by(self, **compiled: Callable[..., Any]) -> None:
        """Takes its `moves` or its `apply` from a template, in place of a method."""
        for name, function in compiled.items():
            setattr(self, name, function)


def advance(s: State, move: Any) -> None:
    op = s[POINT].apply(s, move)
    while op:
        op = op(s)


def finish(s: State) -> None:
    s[POINT] = None


def exhausted(at: Position) -> Fault:
    hint = "Check that each loop can end, and that its lists are short."
    return fault(at, "The game works on and on here without anyone deciding anything.", hint)


def too_large(at: Position) -> Fault:
    return fault(at, f"A number here has left the range of ±{limits.NUMBER:,}.", "Keep it smaller.")


def too_many_items(at: Position) -> Fault:
    return fault(at, f"This list has over {limits.LIST:,} items.", "Use fewer.")


def too_many_choices(at: Position, hint: str) -> Fault:
    return fault(at, f"This offers more than {limits.CHOICES:,} choices.", hint)


def too_long(at: Position) -> Fault:
    return fault(
        at,
        "The match has gone on too long.",
        f"Make sure that it ends within {limits.MOVES:,} moves.",
    )

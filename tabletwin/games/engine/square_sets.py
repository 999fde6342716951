"""Lists the squares of a set of bits by looking up several bits at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletwin.games.engine.state import Getter
from tabletwin.games.engine.templates import expression, numbered

_WIDTH = 12  # Bits that are looked up at once.


class _Stretch(dict[int, tuple[Any, ...]]):
    """The things that each pattern of some neighbouring bits stands for, as far as it was asked."""

    def __init__(self, things: Mapping[int, Any], shift: int) -> None:
        self.things = [(1 << n, things.get(1 << shift + n)) for n in range(_WIDTH)]

    def __missing__(self, pattern: int) -> tuple[Any, ...]:
        self[pattern] = found = tuple(thing for bit, thing in self.things if pattern & bit)
        return found


def stretches(things: Mapping[int, Any]) -> list[_Stretch]:
    """For `listed`, from the thing that each bit stands for."""
    return [_Stretch(things, shift) for shift in range(0, max(things).bit_length(), _WIDTH)]


def listed(bits: Getter, tables: Sequence[_Stretch]) -> Getter:
    """The things that some bits stand for, from the lowest bit up."""
    later = (f"*table{n}[held >> {n * _WIDTH} & mask]" for n in range(1, len(tables)))
    template = f"[*table0[(held := bits(s)) & mask], {', '.join(later)}]"
    if len(tables) == 1:
        template = "table0[bits(s)]"
    return expression(template, bits=bits, mask=(1 << _WIDTH) - 1, **numbered("table", tables))

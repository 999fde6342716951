"""Lists the squares of a set of bits by looking up several bits at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletwin.games.engine.state import Getter
from tabletwin.games.engine.templates import expression, numbered

_WIDTH = 12  # Bits that are looked up at once.


class _Stretch:
    """The things that each pattern of some neighbouring bits stands for, as far as it was asked."""

    def __init__(self, things: Mapping[int, Any], shift: int) -> None:
        self.things, self.shift = things, shift
        # A plain dict, since one with `__missing__` takes twice as long to read.
        self.known: dict[int, tuple[Any, ...]] = {}

    def work_out(self, pattern: int) -> tuple[Any, ...]:
        bits = (1 << self.shift + n for n in range(_WIDTH) if pattern >> n & 1)
        self.known[pattern] = found = tuple(self.things[bit] for bit in bits)
        return found


def stretches(things: Mapping[int, Any]) -> list[_Stretch]:
    """For `listed`, from the thing that each bit stands for."""
    return [_Stretch(things, shift) for shift in range(0, max(things).bit_length(), _WIDTH)]


def listed(bits: Getter, tables: Sequence[_Stretch]) -> Getter:
    """The things that some bits stand for, from the lowest bit up."""
    patterns = ["(held := bits(s))", *(f"held >> {table.shift}" for table in tables[1:])]
    parts = [
        f"known{n}[key] if (key := {pattern} & mask) in known{n} else work_out{n}(key)"
        for n, pattern in enumerate(patterns)
    ]
    return expression(
        f"[{', '.join(f'*({part})' for part in parts)}]" if len(parts) > 1 else parts[0],
        bits=bits,
        mask=(1 << _WIDTH) - 1,
        **numbered("known", [table.known for table in tables]),
        **numbered("work_out", [table.work_out for table in tables]),
    )

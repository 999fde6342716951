"""The table as a seat sees it, with nothing made up for the rest.

A move can be tried on it for as long as the rules look only at what is in sight. Once they look at
anything else they raise a Fault, which tells the caller that the outcome is not known.
"""

from typing import NoReturn

from tabletwin.games.computer.guessing import Guesser
from tabletwin.games.engine.state import State
from tabletwin.games.language.problems import Fault


class _Masked:
    def _refuse(self, *_: object) -> NoReturn:
        raise Fault

    __bool__ = __index__ = __hash__ = __getattr__ = __format__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __len__ = __iter__ = __reversed__ = __contains__ = __getitem__ = _refuse
    __neg__ = __abs__ = __invert__ = _refuse
    __add__ = __sub__ = __mul__ = __floordiv__ = __mod__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rfloordiv__ = __rmod__ = _refuse
    __and__ = __or__ = __xor__ = __lshift__ = __rshift__ = _refuse
    __rand__ = __ror__ = __rxor__ = __rlshift__ = __rrshift__ = _refuse


def masked(guesser: Guesser) -> State:
    s, layout = guesser.known.copy(), guesser.layout
    hidden = [*guesser.others, *(binding.slot for binding in guesser.variables)]
    hidden += [pile for places in guesser.places.values() for pile, _ in places]
    for address, grid in layout.boards.items():
        if not layout.sight(guesser.known, address) & guesser.viewer:
            hidden += grid.slots
    for slot in hidden:
        s[slot] = _Masked()
    return s

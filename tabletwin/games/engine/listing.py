"""Compiles the search for the ways in which an action can be taken."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from textwrap import indent
from typing import TYPE_CHECKING, Any

from tabletwin.games.engine.piles import in_order
from tabletwin.games.engine.scope import Layout
from tabletwin.games.engine.square_sets import listed, stretches
from tabletwin.games.engine.state import Getter, State, exhausted, too_many_choices
from tabletwin.games.engine.templates import (
    all_of,
    constant,
    expression,
    numbered,
    raising,
    routine,
)
from tabletwin.games.language import limits
from tabletwin.games.language.flow import Node
from tabletwin.games.language.model import Card
from tabletwin.games.language.problems import fault

if TYPE_CHECKING:
    from tabletwin.games.engine.offers import Offer

_REMEMBERED_HANDS = 4_096
# There is one of these for each argument but the last, each within the one before.
_FOR_EACH_VALUE = """\
values{n} = source{n}(s)
s[FUEL] = fuel = s[FUEL] - cost * len(values{n})
if fuel < 0 and values{n}: out_of_fuel()
for chosen{n} in values{n}:
    s[slot{n}] = chosen{n}
{inner}"""
_FOR_EACH_CANDIDATE = """\
if (tried := tried + len(values := source{n}(s))) > most: too_many()
for chosen{n} in values:
    s[slot{n}] = chosen{n}
{inner}"""
_PAYING_FOR_CANDIDATES = """\
s[FUEL] = fuel = s[FUEL] - cost * tried
if fuel < 0 and tried: out_of_fuel()"""


def moves_of_a_step(step: Node, offers: Sequence[Offer], me: int) -> Getter:
    if all(offer.is_plain for offer in offers):
        return constant([(offer,) for offer in offers])

    def refuse(s: State, found: Sequence[Any]) -> None:
        if found:
            raise too_many_choices(step.at, "Split it into two steps.")
        hint = "Say under “if_stuck” what happens then, or add an action that is always open."
        raise fault(step.at, f"Player {s[me] + 1} can do nothing here.", hint)

    lists = numbered("moves", [offer.listing.moves for offer in offers])
    found = f"[{', '.join(f'*{name}(s)' for name in lists)}]" if len(lists) > 1 else "moves0(s)"
    template = f"found if 0 < len(found := {found}) <= most else refuse(s, found)"
    return expression(template, most=limits.CHOICES, refuse=refuse, **lists)


class Listing:
    """An offer's open `moves`, whether it `is_open`, and its `candidates` with their reasons."""

    def __init__(self, offer: Offer, layout: Layout) -> None:
        self.offer, self.layout = offer, layout
        self.sources = [each.source if each.distinct else each.values for each in offer.arguments]
        move = f"(offer, {', '.join(f'chosen{n}' for n in range(len(self.sources)))})"
        self.candidates = self._search(f"found.append(({move}, reason(s)))")
        is_allowed = self._is_allowed()
        if offer.arguments:
            moves = self._all_values() or self._search(f"if holds(s): found.append({move})")
            any_move = self._search("if holds(s): return True")
        else:
            moves, any_move = constant(((offer,),)), constant(True)
        self.moves = expression("moves(s) if allowed(s) else ()", moves=moves, allowed=is_allowed)
        self.is_open = all_of([is_allowed, any_move])

    def _is_allowed(self) -> Getter:
        """Whether the action is shown, and not closed whatever is chosen."""
        offer = self.offer
        tests = [offer.when] if offer.when else []
        if limit := offer.action.limit:
            has_uses_left = "s[uses + s[me]] < times"
            tests.append(expression(has_uses_left, uses=offer.uses, me=offer.me, times=limit.times))
        return all_of([*tests, *(holds for holds, _ in offer.needs)])

    def _all_values(self) -> Getter | None:
        """The moves of an action that chooses one thing, and takes any."""
        offer, values = self.offer, self.sources[0]
        if len(self.sources) > 1 or offer.argument_needs:
            return None
        if squares := self.layout.square_sets.get(values):
            moves = {square.bit: (offer, square) for square in squares.grid.squares}
            return listed(squares.bits, stretches(moves))
        if (argument := offer.arguments[0]).is_one_of_a_pile:
            return self._cards_of(argument.source)
        return lambda s: [(offer, each) for each in values(s)]

    def _cards_of(self, pile: Getter) -> Getter:
        move_with = cache(lambda card: (self.offer, card))

        @lru_cache(_REMEMBERED_HANDS)
        def moves_of(hand: tuple[Card, ...]) -> tuple[Any, ...]:
            return tuple(map(move_with, sorted(dict.fromkeys(hand), key=in_order)))

        return expression("moves_of(hand(s))", moves_of=moves_of, hand=pile)

    def _search(self, innermost: str) -> Getter:
        offer, loops, last = self.offer, innermost, len(self.sources) - 1
        for n in range(last, -1, -1):
            loop = _FOR_EACH_CANDIDATE if n == last else _FOR_EACH_VALUE
            loops = loop.format(n=n, inner=indent(loops, "    "))

        def reason(s: State) -> Any:
            return next((why for holds, why in offer.argument_needs if not holds(s)), "")

        return routine(
            f"found, tried = [], 0\n{loops}\n{_PAYING_FOR_CANDIDATES}\nreturn found",
            offer=offer,
            holds=all_of([holds for holds, _ in offer.argument_needs]),
            reason=reason,
            cost=offer.cost,
            out_of_fuel=raising(exhausted, offer.action.at),
            most=limits.CHOICES,
            too_many=raising(too_many_choices, offer.action.at, "Split it into two steps."),
            **numbered("source", self.sources),
            **numbered("slot", [each.slot for each in offer.arguments]),
        )

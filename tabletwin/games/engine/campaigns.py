"""Compiles a campaign: its scenarios in order, with the table laid anew between them."""

from collections import Counter

from tabletwin.games.engine import lasting, piles
from tabletwin.games.engine.compiling import chain, compile_block, compile_node, doing
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.loops import repeat
from tabletwin.games.engine.scope import Layout, Scope
from tabletwin.games.engine.state import LOG, Link, Op, State
from tabletwin.games.language import flow
from tabletwin.games.language.model import Card, Pile


@compile_node.register
def _campaign(node: flow.Campaign, scope: Scope) -> Link:
    def scenario(inner: Scope) -> Link:
        links, number = [compile_block((each,), inner) for each in node.body], inner.frames[-1].slot

        def link(after: Op) -> Op:
            firsts = [each(after) for each in links]
            return lambda s: firsts[s[number] - 1]

        return link

    def between(inner: Scope) -> Link:
        inner.layout.cost += len(inner.layout.spots)
        renew = doing(lambda s: _renew(s, node, inner.layout))
        whole, number = chain([compile_block(node.between, inner), renew]), inner.frames[-1].slot

        def link(after: Op) -> Op:
            first = whole(after)
            return lambda s: first if s[number] > 1 else after

        return link

    return repeat(node, node, scope, scenario, between)


def _renew(s: State, node: flow.Campaign, layout: Layout) -> None:
    renewed = [at for at, spot in layout.spots.items() if spot.component.name not in node.carries]
    emptied = [at for at in renewed if isinstance(layout.spots[at].component, Pile)]
    loose: dict[int, Counter[Card]] = {pile: Counter(s[pile]) for pile in emptied}
    for address in renewed:
        end = address + layout.widths[address]
        s[address:end] = layout.start[address:end]
    lasting.forget(s, layout, renewed)
    _return_cards(s, loose, layout)
    if s[LOG] is not None:
        s[LOG].append(Logged(Event("renewed", node)))


def _return_cards(s: State, loose: dict[int, Counter[Card]], layout: Layout) -> None:
    """Cards that lie in a pile which carries over are missing from the one where they began.

    Any other card goes back there, to its holder's own such pile if each player has one.
    """
    free = sum(loose.values(), Counter[Card]())
    for pile in loose:
        for position in reversed(range(len(s[pile]))):
            if free[s[pile][position]] > 0:
                free[s[pile][position]] -= 1
            else:
                piles.take(s, pile, position)
    carried = [
        at
        for at, spot in layout.spots.items()
        if isinstance(spot.component, Pile) and at not in loose
    ]
    filled = set()
    for pile, cards in loose.items():
        for card in sorted((cards & free).elements(), key=piles.in_order):
            homes = [at for at in (*carried, *loose) if card in layout.start[at]]
            own = (at for at in homes if layout.spots[at].owner == layout.spots[pile].owner)
            free[card] -= 1
            filled.add(home := next(own, homes[0]))
            piles.put(s, home, card, layout.viewers[home])
    for home in filled:
        if not layout.viewers[home]:
            piles.shuffle(s, home)

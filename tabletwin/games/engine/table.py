"""Lays a model's components out in the state."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from tabletwin.games.engine.boards import Grid
from tabletwin.games.engine.events import Spot
from tabletwin.games.engine.scope import Figure, Layout, Scope
from tabletwin.games.engine.secrets import is_fixed
from tabletwin.games.engine.state import EVERYONE, FUEL, SOMEBODY, Getter, State, exhausted
from tabletwin.games.engine.values import fixed, seats, value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.model import (
    Board,
    Card,
    Component,
    Counter,
    Dice,
    Figures,
    Flag,
    Marker,
    Note,
    Pile,
    Sheet,
)
from tabletwin.games.language.problems import error, quoted

Work = Callable[[Expression], Any]  # Works out a starting value, for the item in hand.


def lay_out(layout: Layout) -> None:
    """A component's second slot says who has been shown it. Piles and boards have their own."""
    for component in layout.model.table.values():
        members: dict[Any, int] = {}
        for owner in range(layout.seats) if component.is_owned else [None]:
            scope = Scope(layout, None if owner is None else layout.slots(owner))
            if isinstance(component, Board):
                members[owner] = _board(component, owner, scope)
            elif isinstance(component, Figures):
                members |= _figures(component, owner, scope)
            else:
                members |= _plain(component, owner, scope)
            _check_size(layout, component)
        layout.members[component] = members
    for name, sight in layout.model.sights.items():
        _watch(layout.model.table[name], sight, layout)
    if any(change.lasts for change in layout.model.every(flow.Set)):
        layout.lasting = layout.slots(())


def _put_out(spot: Spot, slots: Sequence[Any], layout: Layout) -> int:
    address = layout.addresses[spot] = layout.slots(*slots)
    layout.spots[address], layout.widths[address] = spot, len(slots)
    layout.bounds[address], own = (None, None), 1 << (spot.owner or 0)
    layout.viewers[address] = {
        "everyone": EVERYONE,
        "owner": own,
        "others": SOMEBODY | ((1 << layout.seats) - 1) & ~own,
        "some": SOMEBODY,
        "nobody": 0,
    }[spot.component.seen_by]
    layout.has_secrets |= spot.component.seen_by != "everyone"
    if len(layout.spots) > limits.SPOTS:
        message = f"There are more than {limits.SPOTS:,} things on the table."
        raise error(spot.component.at, message, "Use fewer, or have them “per” shorter lists.")
    return address


def _watch(component: Component, sight: Expression, layout: Layout) -> None:
    """In `seen_by`, `me` is the component's owner."""

    def watchers(owner: int | None) -> Getter:
        get = seats(sight, Scope(layout, None if owner is None else layout.slots(owner)))

        def mask(s: State) -> int:
            # Looking costs the game nothing, so that it plays alike with a log and without.
            fuel, s[FUEL] = s[FUEL], limits.FUEL
            found, s[FUEL] = get(s), fuel
            return sum(1 << seat for seat in found)

        return mask

    addresses, is_settled = layout.instances(component), is_fixed(sight)
    by_owner = {owner: watchers(owner) for owner in {layout.spots[a].owner for a in addresses}}
    for address in addresses:
        watcher = by_owner[layout.spots[address].owner]
        if is_settled:
            layout.viewers[address] |= watcher(layout.start)
        else:
            layout.watchers[address] = watcher


def _check_size(layout: Layout, last: Component) -> None:
    piles = (at for at, spot in layout.spots.items() if isinstance(spot.component, Pile))
    for count, most, things in (
        (sum(len(layout.start[at]) for at in piles), limits.CARDS, "cards"),
        (sum(len(grid.squares) for grid in layout.boards.values()), limits.SQUARES, "squares"),
        (len(layout.figures), limits.FIGURES, "figures"),
    ):
        if count > most:
            raise error(
                last.at, f"There are more than {most:,} {things} on the table.", "Use fewer."
            )


def _board(board: Board, owner: int | None, scope: Scope) -> int:
    layout, size = scope.layout, [fixed(side, scope) for side in board.plan.size]
    grid = Grid(board, len(layout.start), layout.seats, size, owner)
    shown = [] if board.seen_by == "everyone" else [(0,) * len(grid.squares)]
    address = _put_out(Spot(board, owner), [0] * len(grid.slots) + shown, layout)
    layout.boards[address] = grid
    layout.grids.setdefault(board, grid)
    for cell, seat, kind in board.plan.start:
        if not (square := grid.at.get((cell.column, cell.row))):
            message = f"This diagram has a piece where {quoted(board.name)} has no space."
            raise error(cell.at, message, "Draw it in the same shape.")
        if seat < layout.seats:
            grid.put(layout.start, square, seat, kind)
    for area in (each for each in layout.model.areas.values() if each.board == board.name):
        is_home = area.per_player and not (board.per_player and len(area.spaces) == 1)
        if is_home and len(area.spaces) < layout.seats:
            message = f"{quoted(area.name)} names spaces for only {len(area.spaces)} of the seats."
            raise error(area.at, message, "Give a list with an entry for each seat.")
        own = area.spaces[owner : owner + 1] if is_home and owner is not None else area.spaces
        layout.areas.setdefault(area, []).extend(map(grid.find, own))
    return address


def _figures(figures: Figures, owner: int | None, scope: Scope) -> dict[Figure, int]:
    layout, kinds, found = scope.layout, fixed(figures.kinds, scope), {}
    start = fixed(figures.start, scope) if figures.start else None
    if kinds is None or (start and not holds_figures(start.grid)):
        hint = "Name its kind, and a space of a map that all share and see."
        raise error(figures.at, "This figure cannot be put out.", hint)
    numbered = [(kinds, 0)] if figures.type is Type.FIGURE else _copies(kinds)
    for kind, number in numbered:
        whose = figures.name if owner is None else f"{figures.name}:{owner + 1}"
        name = f"{whose}:{kind.name}:{number}" if number else f"{whose}:{kind.name}"
        label = f"{kind.label} {number}" if number else kind.label
        figure = Figure(name, label, kind, number, owner, len(layout.start))
        found[figure] = _put_out(Spot(replace(figures, item=figure), owner), (start, 0), layout)
        layout.figures.append(figure)
    return found


def holds_figures(grid: Grid) -> bool:
    return grid.board.seen_by == "everyone" and not grid.board.per_player


def _copies(kinds: Sequence[Card]) -> list[tuple[Card, int]]:
    return [
        (kind, number if kind.copies > 1 else 0)
        for kind in dict.fromkeys(kinds)
        for number in range(1, kind.copies + 1)
    ]


def _items(component: Component, owner: int | None, layout: Layout) -> Iterator[Any]:
    if not (per := component.per):
        yield None
    elif per.items:
        yield from per.items
    else:
        for key, address in layout.members[layout.model.table[per.name]].items():
            if not per.is_owned or layout.spots[address].owner == owner:
                yield from [key] if isinstance(key, Figure) else layout.boards[address].squares


def _worker(component: Component, scope: Scope) -> Work:
    """Compiles each expression once, however many items it is worked out for."""
    layout, s = scope.layout, scope.layout.start

    @cache
    def compiled(expression: Expression) -> tuple[Getter, int]:
        before = layout.cost
        return value(expression, scope), 1 + layout.cost - before

    def work(expression: Expression) -> Any:
        get, cost = compiled(expression)
        s[FUEL] -= cost
        if s[FUEL] < 0:
            raise exhausted(component.at)
        return get(s)

    return work


def _plain(component: Component, owner: int | None, scope: Scope) -> dict[Any, int]:
    layout, s, found = scope.layout, scope.layout.start, {}
    slot = scope.bind(component.per.variable) if component.per else 0
    if isinstance(component, Pile):
        scope.bind(component.variable)

    work = _worker(component, scope)
    for item in _items(component, owner, layout):
        member = component
        if slot:
            s[slot], label = item, f"{component.label} of {item_label(item)}"
            member = replace(component, item=item, label=label)
        address = _put_out(Spot(member, owner), _contents(component, work, scope), layout)
        found[layout.key(component, owner, item)] = address
        if isinstance(component, Counter):
            layout.bounds[address] = _bounds(component, work)
        if isinstance(component, Dice):
            layout.dice[address] = work(component.number) if component.number else component.count
        if isinstance(component, Pile):
            _check_size(layout, component)
        if isinstance(item, Figure):
            item.counters.append(address)
    return found


def family_label(member: Component) -> str:
    """The label of a component that is `per` something, without that of its item."""
    return member.label.removesuffix(f" of {item_label(member.item)}")


def item_label(item: Any) -> str:
    label = str(getattr(item, "label", item))
    return (
        f"{item.grid.plan.space} {label}" if label.isdecimal() and hasattr(item, "grid") else label
    )


def _contents(component: Component, work: Work, scope: Scope) -> tuple[Any, ...]:
    match component:
        case Flag() | Note():
            return component.start, 0
        case Counter() | Marker():
            return work(component.start), 0
        case Pile():
            return _pile(component, work, scope)
        case Dice(number=Expression() as number) if not 1 <= work(number) <= limits.DICE:
            message = f"With these options there would be {work(number):,} dice."
            raise error(number.at, message, f"Keep them from 1 to {limits.DICE}.")
        case Sheet():
            return (None,) * len(component.boxes), 0
    return (), 0


def _bounds(counter: Counter, work: Work) -> tuple[int | None, int | None]:
    least, most = (work(e) if e else None for e in (counter.least, counter.most))
    start = work(counter.start)
    if (least is not None and start < least) or (most is not None and start > most):
        raise error(
            counter.at, f"This starts at {start}, outside its limits.", "Check min and max."
        )
    if counter.track and (most or 0) - (least or 0) > limits.TRACK:
        raise error(counter.at, f"This track is longer than {limits.TRACK}.", "Shorten it.")
    return least, most


def _pile(pile: Pile, work: Work, scope: Scope) -> tuple[Any, ...]:
    slot, cards = scope.variables[pile.variable].slot, []
    for card in pile.cards.cards if pile.cards else ():
        scope.layout.start[slot] = card
        if pile.only is None or work(pile.only):
            cards.extend([card] * card.copies)
    if pile.shuffled:
        return tuple(cards), (0,) * len(cards), 0, len(cards)
    # The first card in the model lies on top of a stack.
    return tuple(reversed(cards) if pile.stacked else cards), (EVERYONE,) * len(cards), 0, 0

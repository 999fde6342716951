"""Compiles how figures come, move and go."""

from tabletwin.games.engine import lasting
from tabletwin.games.engine.boards import Square
from tabletwin.games.engine.compiling import chain, compile_node, consulting, doing
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.pieces import square_of
from tabletwin.games.engine.scope import NOBODY, Figure, Layout, Scope
from tabletwin.games.engine.state import EVERYONE, FUEL, LOG, Link, State
from tabletwin.games.engine.table import holds_figures
from tabletwin.games.engine.values import player, value
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Me, Type
from tabletwin.games.language.model import Card, Figures
from tabletwin.games.language.problems import fault, quoted


def _put(s: State, node: flow.Node, layout: Layout, figure: Figure, to: Square | None) -> None:
    if (was := s[figure.address]) is to:
        return
    spot = layout.spots[figure.address]
    assert isinstance(spot.component, Figures)
    if to and not (holds_figures(to.grid) and spot.component.on in ("", to.grid.board.name)):
        message = f"{quoted(figure.label)} cannot stand on {quoted(to.grid.board.name)}."
        raise fault(node.at, message, "Figures stand on their own map, which all share and see.")
    s[figure.address : figure.address + 2] = to, 0
    if s[LOG] is not None:
        kind = "walked" if was and to else "entered" if to else "left"
        event = Event(kind, node, target=spot, values=(figure, *filter(None, (was, to))))
        s[LOG].append(Logged(event, audience=layout.sight(s, figure.address)))


@compile_node.register
def _move_figure(node: flow.MoveFigure, scope: Scope) -> Link:
    get, is_one = value(node.figure, scope), node.figure.type is Type.FIGURE
    where = square_of(node.square, scope) if node.square else None

    def move(s: State) -> None:
        figures = [each for each in ([get(s)] if is_one else get(s)) if each]
        square = where(s) if where and figures else None
        s[FUEL] -= len(figures)
        for figure in figures:
            _put(s, node, scope.layout, figure, square)

    return chain([*consulting(node, scope, node.figure, node.square), doing(move)])


@compile_node.register
def _add_figure(node: flow.AddFigure, scope: Scope) -> Link:
    layout, get, where = scope.layout, value(node.kind, scope), square_of(node.square, scope)
    box: dict[tuple[Card, int | None], list[Figure]] = {}
    for figure in layout.figures:
        if layout.spots[figure.address].component.type is Type.FIGURES:
            box.setdefault((figure.kind, figure.owner), []).append(figure)
    is_owned = any(owner is not None for _, owner in box) and scope.me is not None
    whose = node.player or (Me(node.at, Type.PLAYER) if is_owned else None)
    owner = player(whose, scope) if whose else None
    is_seen = all(layout.viewers[f.address] == EVERYONE for each in box.values() for f in each)
    slot = scope.bind(node.variable, EVERYONE if is_seen else NOBODY) if node.variable else 0
    layout.cost += len(layout.figures)

    def add(s: State) -> None:
        kind, seat = get(s), owner(s) if owner else None
        figures = box.get((kind, seat)) or box.get((kind, None))
        if kind and not figures:
            hint = "List it under “figures”, and say with “for” whose it is if they are per player."
            raise fault(node.at, f"There is no figure of {quoted(kind.label)}.", hint)
        figure = next((each for each in figures or () if not s[each.address]), None)
        if slot:
            s[slot] = figure
        if slot and not is_seen:
            s[slot + 1] = layout.viewers[figure.address] if figure else 0
        if figure:
            _renew(s, layout, figure)
            _put(s, node, layout, figure, where(s))

    return chain([*consulting(node, scope, node.kind, node.square), doing(add)])


def _renew(s: State, layout: Layout, figure: Figure) -> None:
    """A figure from the box has its counters as they start. Cards stay where they are."""
    counters = [at for at in figure.counters if layout.spots[at].component.kind != "pile"]
    lasting.forget(s, layout, counters)
    for address in counters:
        s[address : address + 2] = layout.start[address : address + 2]

"""What some seats see of a state. Nothing here holds anything that they may not know."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from tabletwin.games.engine import piles
from tabletwin.games.engine.boards import Grid, Square
from tabletwin.games.engine.decisions import AtOnce, Seated, Throw
from tabletwin.games.engine.functions import bonus_progress, sheet_total
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.loops import END, ITEMS
from tabletwin.games.engine.offers import Move, Offer
from tabletwin.games.engine.results import Outcome
from tabletwin.games.engine.scope import Frame
from tabletwin.games.engine.state import ONLOOKER, POINT, State
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Type, Variable
from tabletwin.games.language.model import Board, Card, Component, Dice, Model, Pile, Sheet, walk


@dataclass(frozen=True)
class CardView:
    back: str  # The name of its set.
    face: Card | None
    could_be: tuple[Card, ...] = ()  # What the clues that were told leave, if there are any.


@dataclass(frozen=True)
class SheetView:
    written: tuple[int | None, ...]  # By box.
    worth: tuple[int | None, ...]  # For each box that the viewer could fill with what lies there.
    bonuses: tuple[int, ...]  # The points so far towards each bonus.
    total: int


@dataclass(frozen=True)
class SpotView:
    """`value` depends on the component's kind.

    counter, flag, note: the value, or None if it is hidden
    marker: the seat that holds it, or None
    pile: a CardView for each card, from the bottom up
    dice: each die's face, or None if it is hidden; empty before the first roll
    board: rows from the top down, of (square, the seat whose piece is there or None, its kind)
    sheet: a SheetView
    figures: one figure's square, or None if it is hidden or in the box
    """

    component: Component
    owner: int | None
    value: Any
    least: int | None = None
    most: int | None = None
    is_hidden: bool = False  # From this viewer, though parts may have been shown.
    dice: int = 0


@dataclass(frozen=True)
class Choice:
    """An action with its arguments, or a skill's outcome. It is open unless it has a reason."""

    seat: int
    action: flow.Action | flow.Outcome
    arguments: tuple[Any, ...]  # None at all if the action is closed whatever is chosen.
    key: str  # What to pass to `Match.play`.
    reason: str = ""


@dataclass(frozen=True)
class Crumb:
    """A node that play is inside. A loop also says which pass this is."""

    node: flow.Node
    unit: str | None = None
    number: int | None = None
    of: int | None = None
    seat: int | None = None
    figure: str = ""
    is_over: bool = False  # A campaign is between this scenario and the next.

    def __str__(self) -> str:
        if self.figure:
            return f"{self.unit}: {self.figure} · {self.number}/{self.of}"
        if isinstance(self.node, flow.Campaign):
            return f"{'after ' if self.is_over else ''}scenario {self.number}/{self.of}"
        if self.seat is not None:
            return f"{self.unit}: player {self.seat + 1} · {self.number}/{self.of}"
        return f"{self.unit} {self.number}"


@dataclass(frozen=True)
class View:
    table: tuple[SpotView, ...]
    path: tuple[Crumb, ...]  # From the outermost node to the step that waits.
    waiting: tuple[int, ...]
    choices: tuple[Choice, ...]
    committed: tuple[Choice, ...]  # The viewer's own choices, until everyone has chosen.
    outcome: Outcome | None
    named: tuple[tuple[Variable, Any], ...] = ()  # What `as`, `choose` and `with` have named here.

    @property
    def breadcrumb(self) -> str:
        return ", ".join(str(crumb) for crumb in self.path if crumb.unit)


def mask_of(seats: Collection[int]) -> int:
    return sum(1 << seat for seat in set(seats)) | ONLOOKER


def view(game: Game, state: State, seats: Collection[int]) -> View:
    s, viewer = state.copy(), mask_of(seats)
    point: Seated | None = s[POINT]
    waiting = point.waiting(s) if point else ()
    offered = tuple(c for seat in waiting if seat in seats for c in choices(s, seat))
    table = tuple(_spot(game, s, address, viewer, offered) for address in game.layout.spots)
    if point is None:
        outcome = game.judge.outcome(s)
        return View(table, (), (), (), (), outcome)
    path = _path(point.scope.frames, s)
    made = sorted(s[point.chosen], key=lambda each: each[0]) if isinstance(point, AtOnce) else ()
    committed = tuple(_choice(point, seat, move) for seat, move in made if seat in seats)
    if isinstance(point.node, flow.Step) and point.node.hides_actor:
        # How long each seat takes would tell who has something to decide.
        waiting = tuple(seat for seat in range(game.seats) if seat in waiting or seat not in seats)
    return View(table, path, waiting, offered, committed, None, _named(point, s, viewer))


def _named(point: Seated, s: State, viewer: int) -> tuple[tuple[Variable, Any], ...]:
    # A subflow's parameter may share a slot with its argument, and is the nearer name.
    nearest = {binding.slot: (name, binding) for name, binding in point.scope.variables.items()}
    return tuple(
        (name, s[slot])
        for slot, (name, binding) in nearest.items()
        if not binding.tracked or s[slot + 1] & viewer
    )


def choices(state: State, seat: int) -> list[Choice]:
    """A waiting seat's choices, open and closed."""
    s = state.copy()
    point = s[POINT]
    point.turn_to(s, seat)
    if isinstance(point, Throw):
        return [Choice(seat, each, (), each.name) for each in point.outcomes]
    return [
        _choice(point, seat, move, reason)
        for offer in point.offered(s)
        for move, reason in _candidates(offer, s)
    ]


def how_many(of_one_action: Sequence[Choice]) -> str:
    """For an action that picks several dice or cards: “3” or “up to 3”."""
    picks = [choice.arguments[-1] for choice in of_one_action if choice.arguments]
    sizes = {len(pick) for pick in picks if isinstance(pick, tuple)}
    return f"{'up to ' if len(sizes) > 1 else ''}{max(sizes)}" if sizes else ""


def _candidates(offer: Offer, s: State) -> list[tuple[Move, str]]:
    if reason := offer.refusal(s):
        return [((offer,), reason)]
    return list(offer.candidates(s)) or [((offer,), "there is nothing to choose")]


def _choice(point: Any, seat: int, move: Move, reason: str = "") -> Choice:
    return Choice(seat, move[0].action, move[1:], point.key(move), reason)


def _path(frames: Sequence[Frame], s: State) -> tuple[Crumb, ...]:
    """A campaign counts on before it runs `between`, but to its players nothing new has begun."""
    crumbs = [_crumb(frame, s) for frame in frames]
    for place, (crumb, inner) in enumerate(pairwise(crumbs)):
        if isinstance(crumb.node, flow.Campaign) and inner.node in walk(crumb.node.between):
            assert crumb.number
            crumbs[place] = replace(crumb, number=crumb.number - 1, is_over=True)
    return tuple(crumbs)


def _crumb(frame: Frame, s: State) -> Crumb:
    if not isinstance(frame.node, flow.Loop):
        return Crumb(frame.node)
    number, end, items = s[frame.slot], s[frame.slot + END], s[frame.slot + ITEMS]
    if frame.node.over and frame.node.over.type is Type.FIGURES:
        place = (number - 1) % len(items)
        return Crumb(frame.node, frame.unit, place + 1, len(items), figure=items[place].label)
    if frame.player is None:
        return Crumb(frame.node, frame.unit, number, end if isinstance(end, int) else None)
    return Crumb(frame.node, frame.unit, (number - 1) % len(items) + 1, len(items), s[frame.player])


def _spot(game: Game, s: State, address: int, viewer: int, offered: tuple[Choice, ...]) -> SpotView:
    layout, value = game.layout, s[address]
    (component, owner), seen = layout.spots[address], bool(layout.sight(s, address) & viewer)
    if isinstance(component, Pile):
        value = _pile(game.model, s, address, component, None if seen else viewer)
    elif isinstance(component, Board):
        value = _board(s, layout.boards[address], None if seen else viewer)
    elif not (seen := seen or bool(s[address + 1] & viewer)):
        value = (None,) * len(value) if isinstance(component, Dice | Sheet) else None
    if isinstance(component, Sheet):
        value = _sheet(game, s, component, value, [c for c in offered if owner in (None, c.seat)])
    dice = layout.dice.get(address, 0)
    return SpotView(component, owner, value, *layout.bounds[address], not seen, dice)


def _pile(
    model: Model, s: State, address: int, pile: Pile, viewer: int | None
) -> tuple[CardView, ...]:
    """With no viewer, the pile is in full sight."""
    if viewer is None:
        cards = [(card, True) for card in s[address]]
    else:
        cards = piles.as_seen(s, address, viewer, ordered=pile.seen_by in ("nobody", "others"))
    views = [CardView(card.back, card if known else None) for card, known in cards]
    for place, knowers in enumerate(s[address + piles.KNOWN] if pile.seen_by == "others" else ()):
        if knowers >= 1 << piles.CLUES:
            kinds = model.card_sets[views[place].back].cards
            could_be = tuple(kind for kind in kinds if piles.could_be(kind, knowers))
            views[place] = replace(views[place], could_be=could_be)
    return tuple(views)


def _board(s: State, grid: Grid, viewer: int | None) -> tuple[Any, ...]:
    def content(square: Square) -> tuple[Square, int | None, str]:
        if viewer is None or s[grid.shown][square.number - 1] & viewer:
            return square, grid.owner(s, square), grid.kind(s, square)
        return square, None, ""

    rows = (
        [grid.at.get((c, r)) for c in range(1, grid.width + 1)] for r in range(grid.height, 0, -1)
    )
    return tuple(tuple(map(content, filter(None, row))) for row in rows)


def _sheet(game: Game, s: State, sheet: Sheet, written: Any, offered: list[Choice]) -> SheetView:
    worth = []
    for box in sheet.boxes:
        seat = next((c.seat for c in offered if not c.reason and box in c.arguments), None)
        s[game.previewer] = seat
        worth.append(None if seat is None else game.previews[box](s))
    bonuses = tuple(bonus_progress(bonus, written) for bonus in sheet.bonuses)
    return SheetView(written, tuple(worth), bonuses, sheet_total(sheet, written))

"""Compiles what is done with dice, boards and score sheets."""

from collections.abc import Sequence

from tabletwin.games.engine.boards import Square
from tabletwin.games.engine.compiling import compile_node, doing, seat_of, waiting_at
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.scope import Scope
from tabletwin.games.engine.secrets import require_seen
from tabletwin.games.engine.state import FUEL, LOG, Getter, Link, Op, Point, State
from tabletwin.games.engine.templates import (
    Later,
    constant,
    expression,
    raising,
    routine,
    routine_of_a_move,
    statements,
)
from tabletwin.games.engine.values import address, maybe, player, value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.model import Dice, Sheet
from tabletwin.games.language.problems import fault, quoted

DIE_COST = 50
# A die that is still to be rolled shows 0.
_PICKING_UP = """
    slot = where(s)
    held = holding(s[slot], keep(s)) if keeps else ()
    s[slot] = held or (0,) * (min(count(s), dice[slot]) if counts else dice[slot])
    s[slot + 1] = 0
    if 0 in s[slot]:
        return wait
    if s[LOG] is not None and not held: tell(s)
    return after
"""
_PUTTING = """
    square = get(s)
    taken, bit = square.grid.address, square.bit
    if is_plain and not s[taken] & bit and s[LOG] is None:
        s[taken] |= bit
        s[taken + 1 + owner(s)] |= bit
    else:
        put(s, square, owner(s), kind(s))
"""
_MOVING = """
    source, target = start(s), end(s)
    grid, both = source.grid, source.bit | target.bit
    slides = is_open and target.grid is grid and s[grid.address] & both == source.bit != both
    if slides and s[LOG] is None:
        for slot in grid.slots:
            if s[slot] & both: s[slot] ^= both
    else:
        step(s, source, target)
"""
_LANDING = """
    faces = [*s[slot := where(s)]]
    faces[faces.index(0)] = s[face]
    s[slot] = tuple(faces)
    if 0 in faces:
        return wait
    if s[LOG] is not None: tell(s)
    return after
"""


class Die(Point):
    def __init__(self, sides: int, slot: int, after: Op, dice: Getter | None = None) -> None:
        self.faces, self.slot, self.after = range(1, sides + 1), slot, after
        self.dice = dice  # The address of the dice that it is one of, if it lies on the table.
        apply = routine_of_a_move("s[slot] = move\nreturn after", slot=slot, after=after)
        self.plays_by(moves=constant(tuple(self.faces)), apply=apply)


@compile_node.register
def _roll_die(node: flow.RollDie, scope: Scope) -> Link:
    slot = scope.bind(node.variable)
    scope.layout.cost += DIE_COST

    def link(after: Op) -> Op:
        def rolled(s: State) -> Op:
            if s[LOG] is not None:
                s[LOG].append(
                    Logged(Event("rolled", node, seat_of(s, scope.named_me), values=(s[slot],)))
                )
            return after

        return waiting_at(Die(node.sides, slot, rolled))

    return link


def _holding(dice: Sequence[int], kept: Sequence[int]) -> tuple[int, ...]:
    """The dice in their places, with 0 for each that is to be rolled."""
    left, held = list(kept), []
    for face in dice:
        held.append(face if face in left else 0)
        if face in left:
            left.remove(face)
    return tuple(held)


@compile_node.register
def _roll_dice(node: flow.RollDice, scope: Scope) -> Link:
    layout, dice = scope.layout, node.dice.component
    assert isinstance(dice, Dice)
    where, keep, face = address(node.dice, scope), maybe(node.keep, scope), layout.slots(None)
    count = maybe(node.count, scope)
    if node.count:
        require_seen(node.count, scope, by_me=False)
    layout.cost += DIE_COST * (dice.count or limits.DICE)

    def tell(s: State) -> None:
        faces = s[slot := where(s)]
        event = Event("rolled", node, seat_of(s, scope.named_me), None, layout.spots[slot], faces)
        s[LOG].append(Logged(event, (layout.sight(s, slot),) * len(faces)))

    def link(after: Op) -> Op:
        values = {"where": where, "tell": tell, "after": after, "wait": Later(lambda: wait)}
        wait: Op = waiting_at(Die(dice.sides, face, routine(_LANDING, face=face, **values), where))
        return routine(
            _PICKING_UP,
            keeps=bool(keep),
            keep=keep or constant(()),
            holding=_holding,
            counts=bool(count),
            count=count or constant(0),
            dice=layout.dice,
            **values,
        )

    return link


def square_of(node: Expression, scope: Scope) -> Getter:
    off = raising(fault, node.at, "This square is off the board.", "Check its column and row.")
    return expression("get(s) or off()", get=value(node, scope), off=off)


def _change(s: State, square: Square, seat: int | None, kind: str = "") -> None:
    """On a hidden board, whoever was shown this square loses sight of it."""
    square.grid.put(s, square, seat, kind)
    if square.grid.board.seen_by != "everyone":
        square.grid.show(s, square, 0)


@compile_node.register
def _put(node: flow.Put, scope: Scope) -> Link:
    layout, is_one = scope.layout, node.square.type is Type.SQUARE
    get = (square_of if is_one else value)(node.square, scope)
    owner = player(node.player, scope) if node.player else constant(None)
    chosen = maybe(node.chosen_kind, scope)

    def kind_of(s: State) -> str:
        return (getattr(named := chosen(s), "name", named) or "") if chosen else node.kind

    def put(s: State, square: Square, seat: int | None, kind: str) -> None:
        if chosen and kind not in square.grid.kinds:
            message = f"{quoted(kind)} is no kind of piece of {quoted(square.grid.board.name)}."
            raise fault(node.at, message, "Add it to the board’s “kinds”.")
        _change(s, square, seat, kind)
        if s[LOG] is not None:
            board = square.grid.address
            event = Event("placed", node, seat, None, layout.spots[board], (square,))
            s[LOG].append(Logged(event, audience=layout.sight(s, board)))

    def put_all(s: State) -> None:
        squares, seat, kind = get(s), owner(s), kind_of(s)
        s[FUEL] -= len(squares)
        for square in filter(None, squares):
            put(s, square, seat, kind)

    if not is_one:
        return doing(put_all)
    # The commonest case is written out: a piece of no special kind, for an empty square in sight.
    boards = [grid.board for grid in layout.grids.values()]
    is_plain = all(board.seen_by == "everyone" and not board.kinds for board in boards)
    is_plain &= bool(node.player) and not chosen
    kind = kind_of if chosen else constant(node.kind)
    return doing(statements(_PUTTING, get=get, owner=owner, kind=kind, is_plain=is_plain, put=put))


@compile_node.register
def _move_piece(node: flow.MovePiece, scope: Scope) -> Link:
    layout = scope.layout

    def move(s: State, source: Square, target: Square) -> None:
        if (seat := source.grid.owner(s, source)) is None:
            raise fault(node.at, f"There is no piece on {source.name}.", "Check its owner first.")
        kind = source.grid.kind(s, source)
        _change(s, source, None)
        _change(s, target, seat, kind)
        if s[LOG] is not None:
            left, reached = (layout.sight(s, q.grid.address) for q in (source, target))
            board = layout.spots[target.grid.address]
            event = Event("stepped", node, seat, None, board, (source, target))
            s[LOG].append(Logged(event, audience=left & reached))

    start, end = square_of(node.source, scope), square_of(node.target, scope)
    is_open = all(grid.board.seen_by == "everyone" for grid in layout.grids.values())
    return doing(statements(_MOVING, start=start, end=end, is_open=is_open, step=move))


@compile_node.register
def _write(node: flow.Write, scope: Scope) -> Link:
    sheet, spots = node.sheet.component, scope.layout.spots
    assert isinstance(sheet, Sheet)
    get, where = value(node.box, scope), address(node.sheet, scope)
    worth = {box: value(box.worth, scope) for box in sheet.boxes}

    def link(after: Op) -> Op:
        def op(s: State) -> Op:
            box, written = get(s), s[slot := where(s)]
            if box not in worth or written[box.index] is not None:
                message = f"{quoted(box.label)} is no empty box of {quoted(sheet.name)}."
                raise fault(node.at, message, "Choose it from “empty(…)” of the same sheet.")
            points = worth[box](s)
            s[slot] = (*written[: box.index], points, *written[box.index + 1 :])
            s[slot + 1] = 0
            if s[LOG] is not None:
                event = Event("wrote", node, None, None, spots[slot], (box, points))
                s[LOG].append(Logged(event, audience=scope.layout.sight(s, slot)))
            return after

        return op

    return link

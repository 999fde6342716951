"""Compiles what is done with dice, boards and score sheets."""

from collections.abc import Sequence
from typing import Any

from tabletwin.games.engine.boards import Square
from tabletwin.games.engine.compiling import compile_node, doing, seat_of
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.scope import Scope
from tabletwin.games.engine.secrets import require_seen
from tabletwin.games.engine.state import FUEL, LOG, Getter, Link, Op, Point, State
from tabletwin.games.engine.values import address, maybe, player, value
from tabletwin.games.language import flow, limits
from tabletwin.games.language.expressions import Expression, Type
from tabletwin.games.language.model import Dice, Sheet
from tabletwin.games.language.problems import fault, quoted

DIE_COST = 50


class Die(Point):
    def __init__(self, sides: int, slot: int, after: Op, dice: Getter | None = None) -> None:
        self.faces, self.slot, self.after = range(1, sides + 1), slot, after
        self.dice = dice  # The address of the dice that it is one of, if it lies on the table.

    def moves(self, s: State) -> Sequence[int]:
        return self.faces

    def apply(self, s: State, move: int) -> Op:
        s[self.slot] = move
        return self.after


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

        return Die(node.sides, slot, rolled).wait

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

    def link(after: Op) -> Op:
        def start(s: State) -> Op:
            slot = where(s)
            held = _holding(s[slot], keep(s)) if keep else ()
            most = layout.dice[slot]
            number = min(count(s), most) if count else most
            s[slot], s[slot + 1] = held or (0,) * number, 0
            return die.wait if 0 in s[slot] else after if held else told

        def landed(s: State) -> Op:
            faces = s[slot := where(s)]
            place = faces.index(0)
            s[slot] = faces = (*faces[:place], s[face], *faces[place + 1 :])
            return die.wait if 0 in faces else told

        def told(s: State) -> Op:
            if s[LOG] is not None:
                faces = s[slot := where(s)]
                event = Event(
                    "rolled", node, seat_of(s, scope.named_me), None, layout.spots[slot], faces
                )
                s[LOG].append(Logged(event, (layout.sight(s, slot),) * len(faces)))
            return after

        die = Die(dice.sides, face, landed, where)
        return start

    return link


def square_of(node: Expression, scope: Scope) -> Getter:
    get = value(node, scope)

    def on_the_board(s: State) -> Any:
        if (square := get(s)) is None:
            raise fault(node.at, "This square is off the board.", "Check its column and row.")
        return square

    return on_the_board


def _change(s: State, square: Square, seat: int | None, kind: str = "") -> None:
    """On a hidden board, whoever was shown this square loses sight of it."""
    square.grid.put(s, square, seat, kind)
    if square.grid.board.seen_by != "everyone":
        square.grid.show(s, square, 0)


@compile_node.register
def _put(node: flow.Put, scope: Scope) -> Link:
    layout, is_one = scope.layout, node.square.type is Type.SQUARE
    get = (square_of if is_one else value)(node.square, scope)
    owner = player(node.player, scope) if node.player else None
    chosen = maybe(node.chosen_kind, scope)

    def put(s: State, square: Square, seat: int | None, kind: str) -> None:
        if chosen and kind not in square.grid.kinds:
            message = f"{quoted(kind)} is no kind of piece of {quoted(square.grid.board.name)}."
            raise fault(node.at, message, "Add it to the board’s “kinds”.")
        _change(s, square, seat, kind)
        if s[LOG] is not None:
            board = square.grid.address
            event = Event("placed", node, seat, None, layout.spots[board], (square,))
            s[LOG].append(Logged(event, audience=layout.sight(s, board)))

    def link(after: Op) -> Op:
        def op(s: State) -> Op:
            where, seat, kind = get(s), owner(s) if owner else None, node.kind
            if chosen:
                kind = getattr(named := chosen(s), "name", named) or ""
            if is_one:
                put(s, where, seat, kind)
                return after
            s[FUEL] -= len(where)
            for square in filter(None, where):
                put(s, square, seat, kind)
            return after

        return op

    return link


@compile_node.register
def _move_piece(node: flow.MovePiece, scope: Scope) -> Link:
    ends, spots = (square_of(node.source, scope), square_of(node.target, scope)), scope.layout.spots

    def move(s: State) -> None:
        source, target = (end(s) for end in ends)
        if (seat := source.grid.owner(s, source)) is None:
            raise fault(node.at, f"There is no piece on {source.name}.", "Check its owner first.")
        kind = source.grid.kind(s, source)
        _change(s, source, None)
        _change(s, target, seat, kind)
        if s[LOG] is not None:
            board = spots[target.grid.address]
            left, reached = (scope.layout.sight(s, end.grid.address) for end in (source, target))
            event = Event("stepped", node, seat, None, board, (source, target))
            s[LOG].append(Logged(event, audience=left & reached))

    return doing(move)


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

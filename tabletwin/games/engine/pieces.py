"""Compiles what is done with dice, boards and score sheets."""

from collections.abc import Sequence

from ..language import flow
from ..language.model import Dice, Sheet
from ..language.problems import fault, quoted
from .compiling import compile_node, seat_of
from .events import Entry, Event
from .scope import Scope
from .state import LOG, Link, Op, Point, State
from .values import address, maybe, player, value

DIE_COST = 50


class Die(Point):
    def __init__(self, sides: int, slot: int, after: Op) -> None:
        self.faces, self.slot, self.after = range(1, sides + 1), slot, after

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
                s[LOG].append(Entry(Event("rolled", node, seat_of(s, scope.me), values=(s[slot],))))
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
    layout.cost += DIE_COST * dice.count

    def link(after: Op) -> Op:
        def start(s: State) -> Op:
            slot = where(s)
            held = _holding(s[slot], keep(s)) if keep else ()
            s[slot], s[slot + 1] = held or (0,) * dice.count, 0
            return die.wait if 0 in s[slot] else after

        def landed(s: State) -> Op:
            faces = s[slot := where(s)]
            place = faces.index(0)
            s[slot] = faces = (*faces[:place], s[face], *faces[place + 1 :])
            if 0 in faces:
                return die.wait
            if s[LOG] is not None:
                event = Event("rolled", node, seat_of(s, scope.me), None, layout.spots[slot], faces)
                s[LOG].append(Entry(event, (layout.viewers[slot],) * len(faces)))
            return after

        die = Die(dice.sides, face, landed)
        return start

    return link


@compile_node.register
def _put(node: flow.Put, scope: Scope) -> Link:
    get, spots = value(node.square, scope), scope.layout.spots
    owner = player(node.player, scope) if node.player else None

    def link(after: Op) -> Op:
        def op(s: State) -> Op:
            if (square := get(s)) is None:
                raise fault(node.at, "This square is off the board.", "Check its column and row.")
            taken, seat = square.grid.address, owner(s) if owner else None
            if s[taken] & square.bit:
                for slot in range(taken, taken + 1 + square.grid.seats):
                    s[slot] &= ~square.bit
            if seat is not None:
                s[taken] |= square.bit
                s[taken + 1 + seat] |= square.bit
            if s[LOG] is not None:
                s[LOG].append(Entry(Event("placed", node, seat, None, spots[taken], (square,))))
            return after

        return op

    return link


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
            if s[LOG] is not None:
                s[LOG].append(Entry(Event("wrote", node, None, None, spots[slot], (box, points))))
            return after

        return op

    return link

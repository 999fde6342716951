"""The game master's commands for the fecht, its phases and its turns."""

import re

from chronicles.feed import actions as feed
from chronicles.live.presses import Refusal
from fecht import access
from fecht.commands.naming import Typed, take_name
from fecht.course import actions as course
from fecht.phases import actions as phase_lists
from fecht.phases import pasted, reading, words
from fecht.phases.values import BadPhases
from fecht.rules import Position
from fecht.turns import actions as turns

_WHERE = re.compile(r"(>>|>|<)?\s*([0-9]{1,6})?\s*(drop)?", re.IGNORECASE)


def start(typed: Typed) -> None:
    course.start(typed.table, typed.member)


def end(typed: Typed) -> None:
    course.end(typed.fecht, typed.member)


def hand_on(typed: Typed) -> None:
    person, _ = take_name(typed.text.removeprefix("@"), typed.table.chronicle.members.all())
    if not person:
        raise Refusal("Name somebody at the table, as in !gm @name.")
    course.hand_on(typed.fecht, typed.member, person)


def set_phases(typed: Typed) -> str | None:
    if not typed.text:
        _list_phases(typed)
        return None
    access.check_directs(typed.fecht, typed.member)
    try:
        phases = reading.read(typed.text)
    except BadPhases as error:
        raise Refusal(f"{error} The old phases stay.") from None
    course.set_phases(typed.fecht, typed.member, phases)
    phase_lists.keep_pasted(typed.member, phases)
    return "The phases are set."


def set_sides(typed: Typed) -> None:
    sides = typed.text.split(",")
    if "[" in typed.text:
        try:
            sides = pasted.loads(typed.text)
        except pasted.Unreadable as error:
            raise Refusal(str(error)) from None
    if not (typed.text and type(sides) is list and all(type(side) is str for side in sides)):
        raise Refusal('Name the sides, as in !sides ["Players", "Monsters"].')
    course.set_sides(typed.fecht, typed.member, [side.strip() for side in sides])


def go(typed: Typed) -> None:
    if not typed.text:
        _list_phases(typed)
        return
    found = _WHERE.fullmatch(typed.text)
    if not (found and (found[1] or found[2])):
        raise Refusal("Write !p >, !p >>, !p <, !p 2 or !p >2.")
    try:
        to = _destination(typed, found[1], int(found[2]) if found[2] else None)
        course.go(typed.fecht, typed.member, to, drop=bool(found[3]))
    except course.WouldDrop as warning:
        raise Refusal(f"{warning} To go on, send !p {typed.text} drop") from None


def turn(typed: Typed) -> None:
    fecht, member = typed.fecht, typed.member
    if not fecht.round:
        course.go(fecht, member, Position(1, 1))
        if turns.is_open(fecht) and not typed.text:
            return
    if not typed.text:
        turns.open_next(fecht, member)
    elif turns.is_open(fecht):
        raise Refusal("A turn is open. Bring them into it with !turn-add, or end it first.")
    else:
        _call(typed, instead=False)


def join_turn(typed: Typed, *, instead: bool) -> None:
    if not turns.is_open(typed.fecht):
        raise Refusal("No turn is open. Give them one with !turn @name.")
    _call(typed, instead=instead)


def force_end(typed: Typed, *, keep: bool) -> None:
    turns.force_end(typed.fecht, typed.member, keep=keep)


def _call(typed: Typed, *, instead: bool) -> None:
    if not (named := typed.take_named()) or typed.text:
        raise Refusal("Name each fighter with @, as in @name @other.")
    # With @everyone, those who are out are passed over and not complained of.
    able = [fighter for fighter in named if fighter.is_fighting] or named
    turns.call(typed.fecht, typed.member, able, instead=instead)


def _destination(typed: Typed, arrow: str | None, number: int | None) -> Position:
    at, count = typed.fecht.position, len(typed.fecht.phases)
    if arrow == ">>":
        return Position(at.round + 1, 1 if number is None else number)
    if number is not None:
        return at.forward_to(number) if arrow == ">" else Position(at.round or 1, number)
    if not (to := at.following(count) if arrow == ">" else at.preceding(count)):
        raise Refusal("No phase came before this one.")
    return to


def _list_phases(typed: Typed) -> None:
    fecht = typed.fecht
    now = fecht.phase_number if fecht.round else None
    lines = [
        f"{number}. {title}{' (now)' if number == now else ''}: {summary}"
        for number, (title, summary) in enumerate(words.outline(fecht.phases), 1)
    ]
    feed.note(typed.member, "Phases", lines)

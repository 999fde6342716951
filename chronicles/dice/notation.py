"""Rolls the general notation: 1d6+3, 8d10>=7, (dex + wits)d10."""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from lark import Token
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive, v_args

from chronicles.dice.chance import BadRoll, Die, practice_die
from chronicles.dice.grammar import LONGEST, comments_in, parse
from chronicles.dice.results import FUDGE, Face, Result, Worth
from chronicles.dice.throws import MOST_SIDES, Cup, Throw, dropped_among, meets

LARGEST = 10**12
_TRIALS = 12

Lookup = Callable[[str], int]  # A name as it was typed gives its number, or raises BadRoll.

OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
}
FUNCTIONS: dict[str, Callable[[Fraction], Fraction | int]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
    "abs": abs,
}


def no_names(name: str) -> int:
    raise BadRoll(f"“{name}” is not dice or a number, and there is no sheet to find it on.")


def roll(text: str, die: Die, lookup: Lookup = no_names) -> Result:
    rolling = _Rolling(die, lookup)
    try:
        amount = rolling.transform(parse(text))
    except VisitError as error:
        raise error.orig_exc from None
    return Result(
        faces=tuple(rolling.faces),
        total=int(amount.total) if amount.total.denominator == 1 else round(float(amount.total), 4),
        successes=math.floor(amount.counted) if rolling.counts else None,
        working=" · ".join([text.strip(), *dict.fromkeys(rolling.readings)]),
    )


def check(text: str) -> None:
    """Raise BadRoll for what no sheet could make rollable. Any name passes as a trait."""
    roll(text, practice_die(), lambda name: 3)


def gives_names_away(text: str, lookup: Lookup) -> bool:
    """Whether the dice are too little to hide the numbers that the names stand for.

    So it is when the figure never varies, as in (str + brawl) and (str)d1, and when one more for
    each name moves it out of its whole range, as in str * 10 + 1d6.
    """

    def figures(more: int) -> list[float]:
        die = practice_die()
        return [roll(text, die, lambda name: lookup(name) + more).value for _ in range(_TRIALS)]

    if not names_in(text):
        return False
    try:
        plain, raised = figures(0), figures(1)
    except BadRoll:
        return True
    return min(plain) == max(plain) or min(raised) > max(plain) or max(raised) < min(plain)


def names_in(text: str) -> list[str]:
    found = parse(text).scan_values(lambda leaf: isinstance(leaf, Token) and leaf.type == "NAME")
    return [str(name) for name in found]


def without_comment(text: str) -> tuple[str, str]:
    """Dice with no names in them, and the plain words that follow. Other text is left whole."""
    cuts = comments_in(text) if len(text) <= LONGEST else []
    for dice, words in [(text, ""), *cuts]:
        with suppress(BadRoll):
            return (text, "") if names_in(dice) else (dice, words)
    return text, ""


class Amount(NamedTuple):
    """A part of a roll worked out twice: with its dice added up, and with successes counted."""

    total: Fraction
    counted: Fraction


def _amount(total: Fraction | int, counted: Fraction | int) -> Amount:
    if not (-LARGEST <= total <= LARGEST and -LARGEST <= counted <= LARGEST):
        raise BadRoll(f"The numbers in a roll go up to {LARGEST:,}.")
    return Amount(Fraction(total), Fraction(counted))


def _whole(amount: Amount, what: str, least: int) -> int:
    if amount.counted.denominator != 1 or amount.counted < least:
        raise BadRoll(f"{what} must be a whole number from {least}, not {float(amount.counted):g}.")
    return int(amount.counted)


@v_args(inline=True)
class _Rolling(Transformer_NonRecursive[Token, Amount]):
    def __init__(self, die: Die, lookup: Lookup) -> None:
        super().__init__()
        self.cup = Cup(die)
        self.lookup = lookup
        self.faces: list[Face] = []
        self.counts = False
        self.readings: list[str] = []

    def number(self, digits: str) -> Amount:
        return _amount(Fraction(digits), Fraction(digits))

    def name(self, name: str) -> Amount:
        number = self.lookup(str(name))
        return _amount(number, number)

    def sign(self, sign: str, amount: Amount) -> Amount:
        return self.operation(_amount(0, 0), sign, amount)

    def operation(self, left: Amount, sign: str, right: Amount) -> Amount:
        try:
            return _amount(*map(OPERATIONS[sign], left, right))
        except ZeroDivisionError:
            raise BadRoll("That roll divides by zero.") from None

    def call(self, function: str, amount: Amount) -> Amount:
        return _amount(*map(FUNCTIONS[function.lower()], amount))

    def choice(self, function: str, *amounts: Amount) -> Amount:
        pick = min if function.lower() == "min" else max
        return _amount(pick(a.total for a in amounts), pick(a.counted for a in amounts))

    def computed(self, modifier: str, amount: Amount) -> str:
        return f"{modifier}{_whole(amount, 'A modifier’s number', 0)}"

    def opening(self) -> int:
        return len(self.faces)

    def member(self, amount: Amount) -> tuple[Amount, int]:
        """With the place among the faces where its dice end."""
        return amount, len(self.faces)

    def set(self, start: int, *parts: tuple[Amount, int] | str) -> Amount:
        """Its members are kept, dropped and compared as the dice of a throw are."""
        members = [part for part in parts if not isinstance(part, str)]
        throw = Throw(len(members), 1)
        for modifier in parts[len(members) :]:
            throw.modify(str(modifier))
        throw.check_as_set()
        self.readings += throw.readings()
        dropped = dropped_among([amount.counted for amount, _ in members], throw.keeps)
        for place, (_, end) in enumerate(members):
            if place in dropped:
                self.faces[start:end] = [
                    replace(face, worth=Worth.DROPPED) for face in self.faces[start:end]
                ]
            start = end
        kept = [amount for place, (amount, _) in enumerate(members) if place not in dropped]
        total = sum(amount.total for amount in kept)
        if not throw.succeeds:
            return _amount(total, sum(amount.counted for amount in kept))
        self.counts = True
        hits = sum(meets(amount.counted, throw.succeeds) for amount in kept)
        misses = [amount for amount in kept if not meets(amount.counted, throw.succeeds)]
        return _amount(total, hits - sum(meets(each.counted, throw.fails) for each in misses))

    def dice(self, count: Amount | None, sides: Amount | str, *modifiers: str) -> Amount:
        number = _whole(count, "The number of dice", 0) if count else 1
        throw = Throw(number, self._sides(sides))
        for modifier in modifiers:
            throw.modify(modifier)
        faces = self.cup.throw(throw)
        self.faces += faces
        self.readings += throw.readings()
        total = sum(face.value for face in faces if face.worth != Worth.DROPPED)
        if not throw.succeeds:
            return _amount(total, total)
        self.counts = True
        worths = [face.worth for face in faces]
        return _amount(total, worths.count(Worth.SUCCESS) - worths.count(Worth.BANE))

    def _sides(self, sides: Amount | str) -> int:
        if isinstance(sides, str):
            if sides.lower() == "f":
                return FUDGE
            sides = self.number(sides.replace("%", "100"))
        if sides.counted > MOST_SIDES:
            raise BadRoll(f"A die has at most {MOST_SIDES:,} sides.")
        return _whole(sides, "A die’s sides", 1)

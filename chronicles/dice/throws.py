"""One handful of dice in the general notation, such as 4d6kh3, with its modifiers."""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from chronicles.dice.chance import BadRoll, Die, check_count
from chronicles.dice.results import FUDGE, Face, Worth

MOST_SIDES = 1_000_000
MOST_THROWN = 10_000  # In one roll, with its explosions and rerolls.

COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_MODIFIER = re.compile(r"([a-z!]*)([<>=]*)(-?\d+)?")


@dataclass(frozen=True)
class Test:
    sign: str
    number: int


def meets(value: int, tests: Iterable[Test]) -> bool:
    return any(COMPARISONS[test.sign](value, test.number) for test in tests)


@dataclass
class Throw:
    count: int
    sides: int
    explosion: str = ""  # "!" adds a die, "!!" adds to the same die, "!p" adds a die less one.
    explodes: list[Test] = field(default_factory=list)
    rerolls: list[Test] = field(default_factory=list)
    rerolls_once: list[Test] = field(default_factory=list)
    keeps: list[tuple[str, int]] = field(default_factory=list)
    succeeds: list[Test] = field(default_factory=list)
    fails: list[Test] = field(default_factory=list)
    order: str = ""

    @property
    def values(self) -> range:
        return range(-1, 2) if self.sides == FUDGE else range(1, self.sides + 1)

    def modify(self, written: str) -> None:
        parts = _MODIFIER.fullmatch("".join(written.lower().split()))
        assert parts, "the grammar passes nothing else"
        word, sign, number = parts.groups()
        usual = self.values[-1] if word.startswith("!") else self.values[0]
        test = Test(sign or "=", int(number) if number else usual)
        if word.startswith("!"):
            self.explosion = word
            self.explodes.append(test)
        elif word.startswith(("k", "d")):
            self.keeps.append(({"k": "kh", "d": "dl"}.get(word, word), int(number or 1)))
        elif word.startswith("s"):
            self.order = word
        else:
            lists = {"r": self.rerolls, "ro": self.rerolls_once, "f": self.fails, "": self.succeeds}
            lists[word].append(test)

    def check(self) -> None:
        if self.fails and not self.succeeds:
            raise BadRoll("Failures need successes to cancel, as in 5d10>=6f1.")
        # A test changes its answer only beside its number, so these stand for every face.
        edges = {t.number + step for t in self.rerolls + self.explodes for step in (-1, 0, 1)}
        faces = {self.values[0], self.values[-1]} | {n for n in edges if n in self.values}
        staying = [value for value in faces if not meets(value, self.rerolls)]
        if not staying:
            raise BadRoll("Every face would be rerolled, so that roll would never end.")
        if all(meets(value, self.explodes) for value in staying):
            raise BadRoll("Every face would explode, so that roll would never end.")


class Cup:
    """Throws the handfuls of one roll, which share its limits."""

    def __init__(self, die: Die) -> None:
        self.die = die
        self.asked = 0
        self.thrown = 0

    def throw(self, throw: Throw) -> list[Face]:
        self.asked += throw.count
        check_count(self.asked)
        throw.check()
        faces = [face for _ in range(throw.count) for face in self._chain(throw)]
        for word, number in throw.keeps:
            faces = _keep(faces, word, number)
        if throw.order:
            faces.sort(key=lambda face: face.value, reverse=throw.order == "sd")
        return [_compared(face, throw) for face in faces]

    def _chain(self, throw: Throw) -> list[Face]:
        """One die, and those that it explodes into."""
        faces = self._settle(throw)
        last = faces[-1].value
        while meets(last, throw.explodes):
            *dropped, extra = self._settle(throw)
            last = extra.value
            if throw.explosion == "!!":
                faces[-1] = replace(faces[-1], value=faces[-1].value + last, again=True)
            else:
                value = last - (throw.explosion == "!p")
                faces += [*dropped, replace(extra, value=value, again=True)]
        return faces

    def _settle(self, throw: Throw) -> list[Face]:
        """The faces that were rerolled, then the one that stays."""
        values = [self._one(throw)]
        if meets(values[0], throw.rerolls_once):
            values.append(self._one(throw))
        while meets(values[-1], throw.rerolls):
            values.append(self._one(throw))
        dropped = [Face(value, throw.sides, Worth.DROPPED) for value in values[:-1]]
        return [*dropped, Face(values[-1], throw.sides, again=bool(dropped))]

    def _one(self, throw: Throw) -> int:
        self.thrown += 1
        if self.thrown > MOST_THROWN:
            raise BadRoll(f"That roll explodes or rerolls past {MOST_THROWN:,} dice.")
        return throw.values[self.die(len(throw.values)) - 1]


def _keep(faces: list[Face], word: str, number: int) -> list[Face]:
    places = [place for place, face in enumerate(faces) if face.worth != Worth.DROPPED]
    places.sort(key=lambda place: faces[place].value, reverse=word.endswith("h"))
    dropped = set(places[number:] if word.startswith("k") else places[:number])
    return [replace(f, worth=Worth.DROPPED) if i in dropped else f for i, f in enumerate(faces)]


def _compared(face: Face, throw: Throw) -> Face:
    if face.worth == Worth.DROPPED or not throw.succeeds:
        return face
    if meets(face.value, throw.succeeds):
        return replace(face, worth=Worth.SUCCESS)
    return replace(face, worth=Worth.BANE if meets(face.value, throw.fails) else Worth.MISS)

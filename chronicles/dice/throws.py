"""One handful of dice in the general notation, such as 4d6kh3, with its modifiers."""

import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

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
    "!=": operator.ne,
}
_MODIFIER = re.compile(r"(![!p]?|[a-z]*)(!=|[<>=]*)(-?\d+)?")
# Foundry's words for what Roll20's also say.
_SAME_AS = {"x": "!", "rr": "r", "cs": "", "df": "f", "k": "kh", "d": "dl"}
_KEEPING = {
    "kh": "keeps the highest",
    "kl": "keeps the lowest",
    "dh": "drops the highest",
    "dl": "drops the lowest",
}


@dataclass(frozen=True)
class Test:
    sign: str
    number: int

    @property
    def in_words(self) -> str:
        return {
            ">": f"{self.number + 1} or more",
            ">=": f"{self.number} or more",
            "<": f"{self.number - 1} or less",
            "<=": f"{self.number} or less",
            "=": f"{self.number}",
            "!=": f"anything but {self.number}",
        }[self.sign]


def meets(value: int | Fraction, tests: Iterable[Test]) -> bool:
    return any(COMPARISONS[test.sign](value, test.number) for test in tests)


@dataclass
class Throw:
    count: int
    sides: int
    # "!" adds a die, "!!" adds to the same die, "!p" adds a die less one, "xo" adds one at most.
    explosion: str = ""
    explodes: list[Test] = field(default_factory=list)
    rerolls: list[Test] = field(default_factory=list)
    rerolls_once: list[Test] = field(default_factory=list)
    keeps: list[tuple[str, int]] = field(default_factory=list)
    succeeds: list[Test] = field(default_factory=list)
    fails: list[Test] = field(default_factory=list)
    order: str = ""
    least: int | None = None
    most: int | None = None

    @property
    def values(self) -> range:
        return range(-1, 2) if self.sides == FUDGE else range(1, self.sides + 1)

    def modify(self, written: str) -> None:
        parts = _MODIFIER.fullmatch("".join(written.lower().split()))
        assert parts, "the grammar passes nothing else"
        spelled, sign, number = parts.groups()
        word = _SAME_AS.get(spelled, spelled)
        usual = self.values[0] if word.startswith("r") else self.values[-1]
        test = Test(sign or "=", int(number) if number else usual)
        if spelled == "x" and test.sign == "=" and test.number not in self.values:
            raise BadRoll(f"x{number} explodes on a face that the die lacks. To multiply, write *.")
        if word in ("!", "!!", "!p", "xo"):
            self.explosion = word
            self.explodes.append(test)
        elif word in _KEEPING:
            self.keeps.append((word, int(number or 1)))
        elif word == "min":
            self.least = test.number
        elif word == "max":
            self.most = test.number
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
        if self.explosion != "xo" and all(meets(value, self.explodes) for value in staying):
            raise BadRoll("Every face would explode, so that roll would never end.")

    def check_as_set(self) -> None:
        plain = Throw(self.count, self.sides, keeps=self.keeps, succeeds=self.succeeds)
        if replace(self, fails=[], order="") != plain:
            raise BadRoll("A group in { } is only kept, dropped or compared, as in {1d8,1d6}kh1.")
        if self.count == 1 and (self.keeps or self.succeeds):
            raise BadRoll("A group in { } needs a comma. For one handful, write 4d6kh3 or 4d6>=5.")
        self.check()

    def readings(self) -> list[str]:
        """What it does, in words, wherever other tools read the same signs in another way."""
        said = [
            f"{test.in_words} {verb}"
            for tests, verb in [
                (self.succeeds, "succeeds"),
                (self.fails, "cancels a success"),
                (self.explodes, "explodes"),
                (self.rerolls_once, "is rerolled once"),
            ]
            for test in tests
            if test.sign in ("<", ">", "!=")
        ]
        said += [f"{test.in_words} is rerolled as often as it comes" for test in self.rerolls]
        if len(self.keeps) > 1:
            steps = [f"{_KEEPING[word]} {number}" for word, number in self.keeps]
            said.append(", then of those ".join(steps))
        return said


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
        faces = _kept([_bounded(face, throw) for face in faces], throw.keeps)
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
            if throw.explosion == "xo":
                break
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


def dropped_among(values: Sequence[int | Fraction], keeps: Iterable[tuple[str, int]]) -> set[int]:
    """Each keep or drop works on what the one before it left."""
    left = list(range(len(values)))
    for word, number in keeps:
        left = sorted(sorted(left), key=values.__getitem__, reverse=word.endswith("h"))
        left = left[:number] if word.startswith("k") else left[number:]
    return set(range(len(values))) - set(left)


def _kept(faces: list[Face], keeps: list[tuple[str, int]]) -> list[Face]:
    places = [place for place, face in enumerate(faces) if face.worth != Worth.DROPPED]
    dropped = {places[i] for i in dropped_among([faces[place].value for place in places], keeps)}
    return [replace(f, worth=Worth.DROPPED) if i in dropped else f for i, f in enumerate(faces)]


def _bounded(face: Face, throw: Throw) -> Face:
    value = face.value if throw.least is None else max(face.value, throw.least)
    value = value if throw.most is None else min(value, throw.most)
    if value == face.value or face.worth == Worth.DROPPED:
        return face
    return replace(face, value=value, again=True)


def _compared(face: Face, throw: Throw) -> Face:
    if face.worth == Worth.DROPPED or not throw.succeeds:
        return face
    if meets(face.value, throw.succeeds):
        return replace(face, worth=Worth.SUCCESS)
    return replace(face, worth=Worth.BANE if meets(face.value, throw.fails) else Worth.MISS)

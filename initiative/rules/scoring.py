"""The rules that fill the order, and the number that each gives a sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from chronicles.dice.chance import BadRoll
from chronicles.dice.results import Result
from chronicles.rolls.rules import Intent, gather, read_pool
from chronicles.sheets.books import INCAPACITATED, Dice
from chronicles.sheets.rules import Pool, Sheet

BY_HAND_PROMPT = "type one, or move them by hand"
HIGHEST_NUMBER = 999
STEPS = {
    1: "Close combat already joined",
    2: "Ranged combat",
    3: "New close combat",
    4: "Everything else",
}


class Counting(StrEnum):
    DOTS = auto()
    DIE = auto()
    SUCCESSES = auto()


COUNTINGS = {
    Counting.DOTS: "Total of the dots (no roll)",
    Counting.DIE: "Dots plus one die",
    Counting.SUCCESSES: "Roll the pool, count successes",
}


@dataclass(frozen=True)
class Options:
    pool: str = ""
    counting: str = Counting.DOTS
    subtracts_wounds: bool = False


@dataclass(frozen=True)
class Score:
    number: int | None
    working: str  # How the number came about, or why there is none.
    ties: tuple[int, ...] = ()  # Among equal numbers the higher goes first.


@dataclass(frozen=True)
class Throw:
    """A score that waits for its dice."""

    intent: Intent
    working: str
    ties: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Rule:
    key: str
    title: str
    description: str
    # Raises BadRoll with the reason for no number. None if the storyteller gives the numbers.
    reads: Callable[[Sheet, Options], Score | Throw] | None = None
    rolls: bool = False
    names_a_pool: bool = False
    in_steps: bool = False  # Its numbers are STEPS, and the lowest goes first.
    npcs_stay: bool = False

    @property
    def reads_sheets(self) -> bool:
        return self.reads is not None

    def score(self, sheet: Sheet | None, options: Options) -> Score | Throw:
        if self.in_steps:
            return in_step(max(STEPS))
        if self.npcs_stay and (not sheet or sheet.is_npc):
            return Score(None, "")
        if not self.reads:
            return Score(None, BY_HAND_PROMPT)
        if not sheet:
            return Score(None, "a custom entry has no sheet")
        try:
            return self.reads(sheet, options)
        except BadRoll as reason:
            return Score(None, str(reason))


def in_step(step: int) -> Score:
    return Score(step, STEPS[step])


def thrown(working: str, ties: tuple[int, ...], result: Result) -> Score:
    """What a Throw comes to."""
    if result.successes is None:
        return Score(int(result.total), f"{working} + die {result.faces[0].value}", ties)
    successes = f"{result.successes} success{'' if result.successes == 1 else 'es'}"
    return Score(result.successes, f"{result.working} · {successes}", ties)


def _total(sheet: Sheet, pool: Pool) -> Score:
    """The total leads its ties so that it can be set against a roll's total without the die."""
    v5_ties = (int(not sheet.is_npc), int(not sheet.is_mortal), sheet.dots("Composure") or 0)
    return Score(pool.size, pool.working, (pool.size, *v5_ties * (sheet.book.dice == Dice.V5)))


def _plus_a_die(sheet: Sheet, pool: Pool, options: Options) -> Throw:
    if options.subtracts_wounds and (wound := sheet.wound):
        if wound.name == INCAPACITATED:
            raise BadRoll(f"{INCAPACITATED}, and cannot act")
        pool = pool.plus(*wound)
    return Throw(Intent(f"1d10{pool.size:+d}", "Initiative"), pool.working, (pool.size,))


def _initiative_rating(sheet: Sheet, options: Options) -> Score:
    return _total(sheet, sheet.pool(["Composure", "Awareness"]))


def _social_conflict(sheet: Sheet, options: Options) -> Score:
    return _total(sheet, sheet.pool(["Wits", "Etiquette"]))


def _roll(sheet: Sheet, options: Options) -> Throw:
    return _plus_a_die(sheet, sheet.pool(["Dexterity", "Wits", "Celerity"]), options)


def _wits(sheet: Sheet, options: Options) -> Score:
    if sheet.book.dice != Dice.V6:
        raise BadRoll(f"Wits orders V6 characters, and this is a {sheet.book} sheet")
    if sheet.is_npc:
        raise BadRoll("a V6 NPC goes where you put them")
    return _total(sheet, sheet.pool(["Wits"]))


def _own_book(sheet: Sheet, options: Options) -> Score | Throw:
    if sheet.book.dice == Dice.V20:
        return _roll(sheet, options)
    return (_initiative_rating if sheet.book.dice == Dice.V5 else _wits)(sheet, options)


def _named_pool(sheet: Sheet, options: Options) -> Score | Throw:
    _, pool = read_pool(options.pool, sheet)
    if abs(pool.size) > HIGHEST_NUMBER:
        raise BadRoll(f"that pool comes to more than {HIGHEST_NUMBER}")
    if options.counting == Counting.DOTS:
        return _total(sheet, pool)
    if options.counting == Counting.DIE:
        return _plus_a_die(sheet, pool, options)
    intent = Intent(options.pool)
    _, pool = gather(intent, sheet)
    return Throw(replace(intent, label="Initiative"), pool.working, (pool.size,))


INITIATIVE_RATING = Rule(
    key="initiative-rating",
    title="Initiative rating",
    description="Composure + Awareness, no roll.",
    reads=_initiative_rating,
)
SOCIAL_CONFLICT = Rule(
    key="social-conflict",
    title="Social conflict",
    description="Wits + Etiquette, no roll.",
    reads=_social_conflict,
)
WHO_GOES_FIRST = Rule(
    key="who-goes-first",
    title="Who goes first",
    description="You decide: close combat already joined, ranged, new close combat, the rest.",
    in_steps=True,
)
ROLL = Rule(
    key="roll",
    title="Roll",
    description="Dexterity + Wits + Celerity, plus one die each.",
    reads=_roll,
    rolls=True,
)
OWN_BOOK = Rule(
    key="own-book",
    title="Each sheet's own book",
    description="V20 and Dark Ages roll, V5 takes Composure + Awareness, and V6 takes Wits.",
    reads=_own_book,
    rolls=True,
)
BY_HAND = Rule(
    key="by-hand",
    title="By hand",
    description="Type a number for each, highest first, or drag them into place.",
)
NAMED_POOL = Rule(
    key="named-pool",
    title="A pool you name",
    description="The same traits for everyone, highest first.",
    reads=_named_pool,
    rolls=True,
    names_a_pool=True,
)
WITS = Rule(
    key="wits",
    title="Wits",
    description="V6 player characters by Wits, highest first. NPCs stay where you put them.",
    reads=_wits,
    npcs_stay=True,
)

# By the kind of chronicle.
OFFERED: Mapping[str, tuple[Rule, ...]] = {
    "v5": (INITIATIVE_RATING, SOCIAL_CONFLICT, WHO_GOES_FIRST, OWN_BOOK, NAMED_POOL),
    "v20": (ROLL, OWN_BOOK, BY_HAND, NAMED_POOL),
    "dark-ages": (ROLL, OWN_BOOK, BY_HAND, NAMED_POOL),
    "custom": (OWN_BOOK, BY_HAND, NAMED_POOL, WITS),
}
RULES = {rule.key: rule for offered in OFFERED.values() for rule in offered}

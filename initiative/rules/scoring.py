"""The rules that fill the order, and the number that each gives a sheet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import partial

from chronicles.dice.chance import BadRoll
from chronicles.dice.results import Result
from chronicles.rolls.rules import Intent, gather, read_pool
from chronicles.sheets.books import BOOKS, books_for, own_book
from chronicles.sheets.books.terms import Initiative
from chronicles.sheets.rules import Pool, Sheet

BY_HAND_PROMPT = "type one, or move them by hand"
HIGHEST_NUMBER = 999


class Basis(StrEnum):
    """Where a number came from, or what it waits for, as far as anything depends on that."""

    OTHER = ""
    TYPED = "typed"
    STEP = "step"
    TO_BE_TYPED = "to-be-typed"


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
    basis: Basis = Basis.OTHER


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
    in_steps: bool = False  # Its numbers are those of its steps, and the lowest goes first.
    npcs_stay: bool = False
    steps: Mapping[int, str] = field(default_factory=dict)

    @property
    def reads_sheets(self) -> bool:
        return self.reads is not None

    def score(self, sheet: Sheet | None, options: Options) -> Score | Throw:
        if self.in_steps:
            return in_step(max(self.steps or STEPS), self.steps)
        if self.npcs_stay and (not sheet or sheet.is_npc):
            return Score(None, "")
        if not self.reads:
            return Score(None, BY_HAND_PROMPT, basis=Basis.TO_BE_TYPED)
        if not sheet:
            return Score(None, "a custom entry has no sheet")
        try:
            return self.reads(sheet, options)
        except BadRoll as reason:
            return Score(None, str(reason))


def in_step(step: int, steps: Mapping[int, str] | None = None) -> Score:
    return Score(step, (steps or STEPS)[step], basis=Basis.STEP)


def thrown(working: str, ties: tuple[int, ...], result: Result) -> Score:
    """What a Throw comes to."""
    if result.successes is None:
        return Score(int(result.total), f"{working} + die {result.faces[0].value}", ties)
    successes = f"{result.successes} success{'' if result.successes == 1 else 'es'}"
    return Score(result.successes, f"{result.working} · {successes}", ties)


def _total(sheet: Sheet, pool: Pool) -> Score:
    """The total leads its ties so that it can be set against a roll's total without the die."""
    return Score(pool.size, pool.working, (pool.size, *sheet.book.ties(sheet)))


def _plus_a_die(sheet: Sheet, pool: Pool, options: Options, sides: int = 10) -> Throw:
    if options.subtracts_wounds and (wound := sheet.wound):
        if state := sheet.book.incapacity(sheet):
            raise BadRoll(f"{state}, and cannot act")
        pool = pool.plus(*wound)
    return Throw(Intent(f"1d{sides}{pool.size:+d}", "Initiative"), pool.working, (pool.size,))


def _by(initiative: Initiative, sheet: Sheet, options: Options) -> Score | Throw:
    if initiative.npcs_stay and initiative not in sheet.book.initiatives:
        owners = _joined([book.title for book in BOOKS.values() if initiative in book.initiatives])
        raise BadRoll(
            f"{initiative.title} orders {owners} characters, and this is a {sheet.book} sheet"
        )
    pool = sheet.pool(initiative.traits)
    if initiative.die:
        return _plus_a_die(sheet, pool, options, initiative.die)
    return _total(sheet, pool)


def _own_book(sheet: Sheet, options: Options) -> Score | Throw:
    return _by(sheet.book.own_initiative(sheet), sheet, options)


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


def _rule_of(initiative: Initiative) -> Rule:
    return Rule(
        key=initiative.key,
        title=initiative.title,
        description=initiative.description,
        reads=None if initiative.steps else partial(_by, initiative),
        rolls=bool(initiative.die),
        in_steps=bool(initiative.steps),
        steps=dict(enumerate(initiative.steps, start=1)),
        npcs_stay=initiative.npcs_stay,
    )


def _each_own_book() -> Rule:
    ways: dict[Initiative, list[str]] = {}
    for book in BOOKS.values():
        if book.initiatives:
            ways.setdefault(book.initiatives[0], []).append(book.title)
    clauses = []
    for way, titles in sorted(ways.items(), key=lambda each: not each[0].die):
        verb = ("roll" if way.die else "take") + ("" if titles[1:] else "s")
        clauses.append(f"{_joined(titles)} {verb} {'' if way.die else ' + '.join(way.traits)}")
    return Rule(
        key="own-book",
        title="Each sheet's own book",
        description=_joined([clause.strip() for clause in clauses]) + ".",
        reads=_own_book,
        rolls=True,
    )


def _joined(words: list[str]) -> str:
    if len(words) <= 2:
        return " and ".join(words)
    return f"{', '.join(words[:-1])}, and {words[-1]}"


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


def offered(chronicle_kind: str) -> tuple[Rule, ...]:
    """Its own book's rules, the general ones, and those of books that have no kind of their own."""
    book = own_book(chronicle_kind)
    own = [_rule_of(each) for each in book.initiatives] if book else []
    by_hand = [BY_HAND] if all(rule.reads_sheets for rule in own) else []
    guests = [book for book in books_for(chronicle_kind) if book.key not in book.chronicles]
    theirs = [_rule_of(each) for book in guests for each in book.initiatives]
    rules = [*own, _each_own_book(), *by_hand, NAMED_POOL, *theirs]
    return tuple({rule.key: rule for rule in rules}.values())


def every_rule() -> dict[str, Rule]:
    return {rule.key: rule for kind in _kinds() for rule in offered(kind)}


def _kinds() -> list[str]:
    return [*(book.key for book in BOOKS.values() if book.key in book.chronicles), "custom"]


# Released names. The table itself calls `offered` and `every_rule`.
OFFERED: Mapping[str, tuple[Rule, ...]] = {kind: offered(kind) for kind in _kinds()}
RULES = every_rule()
INITIATIVE_RATING, SOCIAL_CONFLICT = RULES["initiative-rating"], RULES["social-conflict"]
WHO_GOES_FIRST, ROLL = RULES["who-goes-first"], RULES["roll"]
OWN_BOOK, WITS = RULES["own-book"], RULES["wits"]
STEPS = WHO_GOES_FIRST.steps

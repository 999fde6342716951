"""What each side of a contest may roll, and what the two rolls come to."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from chronicles.dice.chance import BadRoll, Die
from chronicles.dice.results import Result
from chronicles.rolls import rules as rolls
from chronicles.rolls.rules import Intent
from chronicles.sheets.books.clashes import Blow, Settled, Side, compared
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.pools import Part, Pool
from chronicles.sheets.rules import Sheet

NO_DEFENCE = SavedRoll("No defence")
SPLIT = "Split pool"


@dataclass(frozen=True, kw_only=True)
class Choice:
    """What somebody chose for their side. With `split_with`, this action gets only `dice`."""

    move: SavedRoll
    intent: Intent
    split_with: SavedRoll | None = None
    dice: int | None = None

    @classmethod
    def plain(cls, move: SavedRoll, sheet: Sheet) -> "Choice":
        return cls(move=move, intent=rolls.intent_of(move, sheet) if move.pool else Intent(""))


@dataclass(frozen=True, kw_only=True)
class Rolled:
    """One side's roll."""

    move: SavedRoll
    traits: tuple[str, ...] = ()
    result: Result
    difficulty: int | None = None
    is_secret: bool = False
    is_kept_from_player: bool = False  # What follows from it is the storyteller's to know.
    is_rerolled: bool = False
    is_repeated: bool = False  # It is another card's attack, meeting one more defender.
    left_over: int = 0  # Of a split pool, for the next action.
    kept_for: str = ""  # The name of that action.

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"move": asdict(self.move), "result": self.result.as_json()}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Rolled":
        parts = {"move": SavedRoll(**data["move"]), "result": Result.from_json(data["result"])}
        return cls(**data | parts | {"traits": tuple(data["traits"])})


UNROLLED = Rolled(move=NO_DEFENCE, result=Result(faces=(), total=0, successes=0))


def is_miss(attacker: Sheet, attack: Rolled, defender: Sheet) -> bool:
    """An attack without a success, under books in which no answer could change that."""
    has_failed = bool(attack.move.damage_kind) and (attack.result.successes or 0) <= 0
    return has_failed and attacker.book.a_miss_is_final and defender.book.a_miss_is_final


def attacks(sheet: Sheet) -> list[SavedRoll]:
    """Weapons first. A saved roll takes the place of the book's own of that name."""
    own = sorted(sheet.saved_rolls, key=lambda move: not move.damage_kind)
    return _distinct(move for move in [*own, *sheet.book.attacks] if _size(move, sheet) is not None)


def defences(sheet: Sheet, attacker: Sheet, attack: Rolled) -> list[SavedRoll]:
    """The sensible one first."""
    harm = attacker.book.harm(attack.move)
    usual = sheet.book.defences(sheet, attack.traits, harm)
    sizes = {move.name: _size(move, sheet) or 0 for move in usual}
    same = " + ".join(f"“{trait}”" for trait in attack.traits)
    offered = [
        SavedRoll("Resist", attack.move.resisted_by),
        *sorted(usual, key=lambda move: -sizes[move.name]),
        SavedRoll("The same pool", "" if harm else same),
        *(SavedRoll(pool, pool) for pool in reversed(sheet.book.fighting_pools) if not usual),
        *sheet.saved_rolls,
    ]
    able = [move for move in offered if _size(move, sheet) is not None]
    is_helpless = sheet.book.incapacity(sheet) or not (able and _size(able[0], sheet))
    return _distinct([NO_DEFENCE, *able] if is_helpless else [*able, NO_DEFENCE])


def with_first(name: str, moves: Iterable[SavedRoll]) -> list[SavedRoll]:
    return sorted(moves, key=lambda move: move.name != name)


def with_extras(
    choice: Choice, sheet: Sheet, *, opponents: int = 0, left_over: int = 0
) -> tuple[Intent, int]:
    """The intent with the modifiers of this moment, and the dice that a split leaves over."""
    extras = [("Further opponents", opponents * sheet.book.further_opponent)]
    intent = replace(choice.intent, extras=extras)
    if not (left_over or choice.split_with):
        return intent, 0
    size = rolls.gather(intent, sheet)[1].size
    shared = min(size, left_over or size)
    dice = shared
    if choice.split_with:
        other = rolls.gather(rolls.intent_of(choice.split_with, sheet), sheet)[1].size
        shared = min(shared, other)
        dice = choice.dice or (shared + 1) // 2
        if dice >= shared:
            raise BadRoll(f"The smaller pool has {shared} to share, and each action needs a die.")
    kept = 0 if SPLIT in intent.without else shared - dice
    return replace(intent, extras=[*extras, (SPLIT, dice - size)]), kept


def settle(attacker: Sheet, attack: Rolled, defender: Sheet, defence: Rolled, die: Die) -> Settled:
    sides = _side(attacker, attack), _side(defender, defence)
    if type(attacker.book) is type(defender.book):
        return attacker.book.settle(*sides, die)
    settled = compared(*sides)
    if not (settled.attacker_wins and attack.move.damage_kind and defender.book.tracks):
        return settled
    working = f"{attacker.book} against {defender.book}: the storyteller sets the damage"
    return replace(settled, blows=[Blow(False, defender.book.tracks[0].name, None, working)])


def _side(sheet: Sheet, rolled: Rolled) -> Side:
    damage, move = Pool(), rolled.move
    if move.name == " + ".join(rolled.traits):  # A typed pool has no name for its weapon.
        move = replace(move, name="Weapon")
    with suppress(BadRoll):  # It does none, or names a trait that has since been removed.
        traits, pool = rolls.read_pool(rolls.best_of(rolled.move.damage, sheet), sheet)
        number = sum(part.dice for part in pool.parts if not part.name)
        dots = tuple(Part(trait, sheet.estimate(trait)) for trait in traits)
        damage = Pool(dots).plus(move.name, number)
    return Side(sheet, move, rolled.result.successes or 0, damage)


def _size(move: SavedRoll, sheet: Sheet) -> int | None:
    """None if it is no pool of this sheet, and 0 if it has no dice just now."""
    try:
        intent = rolls.intent_of(move, sheet)
        if intent.is_notation:
            return None
        rolls.read_pool(intent.text, sheet)
    except BadRoll:
        return None
    try:
        return max(rolls.gather(intent, sheet)[1].size, 1)
    except BadRoll:
        return 0


def _distinct(moves: Iterable[SavedRoll]) -> list[SavedRoll]:
    by_name: dict[str, SavedRoll] = {}
    for move in moves:
        by_name.setdefault(move.name.casefold(), move)
    return list(by_name.values())

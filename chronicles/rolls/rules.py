"""Turns what somebody wants to roll into dice, by their sheet's book."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from chronicles.dice import grammar, notation, v6
from chronicles.dice.chance import BadRoll, Die
from chronicles.dice.results import Result
from chronicles.rolls import checks
from chronicles.sheets import names
from chronicles.sheets.books import BOOKS
from chronicles.sheets.books.terms import Attempt, Option
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.rules import Part, Pool, Sheet

_HYPHENATED = re.compile(r"[^\W\d_]+-[^\W\d_]+")
_DICE = re.compile(r"(?<![^\W\d_])d\s*(?:[0-9%(]|f(?![aeiou]))", re.IGNORECASE)
_QUOTED = re.compile(r"“[^”]*”")  # A trait's name as it stands, whatever signs are in it.
_TERM = re.compile(r"([+-]?)\s*((?:“[^”]*”|[^+-])*)")

_SWITCHES = ("specialty", "surge", "willpower", "ignores_ones")


def every_option() -> dict[str, Option]:
    return {option.key: option for book in BOOKS.values() for option in book.options}


OPTIONS = {key: option.label for key, option in every_option().items()}


@dataclass(frozen=True)
class Intent:
    """A pool (“Dexterity + Brawl + 1”), a check or, if it names dice, general notation."""

    text: str
    label: str = ""
    difficulty: int | None = None
    specialty: bool = False
    surge: bool = False
    willpower: bool = False
    ignores_ones: bool = False
    adds_up: bool = False  # It is notation even with no dice in it, as a fecht's initiative is.
    other_options: Sequence[str] = ()  # The keys of those that have no field above.
    without: Sequence[str] = ()  # The names of the modifiers that are left out.
    extras: Sequence[tuple[str, int]] = ()  # Modifiers of the moment, such as further opponents.
    saved: str = ""  # The name of the saved roll whose costs it pays.

    @property
    def options(self) -> frozenset[str]:
        return frozenset([*(key for key in _SWITCHES if getattr(self, key)), *self.other_options])

    def choosing(self, *keys: str) -> "Intent":
        """With these options too."""
        switches: dict[str, Any] = {key: True for key in keys if key in _SWITCHES}
        others = sorted({*self.other_options, *keys} - set(_SWITCHES))
        return replace(self, **switches, other_options=tuple(others))

    @property
    def check(self) -> str | None:
        return None if self.adds_up else checks.named(self.text)

    @property
    def is_notation(self) -> bool:
        bare = _QUOTED.sub("", self.text)
        return bool(self.adds_up or _DICE.search(bare) or set(bare) & set("({*/"))

    @property
    def needs_a_sheet(self) -> bool:
        if not self.is_notation:
            return any(map(str.isalpha, self.text))
        try:
            return bool(notation.names_in(self.text))
        except BadRoll:
            return False


def roll(
    intent: Intent, sheet: Sheet | None, die: Die, v6_success: int = v6.USUAL_SUCCESS
) -> Result:
    """Costs nothing: the actions pay for its options."""
    if intent.is_notation or not sheet:
        if intent.options or intent.difficulty is not None:
            raise BadRoll("Only a sheet’s pool takes options. In notation, write 5d10>=6.")
        return roll_notation(intent.text, sheet, die)
    traits, pool = gather(intent, sheet)
    attempt = Attempt(
        traits=traits,
        dice=pool.size,
        difficulty=intent.difficulty,
        options=intent.options,
        success_number=v6_success,
    )
    result = sheet.book.throw(sheet, attempt, die)
    working = f"Pool of {pool.working}" if pool.working.isdecimal() else pool.working
    name = intent.saved if sheet.is_npc else ""
    return replace(result, working=" · ".join(filter(None, [name, working, result.working])))


def roll_notation(text: str, sheet: Sheet | None, die: Die) -> Result:
    """Trait names stand for their dots, with no penalty: “dex + wits + 1d10”."""
    if not sheet:
        return notation.roll(text, die)
    text = _unhyphenated(text, sheet)
    typed = notation.names_in(text)
    traits = [sheet.find(name) for name in typed]
    # A stat block's one pool stands for all the names.
    parts = dict(zip(typed, sheet.pool(traits).parts, strict=False))
    dots = {name: parts[name].dice if name in parts else 0 for name in typed}
    result = notation.roll(text, die, dots.__getitem__)
    known = ", ".join(f"{part.name} {part.dice}" for part in dict.fromkeys(parts.values()))
    return replace(
        result,
        working=" · ".join(filter(None, [result.working, known])),
        shows_dots=sheet.is_npc and _gives_dots_away(text, tuple(dots.items())),
    )


@lru_cache(maxsize=256)
def _gives_dots_away(text: str, dots: tuple[tuple[str, int], ...]) -> bool:
    """It takes two dozen trial rolls, and a fecht asks for each NPC in every phase."""
    return notation.gives_names_away(text, dict(dots).__getitem__)


def read_pool(text: str, sheet: Sheet) -> tuple[list[str], Pool]:
    """The traits that a text such as “dex + wits - 1” names, and its dice before any penalty."""
    if not text.strip():
        raise BadRoll("Say what to roll, such as dex + wits + 2 or 8d10>=7.")
    traits: list[str] = []
    extras: list[Part] = []
    terms = _TERM.findall(_unhyphenated(text.translate(grammar.SIGNS), sheet).strip())[:-1]
    for sign, term in terms:
        if not (term := term.strip()):
            raise BadRoll(f"A trait or a number is missing after a sign in “{text}”.")
        if term.isdecimal():
            extras.append(Part("", int(sign + term)))
        elif sign == "-":
            extras += [Part(name, -dice) for name, dice in sheet.pool(_traits(term, sheet)).parts]
        else:
            traits += _traits(term, sheet)
    return traits, Pool((*sheet.pool(traits).parts, *extras))


def gather(intent: Intent, sheet: Sheet) -> tuple[list[str], Pool]:
    """The pool's traits, and all the dice that its book gives it."""
    for key in sorted(intent.options - options_for(sheet).keys()):
        label = option.label if (option := every_option().get(key)) else key
        kind = f"{sheet.book} {'mortal' if sheet.is_mortal else 'sheet'}"
        raise BadRoll(f"“{label}” is not an option for the rolls of a {kind}.")
    traits, pool = read_pool(intent.text, sheet)
    pool = sheet.book.gather(sheet, traits, pool, intent.options)
    for part in modifiers(intent, sheet):
        if part.name not in intent.without:
            pool = pool.plus(*part)
    sheet.book.check_pool(sheet, pool)
    return traits, pool


def modifiers(intent: Intent, sheet: Sheet) -> list[Part]:
    """All that would add dice to the pool or take them away, whether it is left out or not."""
    traits, _ = read_pool(intent.text, sheet)
    parts = [*sheet.book.modifiers(sheet, traits, intent.options), *map(Part._make, intent.extras)]
    return [part for part in parts if part.dice]


def intent_of(saved: SavedRoll, sheet: Sheet) -> Intent:
    """Raises BadRoll."""
    offered = [key for key in saved.options if key in options_for(sheet)]
    text = best_of(saved.pool, sheet)
    return Intent(text, saved.name, saved.difficulty, saved=saved.name).choosing(*offered)


def best_of(pool: str, sheet: Sheet) -> str:
    """Settles each choice, as in “Wits / Resolve + Auspex”, for the most dice."""
    if Intent(pool.replace("/", "")).is_notation:
        return pool
    choices = [re.split(r"/(?![^“]*”)", term) for term in re.split(r"\+(?![^“]*”)", pool)]
    best = [
        max(each, key=lambda name: read_pool(name, sheet)[1].size) if each[1:] else each[0]
        for each in choices
    ]
    return " + ".join(term.strip() for term in best)


def foretell(intent: Intent, sheet: Sheet) -> str:
    """How many dice it comes to and, on a second line, why."""
    _, pool = gather(intent, sheet)
    return f"{pool.size} dice\n{pool.working}" if pool.size > 1 else f"1 die\n{pool.working}"


def title(intent: Intent, sheet: Sheet) -> str:
    """What was rolled, without a number: players read this of an NPC's roll too."""
    # The name of a weapon or a power would tell players what an NPC has.
    label = "" if intent.saved and sheet.is_npc else intent.label
    if intent.check:
        return " · ".join(filter(None, [checks.titles()[intent.check], label]))
    if label or intent.is_notation:
        return label
    return " + ".join(read_pool(intent.text, sheet)[0])


def options_for(sheet: Sheet) -> dict[str, str]:
    return {option.key: option.label for option in sheet.book.options_for(sheet)}


def _traits(term: str, sheet: Sheet) -> list[str]:
    """One trait or, where the + was left out, several."""
    found = [names.candidates(word, sheet.trait_names) for word in term.split()]
    if not names.candidates(term, sheet.trait_names) and all(len(f) == 1 for f in found):
        return [each[0] for each in found]
    return [sheet.find(term)]


def _unhyphenated(text: str, sheet: Sheet) -> str:
    """The hyphen of Self-Control is no minus."""

    def joined(found: re.Match[str]) -> str:
        is_name = any(found[0].casefold() in name.casefold() for name in sheet.trait_names)
        return found[0].replace("-", " ") if is_name else found[0]

    return _HYPHENATED.sub(joined, text)

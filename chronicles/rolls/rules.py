"""Turns what somebody wants to roll into dice, by their sheet's book."""

import re
from dataclasses import dataclass, replace

from chronicles.dice import grammar, notation, v5, v6, v20
from chronicles.dice.chance import BadRoll, Die
from chronicles.dice.results import Result
from chronicles.rolls import checks
from chronicles.sheets import names
from chronicles.sheets.books import INCAPACITATED, Dice
from chronicles.sheets.rules import Part, Pool, Sheet

_HYPHENATED = re.compile(r"[^\W\d_]+-[^\W\d_]+")
_DICE = re.compile(r"(?<![^\W\d_])d\s*(?:[0-9%(]|f(?![aeiou]))", re.IGNORECASE)
_QUOTED = re.compile(r"“[^”]*”")  # A trait's name as it stands, whatever signs are in it.
_TERM = re.compile(r"([+-]?)\s*((?:“[^”]*”|[^+-])*)")

# Intent's switches, as a player reads them.
OPTIONS = {
    "specialty": "Specialty",
    "surge": "Blood Surge",
    "willpower": "Willpower",
    "ignores_ones": "Damage or soak",
}
_OPTIONS_OF = {
    Dice.V5: ("specialty", "surge"),
    Dice.V20: ("specialty", "willpower", "ignores_ones"),
    Dice.V6: (),
}


@dataclass(frozen=True)
class Intent:
    """A pool (“Dexterity + Brawl + 1”), a V5 check or, if it names dice, general notation."""

    text: str
    label: str = ""
    difficulty: int | None = None
    specialty: bool = False
    surge: bool = False  # V5
    willpower: bool = False  # V20
    ignores_ones: bool = False  # V20's damage and soak
    adds_up: bool = False  # It is notation even with no dice in it, as a fecht's initiative is.

    @property
    def check(self) -> checks.Check | None:
        return None if self.adds_up else checks.named(self.text)

    @property
    def is_notation(self) -> bool:
        bare = _QUOTED.sub("", self.text)
        return bool(self.adds_up or _DICE.search(bare) or set(bare) & set("(*/"))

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
    """Costs nothing: the actions spend Willpower and rouse the Blood."""
    if intent.is_notation or not sheet:
        if intent != Intent(intent.text, intent.label, adds_up=intent.adds_up):
            raise BadRoll("Only a sheet’s pool takes options. In notation, write 5d10>=6.")
        return roll_notation(intent.text, sheet, die)
    traits, pool = gather(intent, sheet)
    difficulty = intent.difficulty
    if sheet.book.dice == Dice.V5:
        hunger = 0 if sheet.is_inward(traits) else sheet.ratings["Hunger"]
        result = v5.roll(pool.size, hunger, difficulty, die)
    elif sheet.book.dice == Dice.V20:
        difficulty = v20.USUAL_DIFFICULTY if difficulty is None else difficulty
        options = {option: getattr(intent, option) for option in _OPTIONS_OF[Dice.V20]}
        result = v20.roll(pool.size, difficulty, die, **options)
    else:
        result = v6.roll(pool.size, v6_success, difficulty, die)
    remarks = {
        f"difficulty {difficulty}": difficulty is not None,
        f"{v6_success} or more succeeds": sheet.book.dice == Dice.V6,
        "specialty": intent.specialty and sheet.book.dice == Dice.V20,
        "Willpower spent": intent.willpower,
        "ones ignored": intent.ignores_ones,
    }
    working = f"Pool of {pool.working}" if pool.working.isdecimal() else pool.working
    made = [remark for remark, applies in remarks.items() if applies]
    return replace(result, working=" · ".join([working, *made]))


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
        shows_dots=sheet.is_npc and notation.gives_names_away(text, dots.__getitem__),
    )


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
    """The pool's traits, and all its dice: with a specialty, a surge, impairment and wounds."""
    for option, label in OPTIONS.items():
        if getattr(intent, option) and option not in options_for(sheet):
            kind = f"{sheet.book} {'mortal' if sheet.is_mortal else 'sheet'}"
            raise BadRoll(f"“{label}” is not an option for the rolls of a {kind}.")
    traits, pool = read_pool(intent.text, sheet)
    if intent.specialty and sheet.book.dice == Dice.V5:
        pool = pool.plus("Specialty", 1)
    if intent.surge:
        pool = pool.plus("Blood Surge", v5.surge_dice(sheet.ratings["Blood Potency"]))
    if not intent.ignores_ones and (penalty := sheet.penalty(traits)):
        if penalty.name == INCAPACITATED:
            raise BadRoll(f"{sheet.name} is Incapacitated and cannot act.")
        pool = pool.plus(*penalty)
    if pool.size < 1 and sheet.book.dice == Dice.V20:
        raise BadRoll(f"{pool.working} leaves no dice to roll.")
    return traits, pool


def foretell(intent: Intent, sheet: Sheet) -> str:
    """How many dice it comes to and, on a second line, why."""
    _, pool = gather(intent, sheet)
    return f"{pool.size} dice\n{pool.working}" if pool.size > 1 else f"1 die\n{pool.working}"


def title(intent: Intent, sheet: Sheet) -> str:
    """What was rolled, without a number: players read this of an NPC's roll too."""
    if intent.label or intent.is_notation:
        return intent.label
    if intent.check:
        return checks.TITLES[intent.check]
    return " + ".join(read_pool(intent.text, sheet)[0])


def options_for(sheet: Sheet) -> dict[str, str]:
    offered = _OPTIONS_OF[sheet.book.dice]
    return {name: OPTIONS[name] for name in offered if not (name == "surge" and sheet.is_mortal)}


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

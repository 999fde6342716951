"""What V20's blood is spent on."""

from typing import TYPE_CHECKING

from chronicles.dice.chance import BadRoll, Die
from chronicles.sheets.books.deeds import (
    WAKE,
    Borne,
    Choice,
    Deed,
    Effect,
    Proposal,
    Terms,
    Torpor,
    marked,
    rated,
)

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet

_PHYSICAL = ("Strength", "Dexterity", "Stamina")
_A_TURN_BY_POOL = {14: 2, 15: 3, 20: 4, 30: 6, 40: 8, 50: 10}  # Both follow from the generation.


def _spent(sheet: "Sheet", terms: Terms, points: int) -> "Sheet":
    """A storyteller is never refused: they pay as much as there is."""
    blood = sheet.ratings["Blood Pool"]
    if blood < points and not terms["by_storyteller"]:
        raise BadRoll(f"{sheet.name} has too little blood left for that.")
    return rated(sheet, "Blood Pool", max(blood - points, 0))


def _a_turn(sheet: "Sheet") -> int:
    most = sheet.highest("Blood Pool")
    return max((each for pool, each in _A_TURN_BY_POOL.items() if pool <= most), default=1)


class _Mend(Deed):
    key, title, button = "mend", "Mend", "Mend"
    on_sheet = True
    kinds: tuple[str, ...] = ("lethal", "bashing")  # The first that is marked is healed.
    cost = 1

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return "1 blood heals a lethal or a bashing level"

    def obstacle(self, sheet: "Sheet") -> str:
        is_hurt = {*self.kinds} & {*sheet.tracks["Health"].marks}
        return "" if is_hurt else f"{sheet.name} has no {' or '.join(self.kinds)} damage to mend."

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        health = sheet.tracks["Health"]
        kind = next(kind for kind in self.kinds if kind in health.marks)
        return Effect(
            sheet=marked(_spent(sheet, terms, self.cost), health.heal(kind, 1)),
            told=f"{sheet.name} spends {self.cost} blood and mends 1 {kind}.",
        )


class _MendAggravated(_Mend):
    key, button = "mend-aggravated", "Mend aggravated"
    on_sheet = False
    kinds, cost = ("aggravated",), 5

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return "5 blood and a day’s rest heal one level"


class _Raise(Deed):
    key, title, button = "raise", "Raised with blood", "Raise for the scene"

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return f"1 blood a dot, and {_a_turn(sheet)} blood a turn"

    def choices(self, sheet: "Sheet", terms: Terms) -> list[Choice]:
        return [Choice(name, name, "+1") for name in _PHYSICAL]

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        if (name := terms["choice"]) not in _PHYSICAL:
            raise BadRoll("Choose Strength, Dexterity or Stamina.")
        raised = Borne(
            f"raised-{name.lower()}",
            f"Raised {name}",
            1,
            [name],
            ends_with_scene=True,
            adds_up=True,
        )
        return Effect(
            sheet=_spent(sheet, terms, 1),
            told=f"{sheet.name} spends 1 blood to raise {name}.",
            gains=[raised],
        )


class _Wake(Deed):
    key, title, button = WAKE, "Waking", "Wake"

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return "1 blood"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        if not (blood := sheet.ratings["Blood Pool"]):
            return Effect(proposals=[Proposal(Torpor.key)])
        told = f"{sheet.name} wakes, with {blood - 1} blood left."
        return Effect(sheet=rated(sheet, "Blood Pool", blood - 1), told=told)


USES = (_Mend(), _Raise(), _Wake(), _MendAggravated())

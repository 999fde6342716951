"""V5's blood: what a Rouse pays for, and how Hunger is slaked."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from chronicles.dice.chance import BadRoll, Die
from chronicles.sheets.books import v5_beast, v5_checks
from chronicles.sheets.books.deeds import (
    HUNT,
    WAKE,
    Borne,
    Choice,
    Deed,
    Effect,
    Outcome,
    Proposal,
    Terms,
    Thrown,
    Torpor,
    marked,
    rated,
)

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet

RESONANCE = "resonance"

# By Blood Potency.
_MENDED = (1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5)
_LOWEST_HUNGER = (1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3)
_HUMANS_SLAKE_LESS = (0, 0, 0, 0, 1, 1, 2, 2, 2, 2, 3)

_HUNTING_POOLS = {
    "alleycat": "Strength + Brawl",
    "bagger": "Intelligence + Streetwise",
    "cleaver": "Manipulation + Subterfuge",
    "consensualist": "Manipulation + Persuasion",
    "farmer": "Composure + Animal Ken",
    "osiris": "Manipulation + Subterfuge",
    "sandman": "Dexterity + Stealth",
    "scenequeen": "Manipulation + Persuasion",
    "siren": "Charisma + Subterfuge",
}
_ANYBODYS_POOL = "Wits + Streetwise"
_RESONANCES = {
    "phlegmatic": ("Auspex", "Dominate"),
    "melancholy": ("Fortitude", "Obfuscate"),
    "choleric": ("Celerity", "Potence"),
    "sanguine": ("Blood Sorcery", "Presence"),
}
_RESONANCE_BY_DIE = 3 * ["phlegmatic"] + 3 * ["melancholy"] + 2 * ["choleric"] + 2 * ["sanguine"]
_STRONG = ("intense", "acute")


class _Source(NamedTuple):
    label: str
    slakes: int
    told: str
    is_human: bool = True


_SOURCES = {
    "sip": _Source("Sip", 1, "takes a sip"),
    "drink": _Source("Safe drink", 2, "drinks, and stops in time"),
    "harmful": _Source("Harmful drink", 4, "drinks deeply"),
    "kill": _Source("Kill", 5, "drains a victim"),
    "animal": _Source("Animal or bag", 1, "feeds from an animal or a bag", is_human=False),
    "large-animal": _Source("Large animal", 2, "feeds from a large animal", is_human=False),
}


def _potency(sheet: "Sheet") -> int:
    return sheet.ratings["Blood Potency"]


def _roused(
    sheet: "Sheet",
    what: str,
    die: Die,
    *,
    past_five: Proposal,
    times: int = 1,
    rerolls: bool = False,
) -> tuple["Sheet", Effect]:
    """`past_five` is offered if one fails at Hunger 5."""
    rolls, is_past_five = [], False
    for _ in range(times):
        result, traits = v5_checks.rouse(sheet, None, die, rerolls=rerolls)
        is_past_five |= v5_beast.starves(sheet, result)
        sheet = replace(sheet, traits={**sheet.traits, **traits})
        rolls.append(Thrown(f"Rouse check {what}", result, is_cost=True))
    return sheet, Effect(sheet=sheet, rolls=rolls, proposals=[past_five] if is_past_five else [])


class _Mend(Deed):
    key, title, button = "mend", "Mend", "Mend"
    on_sheet = True
    kind = "superficial"

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return f"A Rouse check heals {_MENDED[_potency(sheet)]} superficial"

    def obstacle(self, sheet: "Sheet") -> str:
        is_hurt = self.kind in sheet.tracks["Health"].marks
        return "" if is_hurt else f"{sheet.name} has no {self.kind} damage to mend."

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        sheet, effect = _roused(sheet, "to mend", die, past_five=v5_beast.HUNGER_TEST)
        return self._healed(sheet, effect, _MENDED[_potency(sheet)])

    def _healed(self, sheet: "Sheet", effect: Effect, most: int) -> Effect:
        health = sheet.tracks["Health"]
        told = f"{sheet.name} mends {min(most, health.counts[self.kind])} {self.kind}."
        return replace(effect, sheet=marked(sheet, health.heal(self.kind, most)), told=told)


class _MendAggravated(_Mend):
    key, button = "mend-aggravated", "Mend aggravated"
    on_sheet = False
    kind = "aggravated"

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return "Three Rouse checks heal one box, on waking"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        sheet, effect = _roused(sheet, "to mend", die, past_five=Proposal(Torpor.key), times=3)
        return self._healed(sheet, effect, 1)


class _Blush(Deed):
    key, title, button = "blush", "Blush of Life", "Blush of Life"

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        humanity = sheet.ratings["Humanity"]
        cost = "A Rouse check with a reroll" if humanity == 8 else "A Rouse check"
        return f"{'Free' if humanity > 8 else cost}, for the scene"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        humanity = sheet.ratings["Humanity"]
        _, effect = _roused(
            sheet,
            "for Blush of Life",
            die,
            past_five=v5_beast.HUNGER_TEST,
            times=0 if humanity > 8 else 1,
            rerolls=humanity == 8,
        )
        blush = Borne(self.key, self.title, ends_with_scene=True)
        told = "" if effect.rolls else f"{sheet.name} takes on the Blush of Life."
        return replace(effect, gains=[blush], told=told)


class _Wake(Deed):
    key, title, button = WAKE, "Waking", "Wake"

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return "A Rouse check"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        return _roused(sheet, "to wake", die, past_five=Proposal(Torpor.key))[1]


class _Feed(Deed):
    key, title, button = "feed", "Feeding", "Feed without a hunt"

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return "Then choose how much"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        return Effect(proposals=[Proposal(_Meal.key, _blood_of_a_victim(die))])


class _Meal(Deed):
    key, title = "meal", "Feeding"
    ends_last_roll = True

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        if terms.get("has_failed"):
            return f"{sheet.name} finds no blood, unless a reroll or the storyteller says so."
        return f"{sheet.name} finds blood."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        blood = "No resonance"
        if resonance := terms.get("resonance"):
            blood = f"{terms['temperament'].capitalize()} {resonance} resonance"
        if terms.get("temperament") in _STRONG:
            blood += f": +1 {' and '.join(_RESONANCES[terms['resonance']])}"
        lowest = _LOWEST_HUNGER[_potency(sheet)]
        return (
            f"{blood} · Hunger {sheet.ratings['Hunger']}, and only a kill takes it below {lowest}"
        )

    def choices(self, sheet: "Sheet", terms: Terms) -> list[Choice]:
        return [
            Choice(key, source.label, f"Hunger {hunger_after(sheet, key)}")
            for key, source in _SOURCES.items()
        ]

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        if not (source := _SOURCES.get(choice := terms["choice"])):
            raise BadRoll("Choose how much to drink.")
        hunger, gains = hunger_after(sheet, choice), []
        if source.is_human and terms.get("temperament") in _STRONG:
            name = f"{terms['resonance'].capitalize()} resonance"
            gains.append(Borne(RESONANCE, name, 1, _RESONANCES[terms["resonance"]]))
        return Effect(
            sheet=rated(sheet, "Hunger", hunger),
            told=f"{sheet.name} {source.told}: Hunger {hunger}.",
            ends=[RESONANCE],
            gains=gains,
            proposals=[v5_beast.stain("kill")] if choice == "kill" else [],
        )


def hunger_after(sheet: "Sheet", choice: str) -> int:
    hunger, potency, source = sheet.ratings["Hunger"], _potency(sheet), _SOURCES[choice]
    if choice == "kill":
        return 0
    if source.is_human:
        slaked = max(source.slakes - _HUMANS_SLAKE_LESS[potency], 0)
    else:
        slaked = source.slakes if potency < 2 else source.slakes // 2 if potency == 2 else 0
    return min(hunger, max(hunger - slaked, _LOWEST_HUNGER[potency]))


def _blood_of_a_victim(die: Die) -> dict[str, str]:
    if (first := die(10)) <= 5:
        return {}
    temperament = "fleeting" if first <= 8 else "intense" if die(10) <= 8 else "acute"
    return {"temperament": temperament, "resonance": _RESONANCE_BY_DIE[die(10) - 1]}


def hunting_pool(sheet: "Sheet") -> str:
    if sheet.is_mortal:
        return ""
    predator = "".join(filter(str.isalpha, sheet.details.get("Predator", "").casefold()))
    return _HUNTING_POOLS.get(predator, _ANYBODYS_POOL)


def after_hunt(sheet: "Sheet", outcome: Outcome, die: Die) -> list[Proposal]:
    if outcome.check or sheet.is_mortal or outcome.saved.casefold() != HUNT.casefold():
        return []
    result = outcome.result
    has_failed = result.value < max(outcome.difficulty or 0, 1)
    return [Proposal(_Meal.key, {**_blood_of_a_victim(die), "has_failed": has_failed})]


USES = (_Mend(), _Blush(), _Feed(), _Wake(), _MendAggravated())
CONSEQUENCES = (_Meal(), Torpor())

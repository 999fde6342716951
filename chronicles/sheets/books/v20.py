"""Vampire: The Masquerade, twentieth anniversary edition."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import TYPE_CHECKING

from chronicles.dice import v20 as dice
from chronicles.dice.chance import CannotAct, Die
from chronicles.dice.results import Result
from chronicles.sheets.books import v20_beast, v20_blood, v20_prices
from chronicles.sheets.books.base import Book, Dice, remarks
from chronicles.sheets.books.clashes import Blow, Settled, Side, compared
from chronicles.sheets.books.deeds import Effect, Outcome
from chronicles.sheets.books.terms import (
    MOST_DOTS,
    SPENT,
    Attempt,
    Cost,
    Harm,
    Initiative,
    Option,
    Track,
    Vital,
    listed,
)
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.pools import Part, Pool

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet

INCAPACITATED = "Incapacitated"
TALENTS = "Alertness, Athletics, Awareness, Brawl, Empathy, Expression, Intimidation, Leadership"

_LEVELS = (
    *(("Bruised", 0), ("Hurt", -1), ("Injured", -1), ("Wounded", -2), ("Mauled", -2)),
    *(("Crippled", -5), (INCAPACITATED, -5)),
)
_BLOOD_BY_GENERATION = {13: 10, 12: 11, 11: 12, 10: 13, 9: 14, 8: 15, 7: 20, 6: 30, 5: 40, 4: 50}
_BOOSTS = {"Strength": "Potence", "Dexterity": "Celerity"}
_REMARKS = {
    "specialty": "specialty",
    "willpower": "Willpower spent",
    "ignores_ones": "ones ignored",
}


class _V20(Book, lends=Dice.V20):
    options = (
        Option(key="specialty", label="Specialty", words=listed("specialty, speciality, spec")),
        Option(key="willpower", label="Willpower", words=("willpower", "wp"), spends="Willpower"),
        Option(
            key="ignores_ones", label="Damage or soak", words=("damage", "soak"), is_no_action=True
        ),
    )
    checks = v20_beast.CHECKS
    uses_of_blood = v20_blood.USES
    consequences = v20_beast.CONSEQUENCES
    costs = (
        Cost(key="blood", label="Blood", vital="Blood Pool", of_the_blood=True),
        Cost(key="willpower", label="Willpower", track="Willpower"),
    )
    harms = (
        Harm("bashing", "Bashing"),
        Harm("lethal", "Lethal"),
        Harm("bullet", "Lethal, a bullet"),
        Harm("aggravated", "Aggravated"),
    )
    armour_kinds = ("bashing", "lethal", "aggravated")
    attacks = (SavedRoll("Punch", "Dexterity + Brawl", damage="Strength", damage_kind="bashing"),)
    splits_pools = True
    a_miss_is_final = True
    difficulties = range(2, 11)
    usual_difficulty = dice.USUAL_DIFFICULTY
    initiatives = (
        Initiative(
            key="roll",
            title="Roll",
            description="Dexterity + Wits + Celerity, plus one die each.",
            traits=("Dexterity", "Wits", "Celerity"),
            die=10,
        ),
    )
    fecht_preset = "v20"

    def derived(self, sheet: "Sheet") -> Mapping[str, int]:
        generation = re.match(r"[0-9]{1,2}(?![0-9])", sheet.details.get("Generation", ""))
        if not (generation and int(generation[0])):
            return {}
        blood = _BLOOD_BY_GENERATION[min(max(int(generation[0]), 4), 13)]
        return {"Max Blood Pool": blood, "Blood Pool": blood}

    def stand_ins(self, sheet: "Sheet") -> Mapping[str, str]:
        """A Path and its Virtues take the places of Humanity's."""
        others = {
            "Humanity": sheet.details.get("Path", ""),
            "Conscience": "Conviction",
            "Self-Control": "Instinct",
        }
        return {
            own: other
            for own, other in others.items()
            if other in sheet.traits and own not in sheet.traits and other not in self.blank
        }

    def incapacity(self, sheet: "Sheet") -> str:
        boxes = sheet.tracks["Health"]
        return INCAPACITATED if boxes.marks and not boxes.empty else ""

    def is_inward(self, sheet: "Sheet", traits: Sequence[str]) -> bool:
        inward = {"Willpower", "Humanity", *self.virtues, *self.stand_ins(sheet).values()}
        return bool(traits) and set(traits) <= inward

    def modifiers(self, sheet: "Sheet", traits: Sequence[str], options: Set[str]) -> list[Part]:
        own = [
            Part(discipline, dots)
            for attribute, discipline in _BOOSTS.items()
            if attribute in traits and discipline not in traits and not sheet.is_stat_block
            if (dots := sheet.dots(discipline))
        ]
        return [*own, *super().modifiers(sheet, traits, options)]

    def check_pool(self, sheet: "Sheet", pool: Pool) -> None:
        if self.incapacity(sheet) and sheet.wound in pool.parts:
            raise CannotAct(f"{sheet.name} is {INCAPACITATED} and cannot act.")
        if pool.size < 1:
            raise CannotAct(f"{pool.working} leaves no dice to roll.")

    def throw(self, sheet: "Sheet", attempt: Attempt, die: Die) -> Result:
        difficulty = dice.USUAL_DIFFICULTY if attempt.difficulty is None else attempt.difficulty
        chosen = {key: key in attempt.options for key in _REMARKS}
        result = dice.roll(attempt.dice, difficulty, die, **chosen)
        if chosen["ignores_ones"] and (levels := result.successes):
            is_soak = {"Stamina", "Fortitude"} & set(attempt.traits)
            result = replace(result, outcome=f"Soaks {levels}" if is_soak else f"{levels} damage")
        said = [remark for key, remark in _REMARKS.items() if chosen[key]]
        return replace(result, working=remarks(replace(attempt, difficulty=difficulty), *said))

    def after_roll(self, sheet: "Sheet", outcome: Outcome, die: Die) -> Effect:
        return v20_beast.after_roll(outcome)

    def price(self, sheet: "Sheet", trait: str, dots: int) -> int | None:
        return v20_prices.of_dot(sheet, trait, dots)

    def defences(self, sheet: "Sheet", traits: Sequence[str], harm: Harm | None) -> list[SavedRoll]:
        if not harm:
            if {"Stealth", "Obfuscate"} & set(traits):
                return [SavedRoll("Notice", "Perception + Alertness")]
            return (
                [] if sheet.group_of(traits) == "Physical" else [SavedRoll("Resist", "Willpower")]
            )
        close = [SavedRoll("Block", "Dexterity + Brawl"), SavedRoll("Parry", "Dexterity + Melee")]
        is_close = {"Brawl", "Melee"} & set(traits)
        return [SavedRoll("Dodge", "Dexterity + Athletics"), *(close if is_close else [])]

    def settle(self, attack: Side, defence: Side, die: Die) -> Settled:
        settled, victim = compared(attack, defence), defence.sheet
        if settled.margin <= 0 or not attack.move.damage_kind:
            return settled
        kind = attack.move.damage_kind
        if kind == "bullet":
            kind = "lethal" if victim.is_mortal else "bashing"
        traits = [part.name for part in attack.damage.parts]
        boosts = self.modifiers(attack.sheet, traits, {"ignores_ones"})
        pool = Pool((*attack.damage.parts, *boosts)).plus("Extra successes", settled.margin - 1)
        dealt = _levels(pool, "{} damage", die)
        soaked = _levels(soak(victim, kind), "Soaks {}", die) if dealt and dealt.value else None
        points, stopped = (int(each.value) if each else 0 for each in (dealt, soaked))
        amount, working = max(points - stopped, 0), f"{points} {kind} - {stopped} soaked"
        if kind == "bashing" and not victim.is_mortal:
            amount, working = amount // 2, f"{working} · halved for a vampire"
        blow = Blow(False, "Health", {kind: amount} if amount else {}, working, dealt, soaked)
        return replace(settled, blows=[blow])

    def fate(self, sheet: "Sheet", kind: str, beyond: int) -> str:
        if not beyond:
            return ""
        if sheet.is_mortal:
            return "dies"
        return "is destroyed" if kind == "aggravated" else "falls into torpor"


def soak(sheet: "Sheet", kind: str) -> Pool:
    """A stat block may have a whole pool called Soak."""
    if "Soak" in sheet.pools:
        return Pool((Part("Soak pool", sheet.pools["Soak"]), *sheet.armour(kind)))
    has_stamina = kind == "bashing" or (kind == "lethal" and not sheet.is_mortal)
    pool = Pool().plus("Stamina", sheet.estimate("Stamina") if has_stamina else 0)
    for each in sheet.modifiers:
        if has_stamina and each.applies_to(["Stamina"], None, is_action=False):
            pool = pool.plus(each.name, each.dice)
    return Pool((*pool.plus("Fortitude", sheet.estimate("Fortitude")).parts, *sheet.armour(kind)))


def _levels(pool: Pool, outcome: str, die: Die) -> Result | None:
    """Damage and soak take no wound penalty, and their 1s cancel nothing."""
    if pool.size < 1:
        return None
    result = dice.roll(pool.size, dice.USUAL_DIFFICULTY, die, ignores_ones=True)
    return replace(result, outcome=outcome.format(result.value), working=pool.working)


BOOK = _V20(
    key="v20",
    title="V20",
    dice=Dice.V20,
    position=2,
    chronicles=("v20", "dark-ages"),
    attributes={
        "Physical": listed("Strength, Dexterity, Stamina"),
        "Social": listed("Charisma, Manipulation, Appearance"),
        "Mental": listed("Perception, Intelligence, Wits"),
    },
    skills_title="Abilities",
    skills={
        "Talents": listed(f"{TALENTS}, Streetwise, Subterfuge"),
        "Skills": listed(
            "Animal Ken, Crafts, Drive, Etiquette, Firearms, Larceny, Melee, Performance, "
            "Stealth, Survival"
        ),
        "Knowledges": listed(
            "Academics, Computer, Finance, Investigation, Law, Medicine, Occult, Politics, "
            "Science, Technology"
        ),
    },
    skill_pools={
        "Physical": listed(
            "Athletics, Brawl, Crafts, Drive, Firearms, Larceny, Melee, Stealth, Survival"
        ),
        "Social": listed(
            "Animal Ken, Empathy, Etiquette, Expression, Intimidation, Leadership, Performance, "
            "Streetwise, Subterfuge"
        ),
        "Mental": listed(
            "Academics, Alertness, Awareness, Computer, Finance, Investigation, Law, Medicine, "
            "Occult, Politics, Science, Technology"
        ),
    },
    disciplines=listed(
        "Animalism, Auspex, Celerity, Chimerstry, Dementation, Dominate, Fortitude, Necromancy, "
        "Obfuscate, Obtenebration, Potence, Presence, Protean, Quietus, Serpentis, Thaumaturgy, "
        "Vicissitude"
    ),
    virtues=listed("Conscience, Self-Control, Courage"),
    vitals=(
        Vital("Blood Pool", 100, 10, on_card=True, of_the_blood=True, is_passing=True),
        Vital("Max Blood Pool", 100, 10, of_the_blood=True),
        Vital("Humanity", 10, 7, is_rolled=True),
        Vital("Willpower", 10, 5, is_rolled=True),
    ),
    tracks=(
        Track("Health", ("bashing", "lethal", "aggravated"), plus=len(_LEVELS), levels=_LEVELS),
        Track("Willpower", (SPENT,), stat_block_length=4),
    ),
    most_dots=MOST_DOTS,
    details=listed("Clan, Bloodline, Generation, Concept, Sire, Nature, Demeanor, Path"),
    usual_rolls=listed("Perception + Alertness, Dexterity + Stealth, Self-Control, Courage"),
    fighting_pools=listed(
        "Dexterity + Brawl, Dexterity + Melee, Dexterity + Firearms, Dexterity + Athletics"
    ),
)

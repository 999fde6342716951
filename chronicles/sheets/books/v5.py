"""Vampire: The Masquerade, fifth edition."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from chronicles.dice import v5 as dice
from chronicles.dice.chance import Die
from chronicles.dice.results import Face, Result
from chronicles.sheets.books import v5_beast, v5_blood, v5_checks, v5_prices
from chronicles.sheets.books.base import Book, Dice, remarks
from chronicles.sheets.books.clashes import Blow, Settled, Side
from chronicles.sheets.books.deeds import Effect, Outcome
from chronicles.sheets.books.terms import (
    Attempt,
    CheckRule,
    Cost,
    Harm,
    Initiative,
    Option,
    Reroll,
    Track,
    Vital,
    listed,
)
from chronicles.sheets.books.v5_checks import Check
from chronicles.sheets.damage import halved
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.pools import Part, Pool

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet


__all__ = ["BOOK", "Check"]


def _failed(faces: Sequence[Face]) -> list[int]:
    places = [i for i, face in enumerate(faces) if face.value < dice.SUCCESS and not face.hunger]
    return places[: dice.MOST_REROLLED]


def _is_close(pool: str) -> bool:
    return "Brawl" in pool or "Melee" in pool


def _blow(winner: Side, loser: Side, why: str, points: int, *, back: bool = False) -> Blow:
    harm, victim = winner.move.damage_kind, loser.sheet
    total = Pool((Part(why, points),)).plus(winner.move.name, winner.damage.size)
    amount, working = max(total.size, 0), total.working
    marks = {"superficial": amount}
    if harm == "aggravated":
        marks = {"aggravated": amount}
    elif harm == "weapon" and victim.is_mortal:
        turned = min(sum(part.dice for part in victim.armour("aggravated")), amount)
        marks = {"superficial": turned, "aggravated": amount - turned}
        working += " · aggravated for a mortal" + (f", {turned} turned by armour" if turned else "")
    elif harm != "social" and not victim.is_mortal:
        marks, working = {"superficial": halved(amount)}, f"{working} · halved for a vampire"
    track = "Willpower" if harm == "social" else "Health"
    return Blow(back, track, {kind: count for kind, count in marks.items() if count}, working)


class _V5(Book, lends=Dice.V5):
    options = (
        Option(key="specialty", label="Specialty", words=listed("specialty, speciality, spec")),
        Option(
            key="surge",
            label="Blood Surge",
            words=("surge", "blood surge"),
            of_the_blood=True,
            check=Check.ROUSE,
        ),
    )
    checks = (
        CheckRule(
            key=Check.FRENZY,
            title="Frenzy test",
            button="Frenzy",
            hint="Resist the Beast",
            roll=v5_checks.frenzy,
            difficulties=range(1, 8),
        ),
        CheckRule(
            key=Check.REMORSE,
            title="Remorse",
            button="Remorse",
            hint="The stains clear, and Humanity may fall",
            roll=v5_checks.remorse,
            ends_a_session=lambda sheet: bool(sheet.dots("Stains")),
        ),
        CheckRule(
            key=Check.ROUSE,
            title="Rouse check",
            button="Rouse",
            hint="Hunger may rise",
            roll=v5_checks.rouse,
            of_the_blood=True,
            on_sheet=True,
        ),
        CheckRule(
            key=Check.ROUSE_WITH_REROLL,
            title="Rouse check with a reroll",
            button="Rouse, with a reroll",
            hint="Two chances",
            roll=partial(v5_checks.rouse, rerolls=True),
            of_the_blood=True,
        ),
    )
    uses_of_blood = v5_blood.USES
    consequences = (*v5_blood.CONSEQUENCES, *v5_beast.CONSEQUENCES)
    rituals = ("Blood Sorcery", "Oblivion")
    costs = (
        Cost(key="rouse", label="Rouse", check=Check.ROUSE, of_the_blood=True),
        Cost(key="willpower", label="Willpower", track="Willpower"),
    )
    harms = (
        Harm("superficial", "Superficial"),
        Harm("weapon", "Blade or bullet"),
        Harm("aggravated", "Aggravated"),
        Harm("social", "Social", is_physical=False),
    )
    armour_kinds = ("aggravated",)
    attacks = (
        SavedRoll("Brawl", "Strength + Brawl", damage_kind="superficial"),
        SavedRoll("Social conflict", "Manipulation + Persuasion", damage_kind="social"),
    )
    further_opponent = -1
    reroll = Reroll(
        spends="Willpower",
        terms="Pick up to three dice. It costs one superficial Willpower. Hunger dice stay.",
        allows=lambda face: not face.hunger,
        suggested=_failed,
        roll=dice.reroll,
    )
    initiatives = (
        Initiative(
            key="initiative-rating",
            title="Initiative rating",
            description="Composure + Awareness, no roll.",
            traits=("Composure", "Awareness"),
        ),
        Initiative(
            key="social-conflict",
            title="Social conflict",
            description="Wits + Etiquette, no roll.",
            traits=("Wits", "Etiquette"),
        ),
        Initiative(
            key="who-goes-first",
            title="Who goes first",
            description="You decide: close combat already joined, ranged, new close combat, "
            "the rest.",
            steps=listed(
                "Close combat already joined, Ranged combat, New close combat, Everything else"
            ),
        ),
    )

    def state(self, sheet: "Sheet", track: str) -> str:
        if track == "Health" and sheet.tracks[track].is_destroyed:
            return "Dead" if sheet.is_mortal else "Torpor"
        return super().state(sheet, track)

    def incapacity(self, sheet: "Sheet") -> str:
        return self.state(sheet, "Health") if sheet.tracks["Health"].is_destroyed else ""

    def is_inward(self, sheet: "Sheet", traits: Sequence[str]) -> bool:
        return bool(traits) and set(traits) <= {"Willpower", "Humanity"}

    def gather(self, sheet: "Sheet", traits: Sequence[str], pool: Pool, options: Set[str]) -> Pool:
        if "specialty" in options:
            pool = pool.plus("Specialty", 1)
        if "surge" in options:
            pool = pool.plus("Blood Surge", dice.surge_dice(sheet.ratings["Blood Potency"]))
        return pool

    def modifiers(self, sheet: "Sheet", traits: Sequence[str], options: Set[str]) -> list[Part]:
        has_discipline = any(name in self.disciplines or name in sheet.powers for name in traits)
        bonus = (sheet.dots("Blood Potency") or 0) // 2
        applies = bonus and has_discipline and not sheet.is_stat_block
        own = [Part("Blood Potency", bonus)] if applies else []
        return [*own, *super().modifiers(sheet, traits, options)]

    def check_to_pay(self, sheet: "Sheet", cost: Cost, level: int) -> str:
        rerolled_up_to = ((sheet.dots("Blood Potency") or 0) + 1) // 2
        return Check.ROUSE_WITH_REROLL if 0 < level <= rerolled_up_to else cost.check

    def throw(self, sheet: "Sheet", attempt: Attempt, die: Die) -> Result:
        hunger = 0 if self.is_inward(sheet, attempt.traits) else sheet.dots("Hunger") or 0
        result = dice.roll(attempt.dice, hunger, attempt.difficulty, die)
        return replace(result, working=remarks(attempt))

    def after_roll(self, sheet: "Sheet", outcome: Outcome, die: Die) -> Effect:
        effect = v5_beast.after_roll(sheet, outcome)
        meal = v5_blood.after_hunt(sheet, outcome, die)
        return replace(effect, proposals=[*meal, *effect.proposals])

    def after_change(self, before: "Sheet", after: "Sheet") -> Effect:
        effect = v5_beast.after_change(before, after)
        is_starving = before.dots("Hunger") != after.dots("Hunger") == dice.MOST_HUNGER
        return replace(effect, ends=[*effect.ends, v5_blood.RESONANCE]) if is_starving else effect

    def at_session_start(self, sheet: "Sheet") -> Effect:
        return v5_beast.at_session_start(sheet)

    def hunting_pool(self, sheet: "Sheet") -> str:
        return v5_blood.hunting_pool(sheet)

    def price(self, sheet: "Sheet", trait: str, dots: int) -> int | None:
        return v5_prices.of_dot(sheet, trait, dots)

    def price_of_name(self, sheet: "Sheet", trait: str, level: int) -> int | None:
        return v5_prices.of_name(sheet, trait, level)

    def defences(self, sheet: "Sheet", traits: Sequence[str], harm: Harm | None) -> list[SavedRoll]:
        """A defence that does damage makes the conflict two-sided."""
        resist = SavedRoll("Resist", "Composure + Resolve")
        if not harm:
            if {"Stealth", "Obfuscate"} & set(traits):
                return [SavedRoll("Notice", "Wits + Awareness")]
            return [] if sheet.group_of(traits) == "Physical" else [resist]
        if not harm.is_physical:
            return [resist, replace(self.attacks[1], name="Answer back")]
        is_close = _is_close(" ".join(traits))
        weapons = [*sheet.saved_rolls, replace(self.attacks[0], name="Fight back")]
        return [
            SavedRoll("Dodge", "Dexterity + Athletics"),
            *(
                each
                for each in weapons
                if each.damage_kind not in ("", "social") and not each.costs
                if is_close and _is_close(each.pool)
            ),
        ]

    def settle(self, attack: Side, defence: Side, die: Die) -> Settled:
        margin = attack.successes - defence.successes
        is_two_sided = bool(attack.move.damage_kind and defence.move.damage_kind)
        if is_two_sided and not margin:
            blows = [_blow(attack, defence, "Tie", 1), _blow(defence, attack, "Tie", 1, back=True)]
            return Settled(0, None, blows)
        if margin >= 0 and attack.successes:
            harms = attack.move.damage_kind
            return Settled(
                margin, True, [_blow(attack, defence, "Margin", margin)] if harms else []
            )
        blows = [_blow(defence, attack, "Margin", -margin, back=True)] if is_two_sided else []
        return Settled(margin, False, blows)

    def fate(self, sheet: "Sheet", kind: str, beyond: int) -> str:
        if not self.incapacity(sheet):
            return ""
        return "dies" if sheet.is_mortal else "falls into torpor"

    def ties(self, sheet: "Sheet") -> tuple[int, ...]:
        return (int(not sheet.is_npc), int(not sheet.is_mortal), sheet.dots("Composure") or 0)


_KINDS = ("superficial", "aggravated")

BOOK = _V5(
    key="v5",
    title="V5",
    dice=Dice.V5,
    position=1,
    chronicles=("v5",),
    attributes={
        "Physical": listed("Strength, Dexterity, Stamina"),
        "Social": listed("Charisma, Manipulation, Composure"),
        "Mental": listed("Intelligence, Wits, Resolve"),
    },
    skills={
        "Physical": listed(
            "Athletics, Brawl, Craft, Drive, Firearms, Larceny, Melee, Stealth, Survival"
        ),
        "Social": listed(
            "Animal Ken, Etiquette, Insight, Intimidation, Leadership, Performance, Persuasion, "
            "Streetwise, Subterfuge"
        ),
        "Mental": listed(
            "Academics, Awareness, Finance, Investigation, Medicine, Occult, Politics, Science, "
            "Technology"
        ),
    },
    disciplines=listed(
        "Animalism, Auspex, Blood Sorcery, Celerity, Dominate, Fortitude, Obfuscate, Oblivion, "
        "Potence, Presence, Protean, Thin-Blood Alchemy"
    ),
    vitals=(
        Vital("Hunger", 5, 1, on_card=True, of_the_blood=True, in_drops=True, is_passing=True),
        Vital("Blood Potency", 10, 1, of_the_blood=True, is_rolled=True),
        Vital("Humanity", 10, 7, is_rolled=True, stained_by="Stains"),
        Vital("Stains", 10, 0, is_passing=True),
    ),
    tracks=(
        Track(
            "Health",
            _KINDS,
            traits=("Stamina",),
            plus=3,
            impairs=("Physical",),
            halved="superficial",
        ),
        Track(
            "Willpower",
            _KINDS,
            traits=("Composure", "Resolve"),
            impairs=("Social", "Mental"),
            halved="superficial",
            is_rolled=True,
        ),
    ),
    details=listed("Clan, Generation, Concept, Sire, Predator, Ambition, Desire"),
    usual_rolls=listed("Wits + Awareness, Dexterity + Stealth, Rouse, Frenzy, Remorse"),
    fighting_pools=listed(
        "Strength + Brawl, Dexterity + Melee, Composure + Firearms, Dexterity + Athletics"
    ),
)

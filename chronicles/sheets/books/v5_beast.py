"""V5's Beast: frenzy, compulsions and stains, and the Willpower that a new session heals."""

from typing import TYPE_CHECKING

from chronicles.dice.chance import Die
from chronicles.dice.results import Face, Result, Tone, Worth
from chronicles.dice.v5 import MOST_HUNGER
from chronicles.sheets.books import v5_checks
from chronicles.sheets.books.deeds import (
    Borne,
    Deed,
    Effect,
    Frenzy,
    Outcome,
    Proposal,
    Terms,
    Thrown,
    marked,
    rated,
)
from chronicles.sheets.books.v5_checks import Check

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet

_PENALTY = -2
_COMPULSION_BY_DIE = 3 * ["Hunger"] + 2 * ["Dominance"] + 2 * ["Harm"] + 2 * ["Paranoia"]


class _FrenzyTest(Deed):
    key, title, button = "frenzy-test", "Frenzy test", "Resist"
    number = "difficulty"

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        return f"{sheet.name} is starving, and the Beast stirs."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return f"A Rouse failed at Hunger 5 · a frenzy test at difficulty {terms['difficulty']}"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        result = v5_checks.frenzy(sheet, terms["difficulty"], die).result
        return Effect(rolls=[Thrown(self.title, result)], proposals=_after_frenzy_test(result))


class _Compulsion(Deed):
    key, title, button = "compulsion", "Compulsion", "Roll one"

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        cause = "messy critical" if terms["is_messy"] else "bestial failure"
        return f"{sheet.name}’s {cause} may bring a compulsion."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return "It costs 2 dice on whatever does not serve it"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        value, clan = die(10), sheet.details.get("Clan", "Clan")
        name = f"{[*_COMPULSION_BY_DIE, clan[:25]][value - 1]} compulsion"
        result = Result(faces=(Face(value),), total=value, outcome=name, tone=Tone.DIRE)
        return Effect(rolls=[Thrown(self.title, result)], gains=[Borne(self.key, name, _PENALTY)])


class _Stain(Deed):
    key, title = "stain", "Stain"
    number, adds_up = "stains", True

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        cause = {"kill": "The kill", "oblivion": "Oblivion"}[terms["cause"]]
        return f"{cause} may leave {sheet.name} {_stains(terms['stains'])}."

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        stains = min(sheet.ratings["Stains"] + terms["stains"], sheet.highest("Stains"))
        told = f"{sheet.name} takes {_stains(terms['stains'])}."
        return Effect(sheet=rated(sheet, "Stains", stains), told=told)


class _Overwhelmed(Deed):
    key, title = "overwhelmed", "Too many stains"
    number, adds_up = "boxes", True

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        return f"{sheet.name} has more stains than Humanity has room for."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return f"{terms['boxes']} aggravated Willpower, and -2 dice until Remorse"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        willpower, _ = sheet.tracks["Willpower"].take("aggravated", terms["boxes"])
        return Effect(
            sheet=marked(sheet, willpower),
            told=f"{sheet.name} is overwhelmed by guilt: {terms['boxes']} aggravated Willpower.",
            gains=[Borne(self.key, self.title, _PENALTY)],
        )


class _Rest(Deed):
    key, title = "rest", "A new session"
    number = "boxes"
    together = "Willpower heals for"

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        return f"{sheet.name} heals {self._healed(sheet, terms)} superficial Willpower."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        return "As a session starts, up to the higher of Composure and Resolve"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        willpower = sheet.tracks["Willpower"].heal("superficial", terms["boxes"])
        return Effect(sheet=marked(sheet, willpower), told=self.words(sheet, terms))

    def _healed(self, sheet: "Sheet", terms: Terms) -> int:
        return min(int(terms["boxes"]), sheet.tracks["Willpower"].marks.count("superficial"))


HUNGER_TEST = Proposal(_FrenzyTest.key, {"difficulty": 4})
CONSEQUENCES = (_FrenzyTest(), Frenzy(), _Compulsion(), _Stain(), _Overwhelmed(), _Rest())


def stain(cause: str) -> Proposal:
    return Proposal(_Stain.key, {"cause": cause, "stains": 1}, subject=cause)


def starves(sheet: "Sheet", rouse: Result) -> bool:
    return not rouse.successes and sheet.ratings["Hunger"] == MOST_HUNGER


def after_roll(sheet: "Sheet", outcome: Outcome) -> Effect:
    result = outcome.result
    if outcome.check == Check.FRENZY:
        return Effect(lapses=[_FrenzyTest.key], proposals=_after_frenzy_test(result))
    if outcome.check in (Check.ROUSE, Check.ROUSE_WITH_REROLL):
        proposals = [HUNGER_TEST] if starves(sheet, result) else []
        if result.faces[-1].value in (1, 10) and _is_of_oblivion(sheet, outcome.saved):
            proposals.append(stain("oblivion"))
        return Effect(proposals=proposals)
    hunger_dice = {face.worth for face in result.faces if face.hunger}
    is_enough = result.value >= max(outcome.difficulty or 0, 1)
    is_won = is_enough if outcome.is_won is None else outcome.is_won
    # With no difficulty, a 1 among some successes is too common to ask about every time.
    if not outcome.check and (Worth.CRITICAL if is_won else Worth.BANE) in hunger_dice:
        return Effect(proposals=[Proposal(_Compulsion.key, {"is_messy": is_won})])
    return Effect(lapses=[_Compulsion.key] if outcome.is_reroll else [])


def after_change(before: "Sheet", after: "Sheet") -> Effect:
    was, now = _stains_beyond(before), _stains_beyond(after)
    if now > was:
        return Effect(proposals=[Proposal(_Overwhelmed.key, {"boxes": now - was})])
    ended = [_Overwhelmed.key] if was and not now else []
    return Effect(ends=ended, lapses=ended)


def at_session_start(sheet: "Sheet") -> Effect:
    if "superficial" not in sheet.tracks["Willpower"].marks:
        return Effect()
    boxes = max(sheet.estimate("Composure"), sheet.estimate("Resolve"))
    return Effect(proposals=[Proposal(_Rest.key, {"boxes": boxes})])


def _after_frenzy_test(result: Result) -> list[Proposal]:
    return [Proposal(Frenzy.key)] if result.tone == Tone.DIRE else []


def _is_of_oblivion(sheet: "Sheet", name: str) -> bool:
    saved = sheet.saved_roll(name)
    return bool(saved and (name in sheet.powers.get("Oblivion", ()) or "Oblivion" in saved.pool))


def _stains_beyond(sheet: "Sheet") -> int:
    stains = sheet.dots("Stains") or 0
    return max(stains + (sheet.dots("Humanity") or 0) - 10, 0)


def _stains(count: int) -> str:
    return "a stain" if count == 1 else f"{count} stains"

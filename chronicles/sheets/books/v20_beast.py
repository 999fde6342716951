"""V20's Beast: frenzy, fear and degeneration."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from chronicles.dice import v20 as dice
from chronicles.dice.chance import Die
from chronicles.dice.results import Result, Tone
from chronicles.sheets.books.deeds import (
    Deed,
    Effect,
    Frenzy,
    Outcome,
    Proposal,
    Terms,
    Thrown,
    Torpor,
    rated,
)
from chronicles.sheets.books.terms import Checked, CheckRule

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet

_FRENZY, _FEAR, _DEGENERATION = "frenzy", "fear", "degeneration"
_TO_RESIST = 5  # Successes, over as many turns as it takes.
_DEGENERATION_DIFFICULTY = 8


def _own(sheet: "Sheet", trait: str) -> str:
    return sheet.book.stand_ins(sheet).get(trait, trait)


def _test(sheet: "Sheet", virtue: str, difficulty: int, die: Die) -> Result:
    name = _own(sheet, virtue)
    dots = sheet.dots(name) or 0
    result = dice.roll(max(dots, 1), difficulty, die)
    return replace(result, working=f"{name} {dots} · difficulty {difficulty}")


def _failed(result: Result, consequence: str) -> Checked:
    is_botch = result.tone == Tone.DIRE
    outcome = f"Botch: {consequence.lower()}" if is_botch else consequence
    return Checked(replace(result, outcome=outcome, tone=Tone.DIRE), {})


def _resist(
    sheet: "Sheet", difficulty: int | None, die: Die, *, of_fear: bool, so_far: int = 0
) -> Checked:
    virtue = "Courage" if of_fear else "Self-Control"
    result = _test(sheet, virtue, dice.USUAL_DIFFICULTY if difficulty is None else difficulty, die)
    if not result.successes:
        return _failed(result, "Fear frenzy" if of_fear else "Frenzy")
    total = so_far + result.successes
    outcome = "Resisted" if total >= _TO_RESIST else f"Holding on: {total} of {_TO_RESIST}"
    return Checked(replace(result, outcome=outcome), {})


def _degeneration(sheet: "Sheet", difficulty: int | None, die: Die) -> Checked:
    difficulty = _DEGENERATION_DIFFICULTY if difficulty is None else difficulty
    result = _test(sheet, "Conscience", difficulty, die)
    if result.successes:
        return Checked(replace(result, outcome="Remorse"), {})
    return _failed(result, "Degeneration")


CHECKS = (
    CheckRule(
        key=_FRENZY,
        title="Frenzy test",
        button="Frenzy",
        hint="Roll Self-Control",
        roll=partial(_resist, of_fear=False),
        difficulties=range(2, 11),
    ),
    CheckRule(
        key=_FEAR,
        title="Fear test",
        button="Fear",
        hint="Roll Courage",
        roll=partial(_resist, of_fear=True),
        difficulties=range(2, 11),
    ),
    CheckRule(
        key=_DEGENERATION,
        title="Degeneration",
        button="Degeneration",
        hint="Conscience at 8, or Humanity may fall",
        roll=_degeneration,
    ),
)


class _HoldOn(Deed):
    key, title, button = "hold-on", "Frenzy test", "Resist"
    number = "difficulty"

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        return f"{sheet.name} holds the Beast back for this turn."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        so_far = f"{terms['so_far']} of {_TO_RESIST} successes"
        return f"{so_far} · roll again next turn, at difficulty {terms['difficulty']}"

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        of_fear, so_far = terms["of_fear"], terms["so_far"]
        result = _resist(sheet, terms["difficulty"], die, of_fear=of_fear, so_far=so_far).result
        return Effect(
            rolls=[Thrown("Fear test" if of_fear else self.title, result)],
            proposals=_after_resisting(result, terms),
        )


class _Degenerate(Deed):
    key, title = "degenerate", "Degeneration"

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        return f"{sheet.name} feels no remorse, and loses a dot of {_own(sheet, 'Humanity')}."

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        path = _own(sheet, "Humanity")
        dots = max(sheet.ratings[path] - 1, 0)
        return Effect(sheet=rated(sheet, path, dots), told=f"{sheet.name} loses a dot of {path}.")


CONSEQUENCES = (_HoldOn(), Frenzy(), _Degenerate(), Torpor())


def after_roll(outcome: Outcome) -> Effect:
    if outcome.check in (_FRENZY, _FEAR):
        difficulty = outcome.difficulty or dice.USUAL_DIFFICULTY
        terms = {"of_fear": outcome.check == _FEAR, "so_far": 0, "difficulty": difficulty}
        return Effect(lapses=[_HoldOn.key], proposals=_after_resisting(outcome.result, terms))
    has_fallen = outcome.check == _DEGENERATION and not outcome.result.successes
    return Effect(proposals=[Proposal(_Degenerate.key)] if has_fallen else [])


def _after_resisting(result: Result, terms: Terms) -> list[Proposal]:
    if not result.successes:
        return [Proposal(Frenzy.key, {"of_fear": terms["of_fear"]})]
    kept = {name: terms[name] for name in ("of_fear", "difficulty")}
    so_far = terms["so_far"] + result.successes
    return [Proposal(_HoldOn.key, kept | {"so_far": so_far})] if so_far < _TO_RESIST else []

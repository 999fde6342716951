"""The forms that save a roll: from the sheet, or from its card in the feed."""

import re
from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from chronicles.dice import chance
from chronicles.dice.chance import BadRoll, CannotAct
from chronicles.feed.models import Line
from chronicles.live.presses import Refusal
from chronicles.members.models import Member
from chronicles.rolls import rules
from chronicles.rolls.actions import refusing
from chronicles.rolls.rules import Intent
from chronicles.sheets.books import BOOKS, MOST_DOTS
from chronicles.sheets.forms import GONE, CharacterForm, editable
from chronicles.sheets.kit import POOL_LENGTH, SavedRoll
from chronicles.sheets.models import Character
from chronicles.sheets.rules import LARGEST_POOL, Sheet
from chronicles.sheets.schema import NAME_LENGTH
from chronicles.tables.models import Table
from chronicles.tables.press_forms import PressForm, RowField


def _text(label: str, example: str) -> forms.CharField:
    widget = forms.TextInput({"placeholder": example, "autocapitalize": "none"})
    return forms.CharField(label=label, max_length=POOL_LENGTH, required=False, widget=widget)


def _count(label: str, most: int) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=most, required=False)


class SavedRollForm(CharacterForm):
    """The dialog edits the roll that its button names: the browser fills it in from `rolls`."""

    over = forms.CharField(max_length=NAME_LENGTH, required=False, widget=forms.HiddenInput)
    name = forms.CharField(max_length=NAME_LENGTH)
    pool = _text("Pool", "dex + firearms")
    difficulty = _count("Difficulty", LARGEST_POOL)
    level = _count("Power’s level", MOST_DOTS)
    damage = _text("Damage", "2")
    damage_kind = forms.ChoiceField(label="Kind of damage", required=False)
    resisted_by = _text("Resisted by", "The usual defence")

    def __init__(self, data: QueryDict | None = None, *, table: Table, member: Member) -> None:
        super().__init__(data, table=table, member=member)
        self._offer([harm for book in BOOKS.values() for harm in book.harms])
        for cost in (cost for book in BOOKS.values() for cost in book.costs):
            self.fields[f"cost-{cost.key}"] = _count(f"{cost.label} cost", MOST_DOTS)

    def _offer(self, harms: Any) -> None:
        choices = [("", "None"), *((harm.key, harm.label) for harm in harms)]
        self.fields["damage_kind"].choices = choices  # type: ignore[attr-defined]

    def prefill(self, **rows: Any) -> None:
        sheet: Sheet = rows["character"].sheet
        self.book = sheet.book
        self._offer(sheet.book.harms)
        self.cost_fields = [self[f"cost-{cost.key}"] for cost in sheet.book.costs]
        self.has_levels = any(cost.check for cost in sheet.book.costs)
        self.rolls = {
            saved.name: {
                **{name: getattr(saved, name) for name in self.base_fields if hasattr(saved, name)},
                **{f"cost-{key}": count for key, count in saved.costs.items()},
                "over": saved.name,
                "level": saved.level or None,
            }
            for saved in sheet.saved_rolls
        }
        super().prefill(**rows)

    def saved_roll(self) -> SavedRoll:
        """Raises a Refusal beside the field that the sheet could not roll."""
        data, sheet = self.cleaned_data, self.cleaned_data["character"].sheet
        old = sheet.saved_roll(data["over"])
        saved = SavedRoll(
            name=data["name"],
            pool=spelled_out(data["pool"], sheet, "pool"),
            difficulty=data["difficulty"],
            options=old.options if old else (),
            costs={c.key: n for c in sheet.book.costs if (n := data[f"cost-{c.key}"])},
            level=data["level"] or 0,
            damage=spelled_out(data["damage"].removeprefix("+"), sheet, "damage"),
            damage_kind=data["damage_kind"],
            resisted_by=spelled_out(
                data["resisted_by"], Sheet(name="", book=sheet.book), "resisted_by"
            ),
        )
        _check(saved, sheet)
        return saved


def spelled_out(typed: str, sheet: Sheet, field: str) -> str:
    """Dexterity + Firearms for “dex + fire”, so that a trait added later cannot confuse it."""
    if not typed:
        return ""
    with refusing(field=field):
        text = rules.best_of(typed, sheet)
        if Intent(text).is_notation:
            if field != "pool":
                raise BadRoll("Write traits and a number here, such as Strength + 1.")
            rules.roll_notation(text, sheet, chance.practice_die())
            return typed
        traits, pool = rules.read_pool(text, sheet)
        if abs(pool.size) > 2 * LARGEST_POOL:
            raise BadRoll(f"That comes to more than {2 * LARGEST_POOL} dice.")
    if "/" in typed or re.search(r"-\s*[^\d\s]", typed):
        return typed
    names = [
        name if re.fullmatch(r"[^\W\d]+([ -][^\W\d]+)*", name) else f"“{name}”" for name in traits
    ]
    number = sum(part.dice for part in pool.parts if not part.name)
    terms = " + ".join([*names, str(number)] if number or not names else names)
    return terms.replace("+ -", "- ")


def _check(saved: SavedRoll, sheet: Sheet) -> None:
    harms = [harm.key for harm in sheet.book.harms]
    if not (saved.pool or saved.costs):
        raise Refusal("Give it a pool, or at least a cost.", field="pool")
    if saved.damage_kind not in ["", *harms] or (saved.damage and not saved.damage_kind):
        raise Refusal("Choose the kind of its damage.", field="damage_kind")
    if saved.pool:
        with refusing(field="difficulty"):
            try:
                rules.roll(rules.intent_of(saved, sheet), sheet, chance.practice_die())
            except CannotAct:
                return  # They may be well again when they need it.


def _cards(form: PressForm) -> QuerySet[Line]:
    own = [str(pk) for pk in editable(form).values_list("pk", flat=True)]
    return Line.objects.seen_at(form.table.pk, form.viewer).filter(source__character__in=own)


class CardForm(PressForm):
    card = RowField(_cards, gone="That is no roll of a character of yours.")

    @property
    def line(self) -> Line:
        line: Line = self.cleaned_data["card"]
        return line

    @property
    def _source(self) -> dict[str, Any]:
        return self.line.source or {}

    def character(self) -> Character:
        if not (found := editable(self).filter(pk=UUID(self._source["character"])).first()):
            raise Refusal(GONE)
        return found

    def intent(self) -> Intent:
        """What was true of that moment alone is left behind."""
        return replace(Intent(**self._source["intent"]), extras=())


class KeepForm(CardForm):
    name = forms.CharField(max_length=NAME_LENGTH, error_messages={"required": "Give it a name."})

    def saved_roll(self) -> SavedRoll:
        intent, sheet = self.intent(), self.character().sheet
        free = [each.key for each in sheet.book.options if not each.has_a_cost]
        return SavedRoll(
            self.cleaned_data["name"],
            spelled_out(intent.text, sheet, "pool"),
            intent.difficulty,
            options=[key for key in free if key in intent.options],
        )

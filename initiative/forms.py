from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.live.forms import Picker, Segments
from chronicles.sheets.conditions.forms import TermsForm
from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.tables.press_forms import PressForm, RowField, RowsField
from initiative.models import POOL_LENGTH, Entry, counting_choices
from initiative.rules.scoring import HIGHEST_NUMBER, Counting, offered

GONE = "They are no longer in the order."


def _addable(form: PressForm, **where: bool) -> QuerySet[Character]:
    characters = form.table.characters.filter(**where)
    # Someone whom another storyteller added meanwhile is no reason to refuse the rest.
    return characters if form.is_bound else characters.filter(entry=None)


def entries(form: PressForm) -> QuerySet[Entry]:
    return form.table.entries.select_related("character")


class AddingForm(PressForm):
    sight = forms.ChoiceField(
        label="To players, these NPCs are",
        choices=Entry.Sight.choices,
        initial=Entry.Sight.SHOWN,
        required=False,
        widget=Segments,
    )

    def clean_sight(self) -> str:
        return str(self.cleaned_data["sight"] or Entry.Sight.SHOWN)


class FromSessionForm(AddingForm):
    characters = RowsField(
        lambda form: _addable(form, in_cast=True),
        label="Who joins the order",
        gone="One of them has left the scene. Untick them.",
        required=False,
        widget=Picker,
    )
    off_stage = RowsField(
        lambda form: _addable(form, in_cast=False, is_npc=True),
        help_text="They stay hidden until their turn, which brings them into the scene.",
        gone="One of them is no longer off stage. Untick them.",
        required=False,
        widget=Picker,
    )

    def prefill(self, **rows: Any) -> None:
        super().prefill(characters=list(_addable(self, in_cast=True)))

    def clean(self) -> None:
        if not (self.errors or self.chosen):
            raise forms.ValidationError("Tick at least one.")

    @property
    def chosen(self) -> list[Character]:
        return [*self.cleaned_data["characters"], *self.cleaned_data["off_stage"]]


class CustomEntryForm(AddingForm):
    name = forms.CharField(
        max_length=CHARACTER_NAME_LENGTH, error_messages={"required": "Type a name first."}
    )


class EntryForm(PressForm):
    entry = RowField(entries, gone=GONE)


class MoveForm(EntryForm):
    before = RowField(entries, gone="The order changed. Drag them again.", required=False)


class NudgeForm(EntryForm):
    by = forms.TypedChoiceField(choices=[(1, "Move down"), (-1, "Move up")], coerce=int)


class NumberForm(EntryForm):
    number = forms.IntegerField(min_value=-HIGHEST_NUMBER, max_value=HIGHEST_NUMBER, required=False)


class OutForm(EntryForm):
    is_out = forms.BooleanField(required=False)


class SightForm(EntryForm):
    sight = forms.ChoiceField(choices=Entry.Sight.choices)


class CustomTermsForm(TermsForm):
    entry = RowField(lambda form: entries(form).filter(character=None), gone=GONE)


class FillForm(PressForm):
    rule = forms.ChoiceField(
        error_messages={"invalid_choice": "This kind of chronicle does not have that rule."}
    )
    pool = forms.CharField(max_length=POOL_LENGTH, required=False)
    counting = forms.ChoiceField(choices=counting_choices, required=False)
    asks = forms.BooleanField(required=False)
    hides_npc_rolls = forms.BooleanField(required=False)
    subtracts_wounds = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = {rule.key: rule for rule in offered(self.table.chronicle.kind)}
        self.fields["rule"].choices = [(k, r.title) for k, r in self.rules.items()]  # type: ignore[attr-defined]

    def clean_pool(self) -> str:
        rule = self.rules.get(self.cleaned_data.get("rule", ""))
        pool = str(self.cleaned_data["pool"])
        if rule and rule.names_a_pool and not pool:
            raise forms.ValidationError("Type the traits, such as Dexterity + Wits.")
        return pool

    def clean_counting(self) -> str:
        return str(self.cleaned_data["counting"] or Counting.DOTS)


class TurnForm(PressForm):
    turn = forms.UUIDField()

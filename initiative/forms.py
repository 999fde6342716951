from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.tables.press_forms import PressForm, RowField, RowsField


def cast(form: PressForm) -> QuerySet[Character]:
    characters = form.table.characters.filter(in_cast=True)
    # Someone whom another storyteller added meanwhile is no reason to refuse the rest.
    return characters if form.is_bound else characters.filter(entry=None)


class FromSessionForm(PressForm):
    characters = RowsField(
        cast,
        label="Who joins the order",
        gone="One of them has left the scene. Untick them.",
        error_messages={"required": "Tick at least one."},
    )

    def prefill(self, **rows: Any) -> None:
        super().prefill(characters=list(cast(self)))


class CustomEntryForm(PressForm):
    name = forms.CharField(
        max_length=CHARACTER_NAME_LENGTH, error_messages={"required": "Type a name first."}
    )


class EntryForm(PressForm):
    entry = RowField(lambda form: form.table.entries.all(), gone="They are no longer in the order.")


class FillForm(PressForm):
    rule = forms.ChoiceField(choices=[("initiative-rating", "Initiative rating")])


class TurnForm(PressForm):
    turn = forms.UUIDField()

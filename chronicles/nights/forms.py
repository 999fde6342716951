from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.experience.forms import MOST_AWARDED
from chronicles.live import tools
from chronicles.nights.actions import checks_owed
from chronicles.sheets.books.deeds import HUNT
from chronicles.sheets.forms import GONE, CharacterForm
from chronicles.sheets.kit import POOL_LENGTH
from chronicles.sheets.layout import Layout
from chronicles.sheets.models import Character
from chronicles.sheets.schema import NAME_LENGTH
from chronicles.tables.forms import SessionForm
from chronicles.tables.press_forms import PressForm, RowsField


def _player_characters(form: PressForm) -> QuerySet[Character]:
    return form.table.characters.filter(is_npc=False)


class UseForm(CharacterForm):
    deed = forms.CharField(max_length=NAME_LENGTH)
    choice = forms.CharField(max_length=NAME_LENGTH, required=False)

    def prefill(self, **rows: Any) -> None:
        self.layout = Layout(rows["character"].sheet)
        super().prefill(**rows)


class HuntForm(CharacterForm):
    pool = forms.CharField(
        max_length=POOL_LENGTH, widget=forms.TextInput({"autocapitalize": "none"})
    )
    difficulty = forms.IntegerField(min_value=0, max_value=30, required=False)
    keeps_pool = forms.BooleanField(label="Save this as the usual hunt", required=False)

    def prefill(self, **rows: Any) -> None:
        sheet = rows["character"].sheet
        if saved := sheet.saved_roll(HUNT):
            super().prefill(**rows, pool=saved.pool, difficulty=saved.difficulty)
        else:
            super().prefill(**rows, pool=sheet.book.hunting_pool(sheet))


class NightForm(PressForm):
    characters = RowsField(_player_characters, gone=GONE, required=False)


class WrapUpForm(SessionForm):
    tested = RowsField(_player_characters, gone=GONE, required=False)
    points = forms.IntegerField(
        label="Experience each", min_value=0, max_value=MOST_AWARDED, initial=1, required=False
    )
    awarded = RowsField(_player_characters, gone=GONE, required=False)
    last_steps = forms.MultipleChoiceField(
        choices=lambda: [(key, step.label) for key, step in tools.last_steps().items()],
        required=False,
    )
    skips = forms.BooleanField(required=False)

    def prefill(self, **rows: Any) -> None:
        """A table without player characters is asked nothing."""
        self.characters = [each for each in _player_characters(self) if not each.fault]
        self.owed = [
            (each, check, Layout(each.sheet).stainable)
            for each in self.characters
            for check in checks_owed(each)
        ]
        steps = tools.last_steps().values() if self.characters else ()
        self.steps = [step for step in steps if step.is_offered(self.table.pk)]
        super().prefill(**rows)

from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.sheets.forms import CharacterForm
from chronicles.sheets.history.models import Change
from chronicles.tables.press_forms import PressForm, RowField

ON_A_PAGE = 40


def _seen(form: PressForm) -> QuerySet[Change]:
    return Change.objects.seen_by(form.member)


def _undoable(form: PressForm) -> QuerySet[Change]:
    """Experience is the storyteller's to give, and so to take back."""
    changes = _seen(form).filter(is_undone=False)
    return changes if form.member.is_storyteller else changes.filter(is_in_ledger=False)


class UndoForm(CharacterForm):
    """Its dialog is a page of the history, with a button for each change."""

    change = RowField(_undoable, gone="That was already undone.", widget=forms.RadioSelect)
    before = RowField(_seen, gone="That change is gone.", required=False)

    def prefill(self, **rows: Any) -> None:
        changes = _seen(self).filter(character=rows["character"]).select_related("by")
        if rows["before"]:
            changes = changes.filter(number__lt=rows["before"].number)
        page = list(changes[: ON_A_PAGE + 1])
        self.changes = page[:ON_A_PAGE]
        self.last = self.changes[-1] if page[ON_A_PAGE:] else None
        super().prefill(**rows)

from dataclasses import asdict, fields
from itertools import zip_longest
from typing import Any

from django import forms

from chronicles.sheets import schema
from chronicles.sheets.forms import CharacterForm
from chronicles.sheets.kit import MOST_CONVICTIONS, Conviction

_PARTS = [each.name for each in fields(Conviction)]


class ConvictionsForm(CharacterForm):
    """Only what the presser changed is saved, so two people's edits both last."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for place in range(MOST_CONVICTIONS):
            for part in _PARTS:
                is_long = part == "about"
                self.fields[f"{part}-{place}"] = forms.CharField(
                    label="About them" if is_long else part.capitalize(),
                    max_length=schema.ABOUT_LENGTH if is_long else schema.DETAIL_LENGTH,
                    widget=forms.Textarea({"rows": 2}) if is_long else None,
                    required=False,
                    show_hidden_initial=True,
                )

    def prefill(self, **rows: Any) -> None:
        held = rows["character"].sheet.convictions
        for place, conviction in enumerate(held):
            self.initial.update({f"{p}-{place}": text for p, text in asdict(conviction).items()})
        shown = range(min(len(held) + 1, MOST_CONVICTIONS))
        self.rows = [[self[f"{part}-{place}"] for part in _PARTS] for place in shown]
        super().prefill(**rows)

    def convictions(self) -> list[Conviction]:
        data, kept = self.cleaned_data, []
        for place, held in zip_longest(
            range(MOST_CONVICTIONS), data["character"].sheet.convictions
        ):
            changed = {
                p: data[f"{p}-{place}"] for p in _PARTS if f"{p}-{place}" in self.changed_data
            }
            kept.append(Conviction(**asdict(held or Conviction()) | changed))
        return [each for each in kept if each != Conviction()]

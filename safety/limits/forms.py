from typing import Any, ClassVar

from django import forms

from chronicles.live.forms import Segments
from chronicles.tables.press_forms import PressForm, RowField
from safety.limits.models import THEME_LENGTH, Limits, themes_of
from safety.policy.models import SafetyTool


class LimitsForm(PressForm):
    """Has a field for each theme, named by its key."""

    tool: ClassVar[SafetyTool]
    choices: ClassVar[list[tuple[str, str]]]

    agrees_to_show = forms.BooleanField(
        required=False,
        label="Players may see the summary even if fewer than three answer",
        help_text="With so few answers, people may guess which are yours.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.themes = themes_of(self.table.pk)
        for key, name in self.themes.items():
            self.fields[key] = forms.ChoiceField(
                label=name, choices=self.choices, required=False, widget=Segments
            )

    def prefill(self, **rows: Any) -> None:
        if own := Limits.own(self.member).filter(tool=self.tool).first():
            self.initial.update(own.marks, agrees_to_show=own.agrees_to_show)

    def theme_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.themes]

    def marks(self) -> dict[str, str]:
        """Only of the themes that the dialog showed."""
        return {key: self.cleaned_data[key] for key in self.themes if key in self.data}


class LinesForm(LimitsForm):
    tool = SafetyTool.LINES_AND_VEILS
    choices = [("", "Fine"), ("veil", "Veil"), ("line", "Line")]


class ChecklistForm(LimitsForm):
    tool = SafetyTool.CONSENT_CHECKLIST
    choices = [("", "Skip"), ("green", "Green"), ("yellow", "Yellow"), ("red", "Red")]


class NewThemeForm(PressForm):
    name = forms.CharField(max_length=THEME_LENGTH, error_messages={"required": "Name the theme."})


class ThemeForm(PressForm):
    theme = RowField(lambda form: form.table.themes.all(), gone="That theme is gone.")

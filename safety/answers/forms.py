from django import forms

from chronicles.tables.press_forms import PressForm
from safety.limits.models import LIMIT_TOOLS
from safety.rounds.models import ROUND_TOOLS

TOOLS = [*LIMIT_TOOLS, *ROUND_TOOLS]


class EraseForm(PressForm):
    tools = forms.MultipleChoiceField(
        label="Erase my answers to",
        choices=TOOLS,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose what to erase."},
    )

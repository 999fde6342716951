from django import forms

from chronicles.tables.press_forms import PressForm, RowsField
from safety.models import Signal


class RaiseForm(PressForm):
    kind = forms.TypedChoiceField(choices=Signal.Kind.choices, coerce=Signal.Kind)


class SeenForm(PressForm):
    """Names the signals that were on the screen, so one raised meanwhile stays up."""

    signals = RowsField(lambda form: form.table.signals.all(), gone="That signal is gone.")

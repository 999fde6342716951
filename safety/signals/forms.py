from django import forms

from chronicles.tables.press_forms import PressForm, RowField
from safety.signals.kinds import Kind


class RaiseForm(PressForm):
    """Carries what the presser's page promised. A missing field is the more private choice."""

    kind = forms.TypedChoiceField(choices=Kind.choices, coerce=Kind)
    named = forms.BooleanField(required=False)
    to_table = forms.BooleanField(required=False)
    ballot = forms.UUIDField(required=False)


class SeenForm(PressForm):
    signal = RowField(lambda form: form.table.signals.all(), gone="That signal is gone.")


class HistoryForm(forms.Form):
    after = forms.DateTimeField(
        required=False, error_messages={"invalid": "Give “after” as an ISO 8601 date and time."}
    )

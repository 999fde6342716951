from django import forms


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Exported chronicle",
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose a file first."},
    )

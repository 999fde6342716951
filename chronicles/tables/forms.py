from typing import Any

from django import forms

from chronicles.live.forms import Segments
from chronicles.members.models import Chronicle
from chronicles.tables.press_forms import PressForm, RowField


class ChronicleForm(forms.ModelForm[Chronicle]):
    class Meta:
        model = Chronicle
        fields = ["name", "kind"]
        labels = {"kind": "Game"}
        help_texts = {"kind": "Choose Custom for a mixed table or any other game."}
        widgets = {"name": forms.TextInput({"autofocus": True}), "kind": Segments}


class RenameForm(forms.Form):
    name = ChronicleForm.base_fields["name"]


class SettingsForm(RenameForm):
    requires_approval = forms.BooleanField(
        label="The storyteller approves changes to dots",
        help_text="Players then ask for dots under Experience, on their sheets. "
        "A new character is theirs to fill in until a session starts or ends.",
        required=False,
        show_hidden_initial=True,
    )


class DeleteForm(forms.Form):
    confirmation = forms.CharField(label="Type the chronicle’s name")

    def __init__(self, *args: Any, chronicle: Chronicle) -> None:
        super().__init__(*args)
        self.chronicle = chronicle

    def clean_confirmation(self) -> None:
        if self.cleaned_data["confirmation"].casefold() != self.chronicle.name.casefold():
            raise forms.ValidationError("That is not this chronicle’s name.")


class SessionForm(PressForm):
    session = RowField(
        lambda form: form.table.sessions.filter(ended_at=None),
        gone="That session has already ended.",
    )


class GameClockForm(PressForm):
    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    date = forms.DateField(
        required=False,
        help_text="Leave it empty to keep just the time.",
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def prefill(self, **rows: Any) -> None:
        super().prefill(time=self.table.game_time or "21:00", date=self.table.game_date)


class AdvanceForm(PressForm):
    minutes = forms.IntegerField(min_value=1, max_value=366 * 24 * 60)

from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from chronicles.live.forms import Segments
from chronicles.tables.press_forms import PressForm, RowField
from chronicles.timers.models import LABEL_LENGTH, Timer
from chronicles.timers.rules import LONGEST, SECONDS_STEP

MOST_MINUTES = LONGEST // timedelta(minutes=1)
TOO_LONG = f"A countdown takes up to {MOST_MINUTES} minutes."
GONE = "That timer was cancelled."


class TimerFields(forms.Form):
    counts = forms.ChoiceField(
        choices=[("down", "Down"), ("up", "Up")], initial="down", widget=Segments
    )
    minutes = forms.IntegerField(
        min_value=0,
        max_value=MOST_MINUTES,
        initial=2,
        required=False,
        error_messages={"max_value": TOO_LONG, "min_value": "Minutes cannot be less than 0."},
    )
    seconds = forms.TypedChoiceField(
        choices=[(n, f"{n:02}") for n in range(0, 60, SECONDS_STEP)],
        coerce=int,
        initial=0,
        required=False,
        error_messages={"invalid_choice": f"Seconds go in steps of {SECONDS_STEP}, up to 45."},
    )
    label = forms.CharField(
        max_length=LABEL_LENGTH, required=False, widget=forms.TextInput({"placeholder": "Speech"})
    )
    only_me = forms.BooleanField(required=False, help_text="Players don’t see it.")


class StartForm(TimerFields, PressForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.data.get("counts") == "up":  # Its length is out of sight, and must not object.
            del self.fields["minutes"], self.fields["seconds"]

    def clean(self) -> None:
        data = self.cleaned_data
        data["length"] = None
        if data.get("counts") == "down" and "minutes" in data and "seconds" in data:
            data["length"] = timedelta(minutes=data["minutes"] or 0, seconds=data["seconds"] or 0)
            if not data["length"]:
                self.add_error("minutes", f"A countdown needs at least {SECONDS_STEP} seconds.")
            elif data["length"] > LONGEST:
                self.add_error("seconds", f"{MOST_MINUTES} minutes is the longest: choose 00.")


def timers(form: PressForm) -> QuerySet[Timer]:
    return form.table.timers.filter(Q(only_for=None) | Q(only_for=form.member))


class TimerForm(PressForm):
    timer = RowField(timers, gone=GONE)


class CountdownForm(PressForm):
    timer = RowField(lambda form: timers(form).exclude(length=None), gone=GONE)

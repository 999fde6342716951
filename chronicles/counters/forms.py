from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.counters.models import (
    COUNTER_NAME_LENGTH,
    LARGEST,
    LONGEST_TRACK,
    REASON_LENGTH,
    ChangeRequest,
    Counter,
)
from chronicles.live.forms import Segments
from chronicles.members.models import Coterie
from chronicles.tables.press_forms import PressForm, RowField


class Whole(forms.IntegerField):
    default_error_messages = {
        "max_value": f"That is past {LARGEST:,}, the most that can be stored.",
        "min_value": f"That is past {-LARGEST:,}, the least that can be stored.",
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"min_value": -LARGEST, "max_value": LARGEST, **kwargs})


def counters(form: PressForm) -> QuerySet[Counter]:
    return Counter.objects.filter(table=form.table).seen_by(form.member)


class CounterForm(PressForm):
    counter = RowField(counters, gone="That counter is gone.")


class StepForm(CounterForm):
    by = forms.TypedChoiceField(choices=[(1, "+1"), (-1, "-1")], coerce=int)


class SetForm(CounterForm):
    value = Whole()

    def prefill(self, **rows: Any) -> None:
        super().prefill(**rows, value=rows["counter"].value)


class UndoForm(CounterForm):
    seen = Whole()


class PinForm(CounterForm):
    pinned = forms.BooleanField(required=False)


class AskForm(CounterForm):
    direction = forms.TypedChoiceField(
        label="Change",
        choices=[(1, "Raise"), (-1, "Lower")],
        coerce=int,
        initial=1,
        widget=Segments,
    )
    amount = Whole(
        label="By", min_value=1, initial=1, error_messages={"min_value": "Ask for at least 1."}
    )
    reason = forms.CharField(label="Why", max_length=REASON_LENGTH, required=False)


class AnswerForm(PressForm):
    request = RowField(
        lambda form: form.table.change_requests.filter(state=ChangeRequest.State.ASKED),
        gone="That request was already answered or withdrawn.",
    )


class DismissForm(PressForm):
    request = RowField(
        lambda form: form.table.change_requests.filter(member=form.member),
        gone="That request is gone.",
    )


class SettingsForm(PressForm):
    name = forms.CharField(max_length=COUNTER_NAME_LENGTH)
    shown_as = forms.ChoiceField(
        choices=Counter.Shown.choices, initial=Counter.Shown.TRACK, widget=Segments
    )
    lowest = Whole(initial=0, required=False)
    highest = Whole(initial=5, required=False)
    who_changes = forms.ChoiceField(
        label="Who changes it",
        choices=Counter.Changes.choices,
        initial=Counter.Changes.STORYTELLER,
        widget=Segments,
    )
    who_sees = forms.ChoiceField(
        label="Who sees it",
        initial=Counter.Sees.EVERYONE,
        widget=Segments,
        error_messages={"invalid_choice": "That is not a choice in this chronicle."},
    )
    coterie = RowField(
        lambda form: Coterie.objects.filter(chronicle=form.table.pk),
        gone="That coterie is gone.",
        label="Which coterie",
        empty_label=None,
        required=False,
        widget=forms.Select,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.coteries = list(Coterie.objects.filter(chronicle=self.table.pk))
        offered = [sees for sees in Counter.Sees if self.coteries or sees != Counter.Sees.COTERIE]
        self["who_sees"].field.choices = [(sees, sees.label) for sees in offered]  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("who_sees") != Counter.Sees.COTERIE:
            data["coterie"] = None
        elif len(self.coteries) == 1:
            data["coterie"] = self.coteries[0]
        elif "coterie" in data and not data["coterie"]:
            self.add_error("coterie", "Choose the coterie that sees it.")

        if data.get("shown_as") == Counter.Shown.TRACK:
            self._clean_track()
        lowest, highest = data.get("lowest"), data.get("highest")
        if lowest is not None and highest is not None and highest <= lowest:
            self.add_error("highest", "Highest must be above Lowest.")

    def _clean_track(self) -> None:
        data = self.cleaned_data
        if "lowest" in data:
            data["lowest"] = data["lowest"] or 0
            if data["lowest"] < 0:
                self.add_error("lowest", "A Track cannot go below 0. A Number can.")
        if "highest" in data and data["highest"] is None:
            self.add_error("highest", f"A Track needs a Highest, up to {LONGEST_TRACK}.")
        elif data.get("highest", 0) > LONGEST_TRACK:
            self.add_error("highest", f"A Track goes up to {LONGEST_TRACK}. A Number has no limit.")


class NewCounterForm(SettingsForm):
    value = Whole(label="Starts at", initial=0)

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if {"value", "lowest", "highest"} <= data.keys():
            limits = Counter(lowest=data["lowest"], highest=data["highest"])
            if limits.objection_to(data["value"]):
                self.add_error("value", "It must start between Lowest and Highest.")


class EditCounterForm(CounterForm, SettingsForm):
    def prefill(self, **rows: Any) -> None:
        counter = rows["counter"]
        super().prefill(
            **rows, **{name: getattr(counter, name) for name in SettingsForm.base_fields}
        )
        if counter.who_sees == Counter.Sees.COTERIE and not counter.coterie:
            self.initial["who_sees"] = Counter.Sees.STORYTELLER

from itertools import zip_longest
from typing import Any

from django import forms

from fecht.phases import reading, words
from fecht.phases.keys import SETTINGS, keys_of, phase_from
from fecht.phases.models import LIST_NAME_LENGTH
from fecht.phases.rules import Override, Phase, Phases, Reactions
from fecht.phases.values import MOST_BUTTONS, BadPhases

SPARE_ROWS = 2
COLUMNS = ("symbol", "manoeuvre", "caption")
FIELDS = {key: field for key, (field, _) in SETTINGS.items()}


def _select(label: str, choices: dict[Any, str]) -> forms.ChoiceField:
    numbered = [(int(value), text) for value, text in choices.items()]
    return forms.ChoiceField(label=label, choices=numbered, required=False)


def _text(label: str, help_text: str = "") -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=False)


def _tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class ListForm(forms.Form):
    """The whole list travels with the page, as JSON, until it is saved."""

    list_name = forms.CharField(
        label="Name of the list", max_length=LIST_NAME_LENGTH, required=False
    )
    phases = forms.CharField(
        label="Phases as JSON",
        required=False,
        help_text="Paste one phase or a list, as FechtBot takes them.",
        widget=forms.Textarea({"rows": 22, "spellcheck": "false", "autocapitalize": "off"}),
    )
    editing = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)

    def clean_phases(self) -> Phases:
        try:
            return reading.read(self.cleaned_data["phases"])
        except BadPhases as error:
            raise forms.ValidationError(str(error)) from None


class ButtonForm(forms.Form):
    symbol = _text("Symbol")
    manoeuvre = _text("Manoeuvre")
    caption = _text("Caption")


class ButtonsForm(forms.Form):
    """A phase's public buttons, or its private ones, under the guide's key for them."""

    prompt = _text("Prompt")

    def __init__(self, key: str, reactions: Reactions, data: Any = None) -> None:
        super().__init__(data, prefix=key, initial={"prompt": reactions.prompt})
        self.key, self.reactions = key, reactions
        initial = zip_longest(reactions.symbols, reactions.manoeuvres, reactions.captions)
        rows = [dict(zip(COLUMNS, row, strict=True)) for row in initial]
        rows = [*rows, *[{}] * SPARE_ROWS][:MOST_BUTTONS]
        self.rows = [
            ButtonForm(data, prefix=f"{key}-{index}", initial=row) for index, row in enumerate(rows)
        ]

    def is_valid(self) -> bool:
        return super().is_valid() and all(row.is_valid() for row in self.rows)

    def as_keys(self) -> dict[str, Any]:
        """A phase that came with a caption for each button keeps them in place of a prompt."""
        rows = [row.cleaned_data for row in self.rows if any(row.cleaned_data.values())]
        symbols, manoeuvres, captions = ([row[name] for row in rows] for name in COLUMNS)
        return {
            self.key: symbols,
            f"{self.key}M": manoeuvres if any(manoeuvres) else [],
            f"{self.key}D": captions if any(captions) else self.cleaned_data["prompt"],
        }


class PhaseForm(forms.Form):
    """Its fields are named as a Phase's are, and are checked by the reader of pasted lists."""

    name = _text("Name of the phase")
    fixed_initiative = _text("Give everybody the same initiative", "Empty: each has their own.")
    by_side = _select(
        "Go by side",
        {
            Override.OFF: "No",
            Override.OR_KEEP: "Yes. Without a side, keep the initiative",
            Override.OR_ZERO: "Yes. Without a side, have 0",
        },
    )
    by_reaction = _select(
        "Go by the roll of the last button picked",
        {
            Override.OFF: "No",
            Override.OR_KEEP: "Yes. Without one, keep the initiative",
            Override.OR_ZERO: "Yes. Without one, have 0",
        },
    )
    splits_ties = _tick("Among those made equal, the lower own roll goes first")
    turn_order = _select("Order of turns", words.SCHEMES)
    single_turns = _tick("One fighter a turn, even when equal")
    includes_zero = _tick("An initiative of 0 gets a turn too")
    react_only = _select("A fighter has finished when", words.ENDINGS)
    resolve_order = _select("Order of resolution, by slot", words.SCHEMES)
    negative_slots = _tick("A negative initiative gets a negative slot")

    def __init__(self, phase: Phase, data: Any = None) -> None:
        keys = keys_of(phase)
        super().__init__(data, initial={field: keys[key] for key, field in FIELDS.items()})
        self.initial["fixed_initiative"] = phase.fixed_initiative or ""
        self.phase = phase
        self.public = ButtonsForm("reacts", phase.public, data)
        self.private = ButtonsForm("dmReacts", phase.private, data)

    def clean(self) -> None:
        if not (self.public.is_valid() and self.private.is_valid()):
            raise forms.ValidationError("A button has a character that cannot be stored.")
        if self.errors:
            return
        settings = {key: self.cleaned_data[field] for key, field in FIELDS.items()}
        try:
            self.phase = phase_from(settings | self.public.as_keys() | self.private.as_keys())
        except BadPhases as error:
            if error.key in FIELDS:
                self.add_error(FIELDS[error.key], error.problem)
            else:
                kind = "Private" if error.key.startswith(self.private.key) else "Public"
                self.add_error(None, f"{kind} buttons: {error.problem}")

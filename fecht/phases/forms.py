"""The editor's forms. A phase's fields are named by the guide's keys, for the reader to check."""

from typing import Any

from django import forms

from fecht.models import LIST_NAME_LENGTH
from fecht.phases import reading, words
from fecht.phases.rules import Phase, Phases, Reactions

SPARE_ROWS = 2
KINDS = ("reacts", "dmReacts")


def _select(label: str, choices: dict[Any, str], help_text: str = "") -> forms.ChoiceField:
    numbered = [(int(value), text) for value, text in choices.items()]
    return forms.ChoiceField(label=label, choices=numbered, help_text=help_text, required=False)


def _text(label: str, help_text: str = "", **attrs: str) -> forms.CharField:
    widget = forms.TextInput(attrs)
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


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
        except reading.BadPhases as error:
            raise forms.ValidationError(str(error)) from None


class PhaseForm(forms.Form):
    def __init__(self, phase: Phase, data: Any = None) -> None:
        super().__init__(data, initial=reading.keys_of(phase))
        self.phase = phase
        self.fields.update(self._settings())
        self.rows = {
            kind: self._add_buttons(kind, reactions)
            for kind, reactions in zip(KINDS, [phase.public, phase.private], strict=True)
        }
        self.initial["initVal"] = phase.fixed_initiative or ""

    @staticmethod
    def _settings() -> dict[str, forms.Field]:
        return {
            "name": _text("Name of the phase"),
            "initVal": _text("The same initiative for everybody", "Empty: each rolls their own."),
            "initTeam": _select(
                "Use the side’s number as initiative",
                {0: "No", 1: "Yes; without a side, keep it", 2: "Yes; without a side, 0"},
            ),
            "initReact": _select(
                "Use the last button’s roll as initiative",
                {0: "No", 1: "Yes; without one, keep it", 2: "Yes; without one, 0"},
            ),
            "initSort": _select("Order of turns", words.SCHEMES),
            "floatUseCharInitInt": _tick("Break those ties by each one’s own roll, lower first"),
            "initSingle": _tick("One fighter a turn, even when equal"),
            "initIncludeZero": _tick("An initiative of 0 gets a turn too"),
            "reactOnly": _select("A fighter has finished when", words.ENDINGS),
            "resolveSort": _select("Order of resolution, by slot", words.SCHEMES),
            "negativeSlots": _tick("A negative initiative gets a negative slot"),
        }

    def _add_buttons(self, kind: str, reactions: Reactions) -> list[list[str]]:
        """A phase that came with a caption for each button keeps them in place of a prompt."""
        columns = {"Symbol": reactions.symbols, "Manoeuvre": reactions.manoeuvres}
        if reactions.captions:
            columns["Caption"] = reactions.captions
        else:
            self.fields[f"{kind}D"] = _text("Prompt")
            self.initial[f"{kind}D"] = reactions.prompt
        rows = []
        for row in range(min(len(reactions.symbols) + SPARE_ROWS, reading.MOST_BUTTONS)):
            rows.append([f"{kind}-{row}-{column.lower()}" for column in columns])
            for name, (column, texts) in zip(rows[-1], columns.items(), strict=True):
                label = f"{column} of {'public' if kind == 'reacts' else 'secret'} button {row + 1}"
                self.fields[name] = _text(label, placeholder=column, **{"aria-label": label})
                self.initial[name] = texts[row] if row < len(texts) else ""
        return rows

    def public_rows(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in row] for row in self.rows["reacts"]]

    def private_rows(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in row] for row in self.rows["dmReacts"]]

    def clean(self) -> None:
        if self.errors:
            return
        keys = {key: value for key, value in self.cleaned_data.items() if key in reading.READERS}
        for kind, rows in self.rows.items():
            typed = [[self.cleaned_data[name] for name in row] for row in rows]
            for suffix, column in zip(
                ["", "M", "D"], zip(*filter(any, typed), strict=True), strict=False
            ):
                keys[kind + suffix] = list(column) if any(column) or not suffix else []
        try:
            self.phase = reading.phase_from(keys)
        except reading.BadPhases as error:
            if error.key in self.fields:
                self.add_error(error.key, error.problem)
            else:
                kind = "Secret" if error.key.startswith("dm") else "Public"
                self.add_error(None, f"{kind} buttons: {error.problem}")

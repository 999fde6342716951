"""The form in which a storyteller edits session zero's questions."""

from typing import Any

from django import forms

from chronicles.live.forms import Segments
from chronicles.tables.press_forms import PressForm
from safety.rounds import rules
from safety.rounds.models import template_of

MOST_QUESTIONS = 30
MOST_CHOICES = 12
SPARE_ROWS = 3
PARTS = ("text", "kind", "choices")
KINDS = [(rules.TEXT, "Text"), (rules.ONE, "One choice"), (rules.MANY, "Many choices")]


class TemplateForm(PressForm):
    """A row of three fields for each question. A row without a question is dropped."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.saved = template_of(self.table.pk)
        shown = min(len(self.saved) + SPARE_ROWS, MOST_QUESTIONS)
        self.numbers = range(MOST_QUESTIONS if self.is_bound else shown)
        self.questions: list[rules.Question] = []
        for number in self.numbers:
            self.fields[f"text-{number}"] = forms.CharField(
                label=f"Question {number + 1}", max_length=200, required=False
            )
            self.fields[f"kind-{number}"] = forms.ChoiceField(
                label="Answered with",
                choices=KINDS,
                initial=rules.TEXT,
                required=False,
                widget=Segments,
            )
            self.fields[f"choices-{number}"] = forms.CharField(
                label="Choices, one a line",
                max_length=1000,
                required=False,
                widget=forms.Textarea({"rows": 3}),
            )

    def prefill(self, **rows: Any) -> None:
        for number, question in enumerate(self.saved):
            self.initial[f"text-{number}"] = question["text"]
            self.initial[f"kind-{number}"] = question["kind"]
            self.initial[f"choices-{number}"] = "\n".join(question["choices"])

    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}-{number}"] for part in PARTS] for number in self.numbers]

    def clean(self) -> None:
        if self.errors:
            return
        for number in self.numbers:
            text, kind, lines = (self.cleaned_data[f"{part}-{number}"] for part in PARTS)
            if text:
                self._add(number, text, kind or rules.TEXT, lines)
        if not self.questions:
            raise forms.ValidationError("Keep at least one question.")

    def _add(self, number: int, text: str, kind: str, lines: str) -> None:
        choices = list(dict.fromkeys(filter(None, map(str.strip, lines.splitlines()))))
        if kind == rules.TEXT:
            choices = []
        elif not 2 <= len(choices) <= MOST_CHOICES:
            self.add_error(f"choices-{number}", f"Give from 2 to {MOST_CHOICES} different choices.")
        if any(question["text"] == text for question in self.questions):
            self.add_error(f"text-{number}", "That question is already asked above.")
        self.questions.append(rules.Question(text=text, kind=kind, choices=choices))

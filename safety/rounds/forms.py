from contextlib import suppress
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from chronicles.tables.press_forms import PressForm, RowField
from safety.policy.models import SafetyTool
from safety.rounds import rules
from safety.rounds.models import ROUND_TOOLS, Reply, Round

LONGEST_ANSWER = 2000
COMPARED = (
    "They can if fewer than three answer, or if you are not in the last round. "
    "Without this tick, a newcomer’s answers that would stand out are left out."
)


class OpenForm(PressForm):
    tool = forms.TypedChoiceField(choices=ROUND_TOOLS, coerce=SafetyTool)


class CloseForm(PressForm):
    round = RowField(
        lambda form: form.table.safety_rounds.filter(closed_at=None),
        gone="That round is already closed.",
    )


def _answerable(form: PressForm) -> QuerySet[Round]:
    """A closed round takes no new reply, but one that it has can still be edited."""
    answered = Reply.own(form.member).values("round")
    return form.table.safety_rounds.filter(Q(closed_at=None) | Q(pk__in=answered))


class ReplyForm(PressForm):
    """Has a field for each question of its round."""

    round = RowField(_answerable, gone="That round is closed. Ask the storyteller for a new one.")
    agrees_to_show = forms.BooleanField(
        required=False,
        label="Publish even if fewer than three answer",
        help_text="With so few answers, people may guess which are yours.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.questions: dict[str, rules.Question] = {}
        if self.is_bound:
            with suppress(forms.ValidationError):  # Reported when the form is cleaned.
                self._ask(self.fields["round"].clean(self.data.get("round")))

    def prefill(self, **rows: Any) -> None:
        """From the person's own last answers, so that a round for a newcomer costs one press."""
        super().prefill(**rows)
        asking: Round = rows["round"]
        self._ask(asking)
        own = Reply.own(self.member).filter(
            round__tool=asking.tool, round__session=asking.session_id, is_carried=False
        )
        if asking.earlier_rounds().exists():
            agreement = self.fields["agrees_to_show"]
            agreement.label = "Publish mine even if people can tell that they are mine"
            agreement.help_text = COMPARED
        if last := own.filter(round=asking).first() or own.order_by("round__opened_at").last():
            self.initial["agrees_to_show"] = last.agrees_to_show and last.round_id == asking.pk
            for name, question in self.questions.items():
                if given := last.answers.get(question["text"]):
                    self.initial[name] = given if question["kind"] == rules.MANY else given[0]

    def clean(self) -> None:
        if not self.errors and not self.answers():
            raise forms.ValidationError("Answer at least one question.")

    def question_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.questions]

    def answers(self) -> rules.Answers:
        return {
            question["text"]: sorted(set(given)) if isinstance(given, list) else [given]
            for name, question in self.questions.items()
            if (given := self.cleaned_data[name])
        }

    def _ask(self, asking: Round) -> None:
        for number, question in enumerate(asking.questions):
            self.questions[f"answer-{number}"] = question
            self.fields[f"answer-{number}"] = _field_for(question)


def _field_for(question: rules.Question) -> forms.Field:
    common: dict[str, Any] = {"label": question["text"], "required": False}
    choices = [(choice, choice) for choice in question["choices"]]
    if question["kind"] == rules.ONE:
        choices.append(("", "No answer"))
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **common)
    if question["kind"] == rules.MANY:
        return forms.MultipleChoiceField(
            choices=choices, widget=forms.CheckboxSelectMultiple, **common
        )
    return forms.CharField(max_length=LONGEST_ANSWER, widget=forms.Textarea({"rows": 3}), **common)

from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.dice import grammar, v5
from chronicles.dice.results import MOST_DRAWN
from chronicles.live.forms import Segments
from chronicles.rolls import actions
from chronicles.rolls.models import RollRequest
from chronicles.rolls.rules import Intent
from chronicles.sheets.forms import GONE, CharacterForm
from chronicles.sheets.schema import NAME_LENGTH
from chronicles.tables.press_forms import PressForm, RowField, RowsField

MOST_PICKED = 6
OPTIONS = ("difficulty", "specialty", "surge", "willpower", "ignores_ones")


def _difficulty() -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=30, required=False)


class TraitsField(forms.Field):
    """Names that the rules look up on the sheet."""

    widget = forms.MultipleHiddenInput

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if len(value) > MOST_PICKED or any(len(name) > NAME_LENGTH for name in value):
            raise forms.ValidationError(f"Pick up to {MOST_PICKED} of the sheet’s traits.")


class PoolForm(CharacterForm):
    traits = TraitsField(error_messages={"required": "Tap a trait or two first."})
    modifier = forms.IntegerField(min_value=-30, max_value=30, required=False)
    difficulty = _difficulty()
    specialty = forms.BooleanField(required=False)
    surge = forms.BooleanField(required=False)
    willpower = forms.BooleanField(required=False)
    ignores_ones = forms.BooleanField(required=False)
    secret = forms.BooleanField(required=False)

    def intent(self) -> Intent:
        data = self.cleaned_data
        # An added trait may have signs, digits or brackets in its name, which are not notation.
        text = " + ".join(f"“{trait}”" for trait in data["traits"])
        text += f" {data['modifier']:+}" if data["modifier"] else ""
        return Intent(text, **{option: data[option] for option in OPTIONS})


class CheckForm(CharacterForm):
    check = forms.ChoiceField(
        widget=Segments,
        initial="rouse",
        choices=[
            ("rouse", "Rouse"),
            ("rouse-twice", "Rouse, with a reroll"),
            ("remorse", "Remorse"),
            ("frenzy", "Frenzy"),
        ],
    )
    difficulty = _difficulty()
    secret = forms.BooleanField(label="Storyteller only", required=False)


class RerollForm(PressForm):
    roll = RowField(
        lambda form: form.table.last_rolls.filter(member=form.member, can_reroll=True).filter(
            **({} if form.member.is_storyteller else {"character__player": form.member})
        ),
        gone="That roll can no longer be rerolled.",
    )
    dice = forms.TypedMultipleChoiceField(
        choices=[(place, place) for place in range(MOST_DRAWN)],
        coerce=int,
        error_messages={"required": "Pick one, two or three dice."},
    )

    def prefill(self, **rows: Any) -> None:
        faces = rows["roll"].result.faces
        failed = [i for i, face in enumerate(faces) if face.value < v5.SUCCESS and not face.hunger]
        super().prefill(**rows, dice=failed[: v5.MOST_REROLLED])


class AskForm(PressForm):
    text = forms.CharField(
        label="Roll",
        max_length=grammar.LONGEST,
        widget=forms.TextInput({"placeholder": "wits + awareness", "autocapitalize": "none"}),
    )
    difficulty = _difficulty()
    characters = RowsField(
        lambda form: form.table.characters.filter(is_npc=False),
        label="Who rolls",
        gone=GONE,
        error_messages={"required": "Tick at least one."},
    )
    secret = forms.BooleanField(label="Keep the results from other players", required=False)

    def prefill(self, **rows: Any) -> None:
        super().prefill(characters=list(self.table.characters.filter(is_npc=False, in_cast=True)))


def answerable(form: PressForm) -> QuerySet[RollRequest]:
    requests = form.table.roll_requests.select_related("character")
    return (
        requests if form.member.is_storyteller else requests.filter(character__player=form.member)
    )


class RequestForm(PressForm):
    request = RowField(answerable, gone="That roll was already made or withdrawn.")


class SettingsForm(PressForm):
    v6_success = forms.TypedChoiceField(
        label="A V6 die succeeds on",
        choices=[(8, "8 or more"), (9, "9 or more")],
        coerce=int,
        widget=Segments,
    )

    def prefill(self, **rows: Any) -> None:
        super().prefill(v6_success=actions.v6_success(self.table.pk))

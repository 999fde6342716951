from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from chronicles.dice import grammar
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import MOST_DRAWN
from chronicles.live.forms import Segments
from chronicles.members.models import Member
from chronicles.rolls import actions, checks, typed
from chronicles.rolls.models import LastRoll, RollRequest
from chronicles.rolls.rules import Intent, every_option, modifiers, options_for
from chronicles.sheets.books import books_for
from chronicles.sheets.forms import GONE, CharacterForm, editable
from chronicles.sheets.schema import NAME_LENGTH
from chronicles.tables.models import Table
from chronicles.tables.press_forms import PressForm, RowField, RowsField

MOST_PICKED = 6
MODIFIERS = range(10, -11, -1)  # Those that a list offers.


def _difficulty() -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=30, required=False)


class TraitsField(forms.Field):
    """Names that the rules look up on the sheet."""

    widget = forms.MultipleHiddenInput

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if len(value) > MOST_PICKED or any(len(name) > NAME_LENGTH for name in value):
            raise forms.ValidationError(f"Pick up to {MOST_PICKED} of the sheet’s traits.")


class WithoutField(forms.Field):
    """The names of the modifiers that are left out. One that does not apply changes nothing."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> tuple[str, ...]:
        return tuple(
            name for name in (value or [])[:100] if name.isprintable() and name[:100] == name
        )


class OptionsForm(PressForm):
    """What a player may add to a pool."""

    modifier = forms.IntegerField(min_value=-30, max_value=30, required=False)
    without = WithoutField(required=False)
    specialty = forms.BooleanField(required=False)
    surge = forms.BooleanField(required=False)
    willpower = forms.BooleanField(required=False)
    ignores_ones = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None = None, *, table: Table, member: Member) -> None:
        super().__init__(data, table=table, member=member)
        for key in every_option():
            self.fields.setdefault(key, forms.BooleanField(required=False))

    def added_to(self, intent: Intent) -> Intent:
        data = self.cleaned_data
        extra = f" {data['modifier']:+}" if data["modifier"] else ""
        chosen = [key for key in every_option() if data[key]]
        return replace(intent, text=intent.text + extra, without=data["without"]).choosing(*chosen)


class PoolForm(CharacterForm, OptionsForm):
    traits = TraitsField(error_messages={"required": "Tap a trait or two first."})
    difficulty = _difficulty()
    secret = forms.BooleanField(required=False)

    def intent(self) -> Intent:
        # An added trait may have signs, digits or brackets in its name, which are not notation.
        text = " + ".join(f"“{trait}”" for trait in self.cleaned_data["traits"])
        return self.added_to(Intent(text, difficulty=self.cleaned_data["difficulty"]))


class CheckForm(CharacterForm):
    check = forms.ChoiceField(choices=checks.titles)
    difficulty = _difficulty()
    secret = forms.BooleanField(label="Storyteller only", required=False)

    def __init__(self, data: QueryDict | None = None, *, table: Table, member: Member) -> None:
        super().__init__(data, table=table, member=member)
        # The dialog has a difficulty beside each check that takes one.
        for key in checks.titles():
            self.fields[f"difficulty-{key}"] = _difficulty()

    def prefill(self, **rows: Any) -> None:
        sheet = rows["character"].sheet
        self.checks = sheet.book.checks_for(sheet)
        self.usual_difficulty = sheet.book.usual_difficulty
        super().prefill(**rows, secret=actions.keeps_secret(self.member))

    def intent(self) -> Intent:
        data = self.cleaned_data
        own = data[f"difficulty-{data['check']}"]
        return Intent(data["check"], difficulty=data["difficulty"] if own is None else own)


class SecrecyForm(PressForm):
    secret = forms.BooleanField(required=False)


def rerollable(form: PressForm) -> QuerySet[LastRoll]:
    rolls = form.table.last_rolls.filter(member=form.member, can_reroll=True)
    return rolls.filter(character__in=editable(form))


class RerollForm(PressForm):
    roll = RowField(rerollable, gone="That roll can no longer be rerolled.")
    dice = forms.TypedMultipleChoiceField(
        choices=[(place, place) for place in range(MOST_DRAWN)],
        coerce=int,
        error_messages={"required": "Pick one, two or three dice."},
    )

    def prefill(self, **rows: Any) -> None:
        faces, rule = rows["roll"].result.faces, rows["roll"].reroll
        self.faces, self.rule = faces, rule
        self.allowed = [place for place, face in enumerate(faces) if rule and rule.allows(face)]
        super().prefill(**rows, dice=rule.suggested(faces) if rule else [])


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
        self.suggestions = books_for(self.table.chronicle.kind)[0].usual_rolls
        super().prefill(
            characters=list(self.table.characters.filter(in_cast=True).exclude(player=None))
        )

    def intent(self) -> Intent:
        """Raises BadRoll."""
        data = self.cleaned_data
        traits = {name for each in data["characters"] for name in each.sheet.trait_names}
        intent, difficulty = typed.read(data["text"], traits), data["difficulty"]
        return intent if difficulty is None else replace(intent, difficulty=difficulty)


def answerable(form: PressForm) -> QuerySet[RollRequest]:
    return form.table.roll_requests.filter(character__in=editable(form)).select_related("character")


class RequestForm(PressForm):
    request = RowField(answerable, gone="That roll was already made or withdrawn.")


class AnswerForm(RequestForm, OptionsForm):
    def prefill(self, **rows: Any) -> None:
        self.modifiers = MODIFIERS
        request, sheet = rows["request"], rows["request"].character.sheet_in_play
        self.options = options_for(sheet)
        with suppress(BadRoll):
            self.switches = modifiers(request.intent, sheet) if request.takes_options else []
        super().prefill(**rows)

    def intent(self) -> Intent:
        request: RollRequest = self.cleaned_data["request"]
        return self.added_to(request.intent) if request.takes_options else request.intent


class SettingsForm(PressForm):
    v6_success = forms.TypedChoiceField(
        label="A V6 die succeeds on",
        choices=[(8, "8 or more"), (9, "9 or more")],
        coerce=int,
        widget=Segments,
    )

    def prefill(self, **rows: Any) -> None:
        super().prefill(v6_success=actions.v6_success(self.table.pk))

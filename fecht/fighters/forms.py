from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.live.forms import Picker
from chronicles.members.models import Member
from chronicles.sheets.conditions.forms import TermsForm
from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.tables.press_forms import PressForm, RowField, RowsField
from fecht import dice
from fecht.fighters.models import MOST_FIGHTERS, Fighter
from fecht.forms import FighterForm, at_the_table, directed, obeying
from fecht.manoeuvres.rules import ROLL_LENGTH, split_flags

NO_SIDE = "No side"
FLAGS = {"counts_successes": "\\s", "hidden": "\\h"}


def able_to_join(form: PressForm) -> QuerySet[Character]:
    joined = form.table.fighters.exclude(character=None).values("character")
    characters = form.table.characters.exclude(pk__in=joined)
    if form.member.is_storyteller:
        return characters
    if directed(form).exists():
        return characters.filter(is_npc=False)
    return characters.filter(player=form.member)


def members(form: PressForm) -> QuerySet[Member]:
    return Member.objects.filter(chronicle=form.table.pk)


class SideForm(PressForm):
    side = forms.ChoiceField(required=False)  # Declared here to come first among the fields.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sides = at_the_table(self).values_list("sides", flat=True).first() or []
        self.fields["side"] = forms.ChoiceField(
            choices=[*((side, side) for side in sides), ("", NO_SIDE)], required=False
        )
        self.initial["side"] = next(iter(sides), "")


class JoinForm(SideForm):
    fecht = RowField(at_the_table, gone="That fecht has ended.")
    characters = RowsField(
        able_to_join, required=False, gone="One of those has joined already.", widget=Picker
    )
    names = forms.CharField(
        label="Or just names, one a line",
        required=False,
        max_length=MOST_FIGHTERS * CHARACTER_NAME_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )

    def prefill(self, **rows: Any) -> None:
        own = able_to_join(self).filter(player=self.member)
        super().prefill(**rows, characters=list(own[:1]))

    def newcomers(self) -> list[Character | str]:
        names = filter(None, map(str.strip, self.cleaned_data.get("names", "").splitlines()))
        return [*self.cleaned_data.get("characters", []), *names]

    def clean(self) -> None:
        if not (self.errors or self.newcomers()):
            self.add_error("names", "Tick a character or type a name.")


class EditFighterForm(FighterForm, SideForm):
    expression = forms.CharField(
        label="Standing initiative",
        required=False,
        max_length=ROLL_LENGTH,
        help_text="A number, dice or traits. It is rolled as each phase begins.",
    )
    counts_successes = forms.BooleanField(label="Count successes, not the total", required=False)
    hidden = forms.BooleanField(label="Hide the roll from other players", required=False)
    negative = forms.BooleanField(label="Make it negative", required=False)
    temporary = forms.CharField(
        label="Initiative for this phase only", required=False, max_length=ROLL_LENGTH
    )
    runner = RowField(
        members,
        label="Run by",
        required=False,
        empty_label="The game master",
        widget=forms.Select,
        gone="They have left the chronicle.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not directed(self).exists():
            del self.fields["runner"]

    def prefill(self, **rows: Any) -> None:
        super().prefill(**rows)
        fighter: Fighter = rows["fighter"]
        text, flags = split_flags(fighter.expression)
        self.fields["expression"].widget.attrs["placeholder"] = dice.first_initiative(fighter)
        self.initial.update(
            side=fighter.side if fighter.side in fighter.fecht.sides else "",
            expression=text,
            counts_successes="s" in flags,
            hidden="h" in flags,
            negative=fighter.is_negative,
            runner=fighter.runner_id,
        )
        if fighter.character and (fighter.character.player_id or fighter.is_npc):
            self.fields.pop("runner", None)
        if not fighter.fecht.round:
            del self.fields["temporary"]

    def flagged(self, text: str) -> str:
        data = self.cleaned_data
        flags = "".join(flag for name, flag in FLAGS.items() if data[name])
        if flags and not text:
            text = dice.first_initiative(data["fighter"])
        return text + flags


class StateForm(FighterForm):
    state = forms.ChoiceField(choices=Fighter.State.choices)


class FighterTermsForm(TermsForm):
    fighter = RowField(
        lambda form: obeying(form).filter(character=None), gone="That fighter has left the fecht."
    )

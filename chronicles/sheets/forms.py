from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.text import slugify

from chronicles.members.models import Member
from chronicles.sheets import rules
from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.tables.press_forms import PressForm, RowField

GONE = "That character is gone."


def editable(form: PressForm) -> QuerySet[Character]:
    characters = form.table.characters.all()
    return characters if form.member.is_storyteller else characters.filter(player=form.member)


class Dots(forms.RadioSelect):
    template_name = "forms/dots.html"


class CharacterForm(PressForm):
    character = RowField(editable, gone=GONE)


class HandOverForm(PressForm):
    character = RowField(lambda form: editable(form).filter(is_npc=False), gone=GONE)
    player = RowField(
        lambda form: Member.objects.filter(chronicle=form.table.pk),
        gone="They are no longer in this chronicle.",
        label="Played by",
        empty_label="Nobody yet",
        required=False,
        widget=forms.Select,
    )

    def prefill(self, **rows: Any) -> None:
        super().prefill(**rows, player=rows["character"].player)


class SheetForm(PressForm):
    name = forms.CharField(max_length=CHARACTER_NAME_LENGTH, show_hidden_initial=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for trait, dots in rules.BLANK_SHEET.items():
            self.fields[slugify(trait)] = forms.TypedChoiceField(
                label=trait,
                choices=[(n, n) for n in range(rules.MOST_DOTS + 1)],
                coerce=int,
                initial=dots,
                empty_value=None,
                required=False,
                show_hidden_initial=True,
                widget=Dots,
            )

    def sections(self) -> dict[str, dict[str, list[forms.BoundField]]]:
        return {
            title: {group: [self[slugify(t)] for t in traits] for group, traits in groups.items()}
            for title, groups in [
                ("Attributes", rules.ATTRIBUTE_GROUPS),
                ("Skills", rules.SKILL_GROUPS),
            ]
        }

    def changed_traits(self) -> dict[str, int]:
        changed = {t: slugify(t) for t in rules.BLANK_SHEET if slugify(t) in self.changed_data}
        dots = {trait: self.cleaned_data[field] for trait, field in changed.items()}
        return {trait: n for trait, n in dots.items() if n is not None}


class EditSheetForm(CharacterForm, SheetForm):
    def prefill(self, **rows: Any) -> None:
        character = rows["character"]
        dots = {slugify(trait): character.dots(trait) for trait in rules.BLANK_SHEET}
        super().prefill(**rows, **dots, name=character.name)

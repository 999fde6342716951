from typing import Any

from django import forms

from chronicles.live.forms import Picker
from chronicles.sheets.forms import GONE, NpcForm, editable
from chronicles.sheets.groups.rules import group_in
from chronicles.sheets.models import CHARACTER_NAME_LENGTH
from chronicles.tables.press_forms import RowsField


class GroupForm(NpcForm):
    group = forms.CharField(
        max_length=CHARACTER_NAME_LENGTH,
        required=False,
        help_text="Such as a sect, a place or a gang. Leave it empty for none.",
        widget=forms.TextInput({"list": "npc-groups", "autofocus": True}),
    )
    others = RowsField(
        lambda form: editable(form).filter(is_npc=True),
        gone=GONE,
        label="Along with",
        widget=Picker,
        required=False,
    )

    def groups(self) -> list[str]:
        stored = editable(self).filter(is_npc=True).values_list("details", flat=True)
        return sorted(set(map(group_in, stored)) - {""})

    def clean_group(self) -> str:
        """Spelled as it already is, so that “sabbat” starts no second group."""
        typed: str = self.cleaned_data["group"]
        return next((each for each in self.groups() if each.casefold() == typed.casefold()), typed)

    def prefill(self, **rows: Any) -> None:
        character = rows["character"]
        others = editable(self).filter(is_npc=True).exclude(pk=character.pk)
        self.ungrouped = [each for each in others if not group_in(each.details)]
        self.fields["others"].widget.choices = [(each.pk, each.name) for each in self.ungrouped]
        super().prefill(**rows, group=group_in(character.details))

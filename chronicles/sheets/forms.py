from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst, slugify

from chronicles.live.forms import Segments
from chronicles.members.models import Member
from chronicles.sheets import schema
from chronicles.sheets.books import BOOKS, LONGEST_TRACK, books_for
from chronicles.sheets.kit import POOL_LENGTH, Modifier
from chronicles.sheets.layout import Layout
from chronicles.sheets.models import CHARACTER_NAME_LENGTH, Character
from chronicles.sheets.names import UnknownTrait
from chronicles.sheets.rules import GENERAL_POOLS, LARGEST_POOL, Sheet
from chronicles.tables.models import Table
from chronicles.tables.press_forms import PressForm, RowField
from chronicles.tables.scopes import PreparedScope

MOST_AT_ONCE = 12
GONE = "That character is gone."


def _detail_labels() -> list[str]:
    return list(dict.fromkeys(label for book in BOOKS.values() for label in book.details))


editable = PreparedScope(
    lambda table_id: Character.objects.filter(table=table_id),
    for_player=lambda characters, member_id: characters.filter(player=member_id),
)


def offer(form: forms.Form, name: str, choices: list[tuple[str, str]]) -> None:
    """The first is chosen, and a choice of one is not asked about."""
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    if len(choices) == 1:
        field.widget = forms.HiddenInput()
    field.choices, field.initial = choices, choices[0][0]


class CharacterForm(PressForm):
    character = RowField(editable, gone=GONE)


class NpcForm(PressForm):
    character = RowField(lambda form: editable(form).filter(is_npc=True), gone=GONE)


class OpenForm(CharacterForm):
    editing = forms.BooleanField(required=False)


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


class NewCharacterForm(PressForm):
    name = forms.CharField(max_length=CHARACTER_NAME_LENGTH)
    book = forms.ChoiceField(widget=Segments, required=False)
    is_mortal = forms.BooleanField(label="Mortal", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer(self, "book", [(b.key, b.title) for b in books_for(self.table.chronicle.kind)])

    def sheet(self) -> Sheet:
        data = self.cleaned_data
        book = BOOKS[data["book"] or self.fields["book"].initial]
        return Sheet(name=data["name"], book=book, is_mortal=data["is_mortal"])


def _pool() -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=LARGEST_POOL, initial=4, required=False)


def _length(longest: int) -> forms.IntegerField:
    usual = forms.NumberInput({"placeholder": "Usual"})
    return forms.IntegerField(min_value=1, max_value=longest, required=False, widget=usual)


class NewNpcForm(NewCharacterForm):
    made_of = forms.ChoiceField(
        choices=[("pools", "Just pools"), ("dots", "Full dots")],
        initial="pools",
        widget=Segments,
        required=False,
    )
    physical = _pool()
    social = _pool()
    mental = _pool()
    health = _length(LONGEST_TRACK)
    willpower = _length(10)
    how_many = forms.IntegerField(min_value=1, max_value=MOST_AT_ONCE, initial=1, required=False)
    in_cast = forms.BooleanField(label="Bring in now", required=False)

    def sheet(self) -> Sheet:
        data, npc = self.cleaned_data, replace(super().sheet(), is_npc=True)
        if data["made_of"] != "pools":
            return npc
        pools = {name: data[name.lower()] or 0 for name in GENERAL_POOLS}
        lengths = dict(npc.book.stat_block_lengths)
        for track, length in zip(
            npc.book.tracks, [data["health"], data["willpower"]], strict=False
        ):
            lengths[track.name] = length or lengths[track.name]
        return replace(npc, pools=pools, traits=lengths)


class DetailsForm(CharacterForm):
    """Only what the presser changed is saved, so two people's edits both last."""

    name = forms.CharField(max_length=CHARACTER_NAME_LENGTH)
    is_mortal = forms.BooleanField(label="Mortal", required=False)
    notes = forms.CharField(max_length=schema.NOTES_LENGTH, required=False)
    private_notes = forms.CharField(
        max_length=schema.NOTES_LENGTH, required=False, help_text="No player is sent these."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("notes", "private_notes"):
            self.fields[name].widget = forms.Textarea({"rows": 4})
        if not self.member.is_storyteller:
            del self.fields["private_notes"]
        for label in _detail_labels():
            self.fields[slugify(label)] = forms.CharField(
                label=label, max_length=schema.DETAIL_LENGTH, required=False
            )
        for name, field in self.fields.items():
            field.show_hidden_initial = name != "character"

    def prefill(self, **rows: Any) -> None:
        sheet = rows["character"].sheet
        self.detail_fields = [self[slugify(label)] for label in sheet.book.details]
        details = {slugify(label): text for label, text in sheet.details.items()}
        super().prefill(**details | schema.as_stored(sheet) | rows)

    def changes(self) -> dict[str, Any]:
        changed = {n: self.cleaned_data[n] for n in self.changed_data if n != "character"}
        details = {d: changed.pop(slugify(d)) for d in _detail_labels() if slugify(d) in changed}
        return {"details": details, **changed}


class TraitForm(CharacterForm):
    trait = forms.CharField(max_length=schema.NAME_LENGTH)


class DotsForm(TraitForm):
    dots = forms.IntegerField(min_value=0, max_value=100)


class StepForm(TraitForm):
    by = forms.IntegerField(min_value=-100, max_value=100)


class NamesField(forms.CharField):
    """Specialties or powers, with commas between them."""

    def __init__(self, label: str) -> None:
        super().__init__(
            label=label, max_length=2000, required=False, help_text="Put commas between several."
        )

    def clean(self, value: Any) -> list[str]:
        parts = [part.strip() for part in super().clean(value).split(",")]
        if any(len(part) > schema.NAME_LENGTH for part in parts):
            raise forms.ValidationError(f"A name takes at most {schema.NAME_LENGTH} characters.")
        return list(dict.fromkeys(filter(None, parts)))


class DiceForm(PressForm):
    """The modifier that something on a `character` may carry."""

    dice = forms.IntegerField(
        min_value=-LARGEST_POOL,
        max_value=LARGEST_POOL,
        required=False,
        widget=forms.NumberInput({"placeholder": "±0"}),
    )
    pools = forms.CharField(
        label="On pools with",
        max_length=POOL_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Any action, or: Social, Stealth"}),
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if not (data.get("pools") and "character" in data):
            data["pools"] = []
            return
        try:
            data["pools"] = data["character"].sheet.pools_named(data["pools"])
        except UnknownTrait as error:
            self.add_error("pools", capfirst(str(error)))


class ModifierForm(DiceForm, CharacterForm):
    name = forms.CharField(max_length=schema.NAME_LENGTH)

    def __init__(self, data: QueryDict | None = None, *, table: Table, member: Member) -> None:
        super().__init__(data, table=table, member=member)
        for kind in {kind for book in BOOKS.values() for kind in book.armour_kinds}:
            self.fields[f"armour-{kind}"] = forms.IntegerField(
                label=f"Armour, {kind}", min_value=0, max_value=LARGEST_POOL, required=False
            )

    def prefill(self, **rows: Any) -> None:
        kinds = rows["character"].sheet.book.armour_kinds
        self.armour_fields = [self[f"armour-{kind}"] for kind in kinds]
        super().prefill(**rows)

    def modifier(self) -> Modifier:
        data = self.cleaned_data
        kinds = data["character"].sheet.book.armour_kinds
        armour = {kind: points for kind in kinds if (points := data[f"armour-{kind}"])}
        return Modifier(data["name"], data["dice"] or 0, data["pools"], armour)


class NamedForm(CharacterForm):
    """One of the sheet's modifiers or saved rolls."""

    name = forms.CharField(max_length=schema.NAME_LENGTH)


class SwitchForm(NamedForm):
    is_on = forms.BooleanField(required=False)


class AddTraitForm(DiceForm, CharacterForm):
    name = forms.CharField(
        max_length=schema.NAME_LENGTH,
        widget=forms.TextInput({"list": "known-traits"}),
        help_text="A Discipline, a Background, a Merit: anything with a rating.",
    )
    dots = forms.IntegerField(label="Rating", min_value=0, max_value=LARGEST_POOL, initial=1)
    kind = forms.ChoiceField(
        choices=[("", "Plain"), ("merit", "Merit"), ("flaw", "Flaw")],
        initial="",
        required=False,
        widget=Segments,
    )
    listed = NamesField("Its powers or specialties")
    is_discipline = forms.BooleanField(label="A Discipline that the book lacks", required=False)


class NamingForm(TraitForm):
    listed = NamesField("Names")

    def prefill(self, **rows: Any) -> None:
        self.ratings = Layout(rows["character"].sheet).nameable
        super().prefill(**rows, listed=", ".join(self.ratings[0].under) if self.ratings else "")


class DamageForm(CharacterForm):
    """The dialog has one of these for each of the sheet's tracks."""

    track = forms.CharField(max_length=schema.NAME_LENGTH, initial="Health")
    kind = forms.CharField(max_length=schema.NAME_LENGTH, initial="superficial")
    amount = forms.IntegerField(min_value=1, max_value=99)
    halve = forms.BooleanField(required=False)
    heals = forms.BooleanField(required=False)

    def prefill(self, **rows: Any) -> None:
        self.layout = Layout(rows["character"].sheet)
        super().prefill(**rows)

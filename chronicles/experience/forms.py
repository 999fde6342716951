from typing import Any

from django import forms

from chronicles.experience import rules
from chronicles.live.forms import Segments
from chronicles.offers.models import Offer
from chronicles.sheets import names
from chronicles.sheets.books.deeds import Proposal
from chronicles.sheets.books.purchases import Purchase
from chronicles.sheets.forms import CharacterForm
from chronicles.sheets.history.models import NOTE_LENGTH
from chronicles.sheets.rules import Sheet
from chronicles.sheets.schema import NAME_LENGTH

MOST_AWARDED = 999
_IN_THE_LEDGER = 200  # Older entries are in the history.
_WANTS = {"dot": "A dot", "specialty": "Specialty", "merit": "New Merit", "ritual": "Ritual"}


def _trait() -> forms.CharField:
    return forms.CharField(max_length=NAME_LENGTH, required=False)


class AskForm(CharacterForm):
    """Its dialog is the ledger too."""

    wants = forms.ChoiceField(label="Ask for", choices=_WANTS, initial="dot", widget=Segments)
    trait = _trait()
    skill = _trait()
    discipline = _trait()
    name = _trait()
    level = forms.IntegerField(min_value=1, max_value=5, initial=1, required=False)

    def prefill(self, **rows: Any) -> None:
        character = rows["character"]
        self.sheet = sheet = character.sheet
        self.next_dots = rules.next_dots(sheet)
        self.skills = sorted(sheet.book.skill_names)
        self.specialty_price = sheet.book.price_of_name(sheet, "", 1)
        self.disciplines = rules.ritual_disciplines(sheet)
        # One list serves for Merits and rituals: the only book that prices them does so alike.
        self.levels = [(n, rules.of_dots(sheet, "", n).terms["price"]) for n in range(1, 6)]
        self.wanted = {
            key: text for key, text in _WANTS.items() if self.disciplines or key != "ritual"
        }
        waiting = Offer.objects.filter(character=character, kind=Purchase.key)
        self.waiting = [
            (each.pk, Purchase().what(each.terms), each.terms["price"]) for each in waiting
        ]
        self.ledger = character.changes.filter(is_in_ledger=True).select_related("by")[
            :_IN_THE_LEDGER
        ]
        super().prefill(**rows)

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        sheet, wants = data["character"].sheet, data["wants"]
        if wants != "dot" and not names.key(data["name"]):
            raise forms.ValidationError({"name": "Give it a name."})
        if wants == "dot":
            self.purchase = self._dot(sheet, data["trait"])
        elif wants == "merit":
            self.purchase = self._merit(sheet, data["name"], data["level"] or 1)
        else:
            field = "skill" if wants == "specialty" else "discipline"
            known = sheet.book.skill_names if field == "skill" else rules.ritual_disciplines(sheet)
            if data[field] not in known:
                raise forms.ValidationError({field: "Choose one from the list."})
            self.purchase = rules.of_name(sheet, data[field], data["name"], data["level"] or 1)

    def _dot(self, sheet: Sheet, trait: str) -> Proposal:
        listed = (each for section in rules.next_dots(sheet).values() for each in section)
        if not (dot := next((each for each in listed if each.trait == trait), None)):
            raise forms.ValidationError({"trait": "Choose a trait that has room for a dot."})
        return rules.of_dots(sheet, trait, dot.dots)

    def _merit(self, sheet: Sheet, name: str, dots: int) -> Proposal:
        if twin := names.same(name, sheet.trait_names):
            raise forms.ValidationError({"name": f"The sheet has {twin}. Ask for a dot of it."})
        return rules.of_dots(sheet, name, dots)


class AwardForm(CharacterForm):
    points = forms.IntegerField(min_value=-MOST_AWARDED, max_value=MOST_AWARDED)
    note = forms.CharField(max_length=NOTE_LENGTH, required=False)

    def clean_points(self) -> int:
        if not (points := int(self.cleaned_data["points"])):
            raise forms.ValidationError("Give some experience, or take some with a minus.")
        return points

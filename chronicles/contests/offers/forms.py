from typing import Any

from django import forms
from django.db.models import QuerySet

from chronicles.offers.forms import GONE, own_offers
from chronicles.offers.models import DAMAGE, Offer
from chronicles.sheets.books import BOOKS
from chronicles.tables.press_forms import PressForm, RowField

MOST_MARKS = 99


def _own(form: PressForm) -> QuerySet[Offer]:
    return own_offers(form).filter(kind=DAMAGE)


class ChangeForm(PressForm):
    """It has a number for each kind of mark on each of the victim's tracks."""

    offer = RowField(lambda form: _own(form).filter(state=Offer.State.OFFERED), gone=GONE)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for track in (track for book in BOOKS.values() for track in book.tracks):
            for kind in track.kinds:
                self.fields[f"{track.name}-{kind}"] = forms.IntegerField(
                    label=kind.capitalize(), min_value=0, max_value=MOST_MARKS, required=False
                )

    def prefill(self, **rows: Any) -> None:
        offer: Offer = rows["offer"]
        tracks = offer.character.sheet.book.tracks
        marks = {f"{offer.track}-{kind}": count for kind, count in (offer.marks or {}).items()}
        super().prefill(**rows, **marks)
        self.tracks = {t.name: [self[f"{t.name}-{kind}"] for kind in t.kinds] for t in tracks}

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        marked = {
            track.name: marks
            for track in data["offer"].character.sheet.book.tracks
            if (marks := {k: n for k in track.kinds if (n := data[f"{track.name}-{k}"])})
        }
        if len(marked) > 1:
            raise forms.ValidationError("Mark one track here, and the other from the sheet.")
        self.track, self.marks = next(iter(marked.items()), (data["offer"].track, {}))


class DecidedForm(PressForm):
    offer = RowField(
        lambda form: _own(form).exclude(state=Offer.State.OFFERED),
        gone="That can no longer be undone.",
    )


class FelledForm(PressForm):
    offer = RowField(
        lambda form: _own(form).filter(has_felled=True, is_marked_out=False),
        gone="They are already marked out.",
    )

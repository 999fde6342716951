from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet
from django.utils.text import get_text_list

from chronicles.live.panels import Context
from chronicles.live.publishing import MEMBERS
from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from chronicles.offers.card_panels import card_panels
from chronicles.offers.models import OFFERS, Offer
from chronicles.sheets.books.deeds import Choice
from chronicles.sheets.models import CHARACTERS, BrokenSheet
from chronicles.sheets.panels import with_characters

_MOST_NAMED = 6
_MOST_SHOWN = 8  # The others come up as these are decided.


@dataclass(frozen=True)
class _Wording:
    words: str
    hint: str = ""
    choices: Sequence[Choice] = ()


@dataclass(frozen=True)
class _Card:
    """Its sheet is read only if it has to be drawn anew."""

    offer: Offer
    names: Sequence[str] = ()  # Of all whose offers it stands for, if there are several.

    @cached_property
    def wording(self) -> _Wording:
        deed, terms = self.offer.deed, self.offer.terms
        assert deed
        try:
            sheet = self.offer.character.sheet
        except BrokenSheet as broken:
            return _Wording(broken.message)
        if not self.names:
            return _Wording(
                deed.words(sheet, terms), deed.hint(sheet, terms), deed.choices(sheet, terms)
            )
        named, others = [*self.names[:_MOST_NAMED]], len(self.names) - _MOST_NAMED
        everybody = get_text_list([*named, f"{others} more"] if others > 0 else [*named], "and")
        return _Wording(f"{deed.together} {everybody}.", deed.hint(sheet, terms))


@RememberedRows
def _load_rows(table_id: UUID) -> QuerySet[Offer]:
    return Offer.objects.filter(table=table_id, contest=None)


def _load(snapshot: Snapshot) -> list[Offer]:
    return with_characters(snapshot, _load_rows(snapshot), "character")


def _cards(snapshot: Snapshot, viewer: Viewer) -> list[_Card]:
    """What happens now comes before requests, which only a storyteller is shown here."""
    shared: dict[object, list[Offer]] = {}
    requests = []
    for offer in snapshot.of(_load):
        if not ((deed := offer.deed) and offer.is_seen_by(viewer)):
            continue
        if not deed.is_request:
            shared.setdefault(offer.kind if deed.together else offer.pk, []).append(offer)
        elif viewer.is_storyteller:
            requests.append(_Card(offer))
    cards = [
        _Card(first, [each.character.name for each in (first, *more)] if more else ())
        for first, *more in shared.values()
    ]
    return [*cards, *requests][:_MOST_SHOWN]


def _offers(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"cards": snapshot.of(_cards, viewer)}


PANELS = card_panels(
    "chronicles/offers/offers.html",
    {OFFERS, CHARACTERS, MEMBERS},
    computer=("offers", _offers),
    phone=("phone-offers", _offers),
)

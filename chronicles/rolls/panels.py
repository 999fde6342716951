from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from chronicles.dice.results import Result
from chronicles.live.panels import Context, Describe, Group, Module, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot, loader
from chronicles.live.viewers import Viewer, Who, by_member
from chronicles.rolls import rules
from chronicles.rolls.forms import MODIFIERS
from chronicles.rolls.models import (
    LAST_ROLLS,
    ROLL_REQUESTS,
    SECRET_ROLLERS,
    LastRoll,
    RollRequest,
    SecretRoller,
)
from chronicles.sheets.books import books_for
from chronicles.sheets.conditions.models import CONDITIONS
from chronicles.sheets.models import CHARACTERS, OPEN_SHEETS, ROSTER
from chronicles.sheets.panels import CardSource, load_open_sheets, open_source, with_characters
from chronicles.tables.panels import load_table


@RememberedRows
def _load_last_rows(table_id: UUID) -> QuerySet[LastRoll]:
    return LastRoll.objects.filter(table=table_id)


def load_last_rolls(snapshot: Snapshot, /) -> list[LastRoll]:
    return with_characters(snapshot, _load_last_rows(snapshot), "character")


@loader
def load_requests(table_id: UUID) -> QuerySet[RollRequest]:
    return RollRequest.objects.filter(table=table_id).select_related("character")


@loader
def _load_secrecy(table_id: UUID) -> QuerySet[SecretRoller]:
    return SecretRoller.objects.filter(table=table_id)


def _load_secret_rollers(snapshot: Snapshot) -> set[UUID]:
    return {each.member_id for each in snapshot.of(_load_secrecy)}


def _secrecy(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"keeps_secret": viewer.member_id in snapshot.of(_load_secret_rollers)}


def own_last_roll(snapshot: Snapshot, viewer: Viewer) -> LastRoll | None:
    own = (roll for roll in snapshot.of(load_last_rolls) if roll.member_id == viewer.member_id)
    return next((roll for roll in own if roll.character.is_open_to(viewer)), None)


def last_roll(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"last": own_last_roll(snapshot, viewer)}


def last_roll_of_open_sheet(snapshot: Snapshot, viewer: Viewer) -> Context:
    last = own_last_roll(snapshot, viewer)
    if not last:
        return {}
    opened = (
        o.character_id for o in snapshot.of(load_open_sheets) if o.member_id == last.member_id
    )
    return {"last": last} if next(opened, last.character_id) == last.character_id else {}


class _Thrown(NamedTuple):
    """A last roll without its character's sheet, so that a wound does not draw it again."""

    pk: UUID
    title: str
    character: str
    drawn: dict[str, Any]
    reroll_spends: str  # Empty if it cannot be rerolled.

    @property
    def result(self) -> Result:
        return Result.from_json(self.drawn)


def _thrown(snapshot: Snapshot, last: LastRoll) -> _Thrown:
    spends = rule.spends if last.can_reroll and (rule := last.reroll) else ""
    return _Thrown(last.pk, last.title, str(last.character), last.drawn, spends)


def _as_thrown(describe: Describe) -> Describe:
    def context(snapshot: Snapshot, viewer: Viewer) -> Context:
        last = describe(snapshot, viewer).get("last")
        return {"last": snapshot.of(_thrown, last) if isinstance(last, LastRoll) else None}

    return context


@dataclass(frozen=True)
class _SheetSource(CardSource):
    keeps_secret: bool = False

    @property
    def options(self) -> object:
        return self.card.layout and rules.options_for(self.card.layout.sheet)

    @property
    def checks(self) -> object:
        layout = self.card.layout
        return layout and layout.sheet.book.checks_for(layout.sheet)


def sheet(snapshot: Snapshot, viewer: Viewer) -> Context:
    if not (source := open_source(snapshot, viewer)):
        return {}
    keeps_secret = viewer.member_id in snapshot.of(_load_secret_rollers)
    opened = _SheetSource(**vars(source), keeps_secret=keeps_secret)
    return {"opened": [opened], "modifiers": MODIFIERS}


def dice(snapshot: Snapshot, viewer: Viewer) -> Context:
    books = books_for(snapshot.of(load_table).chronicle.kind)
    return {
        **_secrecy(snapshot, viewer),
        "pools": range(1, 13),
        "dice": (4, 6, 8, 10, 20, 100),
        "open_books": [book for book in books if book.success_numbers],
    }


def requests(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"requests": [r for r in snapshot.of(load_requests) if r.character.is_open_to(viewer)]}


SHEET = Module(
    "Character sheet", "scroll-text", "Traits", Group.PLAY, open_at_first_for=Who.PLAYERS
)

PANELS = [
    # The sheet is drawn here, a row above its model, because it is also the tray for its dice.
    Panel(
        name="sheet",
        template="chronicles/sheets/sheet.html",
        place=SHEET,
        context=sheet,
        watches={CHARACTERS, OPEN_SHEETS, CONDITIONS, MEMBERS, SECRET_ROLLERS},
        shared=by_member,
        from_values=True,
    ),
    # Apart from the sheet, so that a roll redraws nobody's dots.
    Panel(
        name="last-roll",
        template="chronicles/rolls/last.html",
        place=SHEET,
        context=_as_thrown(last_roll_of_open_sheet),
        watches={LAST_ROLLS, CHARACTERS, OPEN_SHEETS, MEMBERS},
        shared=by_member,
        from_values=True,
    ),
    Panel(
        name="dice",
        template="chronicles/rolls/dice.html",
        place=Module("Dice", "dices", "Plain dice, and how to type a roll", Group.PLAY),
        context=dice,
        watches={SECRET_ROLLERS},
        shared=by_member,
    ),
    Panel(
        name="roll-secrecy",
        template="chronicles/rolls/secrecy.html",
        place=Place.COMPOSER,
        context=_secrecy,
        watches={SECRET_ROLLERS},
        shared=by_member,
    ),
    Panel(
        name="reroll",
        template="chronicles/rolls/offer.html",
        place=Place.COMPOSER,
        context=_as_thrown(last_roll),
        watches={LAST_ROLLS, CHARACTERS, MEMBERS},
        shared=by_member,
        from_values=True,
    ),
    Panel(
        name="roll-requests",
        template="chronicles/rolls/requests.html",
        place=Place.ALERTS,
        context=requests,
        watches={ROLL_REQUESTS, ROSTER, MEMBERS},
        shared=by_member,
        from_values=True,
    ),
]

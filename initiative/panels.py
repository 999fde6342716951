from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from cachetools import LRUCache, cached

from chronicles.live.panels import Context, Group, Module, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, Who
from chronicles.sheets.books import books_for
from chronicles.sheets.conditions.models import CONDITIONS
from chronicles.sheets.conditions.panels import Shown, conditions_seen
from chronicles.sheets.models import CHARACTERS, ROSTER, BrokenSheet, Character
from chronicles.sheets.panels import load_characters
from chronicles.sheets.portraits.panels import portrait_addresses
from chronicles.tables.models import CHRONICLE
from chronicles.tables.panels import load_table
from initiative import queries
from initiative.models import ORDER, TURN, Entry, Filling, Run
from initiative.rules import turns
from initiative.rules.scoring import COUNTINGS, Basis, offered


class _Health(NamedTuple):
    """Only what the row shows, so that no other change to the sheet draws it again."""

    name: str
    in_words: str
    cells: list[str]
    state: str


@dataclass(frozen=True)
class Line:
    """An entry as one role sees it."""

    entry: Entry
    number: int | None
    working: str
    conditions: list[Shown]
    is_first: bool = False
    is_last: bool = False
    health: _Health | None = None  # For those who may see it.
    portrait: str = ""


def load_entries(snapshot: Snapshot) -> list[Entry]:
    return queries.ENTRIES(snapshot)


def load_run(snapshot: Snapshot) -> Run | None:
    return queries.run(snapshot.table_id)


def load_filling(snapshot: Snapshot) -> Filling | None:
    return queries.filling(snapshot.table_id)


def entries_seen(snapshot: Snapshot, viewer: Viewer) -> list[Entry]:
    return [e for e in snapshot.of(load_entries) if _is_seen(e, viewer)]


def _is_seen(entry: Entry, viewer: Viewer) -> bool:
    return viewer.is_storyteller or not entry.is_hidden


def turn(snapshot: Snapshot, viewer: Viewer) -> Context:
    seen, run = snapshot.of(entries_seen, viewer), snapshot.of(load_run)
    round_number = (run.round if viewer.is_storyteller else run.shown_round) if run else None
    if not (run and seen) or round_number is None:
        return {"entries": seen}
    everyone = snapshot.of(load_entries)
    truly_up = run.up_among(everyone)
    shown_up = next((entry for entry in seen if entry.pk == run.shown_up_id), None)
    up = truly_up if viewer.is_storyteller else shown_up
    coming = (entry for entry, _ in turns.lap(everyone, up or truly_up, round_number))
    following = next((e for e in coming if e != up and not e.is_out and _is_seen(e, viewer)), None)
    return {"entries": seen, "run": run, "round": round_number, "up": up, "next": following}


def _strip(snapshot: Snapshot, viewer: Viewer) -> Context:
    context = snapshot.of(turn, viewer)
    if not isinstance(up := context.get("up"), Entry):
        return context
    return {**context, "portrait": snapshot.of(portrait_addresses).get(up.character_id)}


def _healths(snapshot: Snapshot) -> dict[UUID | None, _Health | None]:
    in_order = {entry.character_id for entry in snapshot.of(load_entries)}
    characters = snapshot.of(load_characters) if in_order else []
    return {each.pk: _health(snapshot, each) for each in characters if each.pk in in_order}


@cached(LRUCache(10_000), lambda snapshot, row: snapshot.fingerprints.of(row), Lock())
def _health(snapshot: Snapshot, character: Character) -> _Health | None:
    try:
        gauge = next(iter(character.layout().gauges), None)
    except BrokenSheet:
        return None
    return _Health(gauge.name, gauge.in_words, gauge.cells, gauge.state) if gauge else None


def lines(snapshot: Snapshot, viewer: Viewer) -> Context:
    conditions = snapshot.of(conditions_seen, viewer.is_storyteller)
    seen = snapshot.of(entries_seen, viewer)
    health, portraits = snapshot.of(_healths), snapshot.of(portrait_addresses)

    def line(entry: Entry) -> Line:
        is_open = viewer.is_storyteller or entry.is_player_character
        has_working = viewer.is_storyteller or (is_open and entry.basis != Basis.TO_BE_TYPED)
        return Line(
            entry,
            entry.number if is_open or entry.rolled_openly else None,
            entry.working if has_working else "",
            conditions.get(entry.character_id or entry.pk, []),
            is_first=entry is seen[0],
            is_last=entry is seen[-1],
            health=health.get(entry.character_id) if is_open else None,
            portrait=portraits.get(entry.character_id, ""),
        )

    drawn = [line(entry) for entry in seen]
    if not viewer.is_storyteller:
        return {"lines": drawn, "numbered": drawn}
    filling = snapshot.of(load_filling)
    rule = filling.rule if filling and filling.in_force else None
    scored = max((at for at, each in enumerate(seen, start=1) if not each.lacks_number), default=0)
    return {
        "lines": drawn,
        "numbered": drawn[:scored],
        "unnumbered": drawn[scored:],
        "steps": rule.steps if rule and rule.in_steps else None,
        "reads_sheets": bool(rule and rule.reads_sheets),
    }


def fill_form(snapshot: Snapshot, viewer: Viewer) -> Context:
    kind = snapshot.of(load_table).chronicle.kind
    books = books_for(kind)
    return {
        "entries": snapshot.of(load_entries),
        "rules": offered(kind),
        "countings": COUNTINGS,
        "filling": snapshot.of(load_filling) or Filling(in_force=False),
        "has_dice": any(way.die for book in books for way in book.initiatives),
        "has_wounds": any(track.levels for book in books for track in book.tracks),
    }


MODULE = Module(
    "Turn order", "swords", "Initiative", Group.PLAY, open_at_first_for=Who.STORYTELLERS
)
TURN_TOPICS = {TURN, ORDER, ROSTER, MEMBERS}

PANELS = [
    Panel(
        name="turn-order",
        template="initiative/head.html",
        place=MODULE,
        context=turn,
        watches=TURN_TOPICS,
    ),
    Panel(
        name="order-rule",
        template="initiative/fill.html",
        place=MODULE,
        context=fill_form,
        watches={ORDER, CHRONICLE},
        who=Who.STORYTELLERS,
    ),
    # The browser marks Now and Up next on these rows, from the head.
    Panel(
        name="order-entries",
        template="initiative/entries.html",
        place=MODULE,
        context=lines,
        watches={ORDER, CHARACTERS, CONDITIONS},
        from_values=True,
    ),
    Panel(
        name="initiative",
        template="initiative/button.html",
        place=Place.SHORTCUTS,
        context=turn,
        watches=TURN_TOPICS,
    ),
    Panel(
        name="turn-strip",
        template="initiative/strip.html",
        place=Place.STRIP,
        context=_strip,
        watches=TURN_TOPICS,
        who=Who.PLAYERS,
    ),
]

"""What the example chronicle played a week ago, and what is waiting tonight."""

from datetime import date, time, timedelta

from django.db.models import F

from chronicles.experience import actions as experience
from chronicles.experience.rules import of_dots, of_name
from chronicles.feed import actions as feed
from chronicles.live.presses import pressed_by
from chronicles.members.models import Member
from chronicles.notebook import actions as notebook
from chronicles.notebook.models import Audience
from chronicles.offers import actions as offers
from chronicles.offers import deeds
from chronicles.sheets import actions as sheets
from chronicles.sheets.books.deeds import Borne, Proposal
from chronicles.sheets.conditions import actions as conditions
from chronicles.sheets.portraits.actions import set_portrait
from chronicles.tables import actions as tables
from chronicles.tables.models import Table
from tabletwin.demo_portraits import portrait_of

_A_WEEK = timedelta(days=7)
_SUMMARY = (
    "The *Marguerite* burned at pier nine. Ilse tore a page from her manifest, "
    "and Dominik went back into the fire for the watchman."
)


def play_last_week(table: Table, host: Member) -> None:
    cast = {each.name: each for each in table.characters.all()}
    for name, character in cast.items():
        set_portrait(character, portrait_of(name))
    mara, dominik, ilse = cast["Mara"], cast["Dominik"], cast["Ilse"]
    with pressed_by(host.as_viewer()):
        session = tables.start_session(table)
        tables.set_game_clock(table, date(1998, 11, 6), time(23, 10))
        threat = feed.say(host, "Somebody will answer for that ship.", speaker="Sheriff")
        notebook.mark(threat, is_marked=True)
        sheets.hurt(dominik, "Health", "aggravated", 1)
        sheets.hurt(ilse, "Willpower", "superficial", 2)
        experience.award([mara, dominik, ilse], 8, str(session))
        experience.ask(mara, of_name(mara.sheet, "Etiquette", "Elysium"))
        offers.apply(host, table.offers.get())
        tables.end_session(session)
    summary = {"title": "Pier nine", "text": _SUMMARY, "audience": Audience.EVERYONE}
    notebook.create(host, sums_up=session, **summary)
    for rows in (table.lines, table.changes, table.characters):
        rows.update(created_at=F("created_at") - _A_WEEK)
    table.sessions.update(started_at=F("started_at") - _A_WEEK, ended_at=F("ended_at") - _A_WEEK)


def open_tonight(table: Table, host: Member) -> None:
    """The session has started. No die is thrown, so that every example is the same."""
    cast = {each.name: each for each in table.characters.all()}
    with pressed_by(host.as_viewer()):
        offers.apply(host, table.offers.get())  # Ilse's Willpower.
        sheets.step(cast["Mara"], "Hunger", 2)
        sheets.step(cast["Ilse"], "Stains", 1)
    conditions.give(cast["Dominik"], Borne("compulsion", "Harm compulsion", -2))
    experience.ask(cast["Ilse"], of_dots(cast["Ilse"].sheet, "Stealth", 1))
    blood = {"temperament": "intense", "resonance": "sanguine"}
    deeds.propose(cast["Mara"], Proposal("meal", blood))

"""Crowded scenes that would take hundreds of clicks, set up inside the server's own database."""

import json
from dataclasses import replace
from itertools import islice
from random import Random

from django.urls import reverse

from chronicles.members import accounts, seats
from chronicles.members import actions as members
from chronicles.members.models import SeatLink
from chronicles.notebook import actions as notebook
from chronicles.shared_screen.actions import open_link
from chronicles.sheets import actions as sheets
from chronicles.tables import actions as tables
from fecht.course.models import Fecht
from tabletwin.demo import NPCS, PLAYER_CHARACTERS, make_example
from tabletwin.games.engine.game import Game
from tabletwin.games.loading import shipped_source
from tabletwin.games.matches import actions as matches
from tabletwin.games.matches.positions import Position
from tests.cast import Person
from tests.chronicles.counters.examples import DANGER
from tests.fecht.scenes import types
from tests.tabletwin.games.matches.tables import random_positions


def set_up(server, *steps):
    """A new example table after these steps, each a function of this module and its arguments."""
    names = [(step.__name__, *arguments) for step, *arguments in steps]
    script = f"from tests.browser.scenes import play; play({names!r})"
    return json.loads(server.run("shell", "--verbosity", 0, "--command", script))


def play(steps):
    table = make_example(accounts.make_guest("Storyteller"), has_a_past=False)
    people = list(table.chronicle.members.all())
    storyteller = Person(table, people[0].user, people[0])
    for name, *arguments in steps:
        globals()[name](table, storyteller, *arguments)
    open_link(table.chronicle)
    table.chronicle.refresh_from_db()
    links = [seats.make_link(member, lasts=SeatLink.REISSUED_LASTS) for member in people]
    screen = reverse("shared-screen", args=[table.pk, table.chronicle.shared_screen])
    print(json.dumps({"storyteller": links[0], "players": links[1:], "screen": screen}))  # noqa: T201


def seat_more(table, storyteller, players):
    for number in range(len(PLAYER_CHARACTERS) + 1, players + 1):
        name = f"Player {number}"
        player = members.join(table.chronicle, accounts.make_guest(name), name)
        sheet = replace(PLAYER_CHARACTERS["Player 2"], name=f"Neonate {number}")
        sheets.create_character(table, sheet, player=player)


def a_big_fight(table, storyteller):
    """Seven characters and thirty NPCs, of whom five fight."""
    seat_more(table, storyteller, 7)
    for number in range(len(NPCS), 30):
        hound = sheets.create_character(table, replace(NPCS[0], name=f"Hound {number}"))
        if number < 5:
            sheets.bring_in(hound)
    fighters = list(table.characters.filter(in_cast=True))
    storyteller.presses("order.add-from-session", characters=fighters)
    for number, entry in enumerate(table.entries.all()):
        storyteller.presses("order.number", entry=entry, number=20 - number)
    storyteller.presses("order.start")


def last_time(table, storyteller):
    """A new session, which opens on a marked line of the one before."""
    notebook.mark(table.lines.first(), is_marked=True)
    tables.end_session(table.sessions.get())
    tables.start_session(table)


def no_lines(table, storyteller):
    table.lines.all().delete()


def pressure(table, storyteller):
    """Three timers and three pinned counters."""
    for label in ("Speech", "The fuse", "Sunrise"):
        storyteller.presses("timer.start", counts="down", minutes=30, seconds=0, label=label)
    for name in ("The Prince’s patience", "Police"):
        storyteller.presses("counter.create", **DANGER | {"name": name})
        storyteller.presses("counter.pin", counter=table.counters.get(name=name), pinned="on")


def a_fecht(table, storyteller, fighters, declared, resolved):
    """Of its fighters, so many have declared, and so many of those have been resolved."""
    phases = [{"name": "Blows", "initSingle": True}]
    types(storyteller, "!fechtstart", f"!phase {json.dumps(phases)}")
    for number in range(fighters):
        types(storyteller, f"!join:Ghoul{number} Side {'AB'[number % 2]}")
        types(storyteller, f"!init @Ghoul{number} {number + 1}")
    fecht = Fecht.objects.get(table=table)
    for number in range(declared):
        name = f"Ghoul{number}"
        types(storyteller, "!t", f"!r:{name} Swings the crowbar: 2d6", f"!endturn:{name}")
    for _ in range(resolved):
        waiting = table.manoeuvres.filter(state="waiting").first()
        storyteller.presses("fecht.resolve", fecht=fecht, seen=waiting)


def a_match(table, storyteller, game, players, moves=0):
    """With people in every seat, so that nothing moves by itself after these random moves."""
    seat_more(table, storyteller, players - 1)
    match = matches.open_match(table, shipped_source(game), game)
    if len(match.seats) != players:
        matches.choose_option(match, storyteller.member, "players", str(players), 0)
    match.seats = [str(member.pk) for member in table.chronicle.members.all()[:players]]
    start = Position.start(Game(match.model, match.options), Random(0))
    *_, position = islice(random_positions(start), moves + 1)
    match.record = position.dump()
    match.save()

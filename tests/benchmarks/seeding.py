"""Fills a site with copies of the example chronicle, six people at each."""

import json
from pathlib import Path
from random import Random

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from chronicles.members import accounts
from chronicles.members import actions as members
from chronicles.screen.dispatcher import dispatch
from chronicles.screen.frames import form_data
from chronicles.sheets import actions as sheets
from chronicles.sheets.kit import SavedRoll
from fecht.course.models import Fecht
from fecht.fighters import actions as fighters
from tabletwin.demo import make_example
from tabletwin.games.loading import shipped_source
from tabletwin.games.matches import actions as matches
from tabletwin.games.matches.positions import position_of

PISTOL = SavedRoll("Pistol", "Composure + Firearms + 3", damage="2", damage_kind="weapon")
LONG_GAME = 25
PRESSES_IN_A_ROUND = 7


def signed_in(user):
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


def lay_table(*additions):
    table = make_example(accounts.make_guest("Storyteller"), has_a_past=False)
    for name in ["Player 4", "Player 5"]:
        members.join(table.chronicle, accounts.make_guest(name), name)
    own = table.characters.exclude(player=None).first()
    sheets.save_roll(own, PISTOL, over=PISTOL.name)
    people = sorted(
        table.chronicle.members.all(), key=lambda m: (not m.is_storyteller, m != own.player)
    )
    seed = {
        "id": str(table.pk),
        "sessions": [signed_in(member.user) for member in people],
        "characters": [str(each.pk) for each in table.characters.filter(in_cast=True)],
        "own_character": str(own.pk),
        "npc": str(table.characters.filter(is_npc=True, in_cast=True).first().pk),
        "counter": str(table.counters.get(name="Danger").pk),
    }
    for add in additions:
        seed |= add(table, people)
    return seed


def a_fecht(table, people):
    def types(line):
        reply = dispatch(
            table.pk, people[0].user_id, form_data({"press": "feed.say", "text": line})
        )
        assert reply.ok, reply

    types("!fechtstart")
    fecht = Fecht.objects.get(table=table)
    for character in table.characters.filter(in_cast=True):
        fighters.add(fecht, people[0], character, fecht.sides[character.is_npc])
    return {"has_fecht": True}


def a_match(table, people):
    """Four in a row between two players, and the moves of a long game of it."""
    match = matches.open_match(table, shipped_source("four-in-a-row"), "four-in-a-row")
    match.seats = [str(member.pk) for member in people[1:3]]
    matches.start(match)
    chance, moves = Random(0), []
    while len(moves) < LONG_GAME:
        position, moves = position_of(match), []
        while position.waiting:
            seat = position.waiting[0]
            key = chance.choice([each.key for each in position.choices(seat) if not each.reason])
            position, moves = position.play(seat, key, chance), [*moves, (seat, key)]
    return {"moves": moves}


@transaction.atomic
def seed(tables, path, is_evening=False):
    """Of an evening's ten tables, one is in a fecht and one plays a board game."""
    additions = {1: [a_fecht], 2: [a_match]} if is_evening else {}
    seeds = [lay_table(*additions.get(number % 10, [])) for number in range(tables)]
    # A fecht gets few presses in a run. Unless each starts somewhere else, all would be Begin.
    for number, fighting in enumerate(each for each in seeds if each.get("has_fecht")):
        fighting["fecht_presses_made"] = number % PRESSES_IN_A_ROUND
    Path(path).write_text(json.dumps(seeds))

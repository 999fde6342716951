"""Ways to set a fecht up and to read its board."""

import json

from fecht.course.models import Fecht
from fecht.fighters.models import Fighter

STANCES = {
    "name": "Stance",
    "initVal": 1,
    "reactOnly": 1,
    "dmReacts": ["🔥", "🛡", "🌀"],
    "dmReactsM": ["Lunge: 1", "Parry: 2", "Feint: 3"],
}


def types(person, *lines):
    for line in lines:
        person.presses("feed.say", text=line)


def refused(person, line):
    reply = person.tries("feed.say", text=line)
    assert not reply.ok
    return reply.message


def muster(cast, *phases, **initiatives):
    """Anna and Ben on Side A, against the storyteller's Orc."""
    types(cast.storyteller, "!fechtstart", f"!phase {json.dumps(phases)}", "!join:Orc Side B")
    types(cast.player, "!join Side A")
    types(cast.other_player, "!join Side A")
    types(cast.storyteller, *(f"!init @{name} {roll}" for name, roll in initiatives.items()))


def fecht(cast):
    return Fecht.objects.get(table=cast.table)


def fighter(cast, name):
    return Fighter.objects.get(table=cast.table, name=name)


def now(cast):
    return {"fecht": fecht(cast), "turn": fecht(cast).turn}


def pick(cast, name, button, *, private=True):
    """The fields of a pick."""
    row = fighter(cast, name)
    return {"fighter": row, "turn": fecht(cast).turn, "button": button, "private": private}


def awaited(cast):
    return {str(each) for each in fecht(cast).everybody() if each.is_awaited}


def play_turns(cast, count):
    """Who had each of the next turns."""
    turns = []
    for _ in range(count):
        types(cast.storyteller, "!t")
        turns.append(awaited(cast))
        types(cast.storyteller, "!endturnall")
    return turns


def words(element):
    return " ".join(element.get_text(" ").split())


def slots(person):
    rows = person.page().select(".fecht-slots li")
    return [f"{words(row.select_one('.figure'))} {words(row.select_one('.grow'))}" for row in rows]

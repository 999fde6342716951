from tests.examples import EVERYONE, PLAYERS, SECRET, Example

DANGER = {
    "name": "Danger",
    "shown_as": "track",
    "value": 2,
    "lowest": 0,
    "highest": 5,
    "who_changes": "players",
    "who_sees": "everyone",
}


def make_counter(cast, **changes):
    cast.storyteller.presses("counter.create", **DANGER | changes)
    return cast.table.counters.last()


def furnish(cast):
    anarchs, court = cast.chronicle.coteries.all()
    make_counter(cast, value=3)
    favours = make_counter(cast, name="Favours", who_changes="players-ask")
    make_counter(cast, name="Haven", who_sees="coterie", coterie=anarchs)
    make_counter(cast, name=f"{SECRET} of the Court", who_sees="coterie", coterie=court)
    make_counter(cast, name=SECRET, who_sees="storyteller")
    for counter in cast.table.counters.all():
        cast.storyteller.presses("counter.pin", counter=counter, pinned="on")
    cast.player.presses("counter.step", counter=cast.table.counters.first(), by=-1)
    cast.player.presses("counter.ask", counter=favours, direction=1, amount=1)
    cast.other_player.presses("counter.ask", counter=favours, direction=1, amount=1, reason=SECRET)


EXAMPLES = {
    "counter.step": Example(EVERYONE),
    "counter.undo": Example(data=lambda cast: {"seen": 2}),
    "counter.ask": Example(
        PLAYERS, data=lambda cast: {"counter": cast.table.counters.get(name="Favours")}
    ),
    "counter.dismiss": Example(PLAYERS),
}

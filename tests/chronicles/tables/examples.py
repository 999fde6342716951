from tests.examples import Example


def furnish(cast):
    cast.storyteller.presses("session.start")
    cast.storyteller.presses("game-clock.set", time="21:00", date="1242-03-01")


EXAMPLES = {
    "table.resume": Example(prepare=lambda cast: cast.storyteller.presses("table.pause")),
    "session.start": Example(
        prepare=lambda cast: cast.storyteller.presses(
            "session.end", session=cast.table.sessions.first()
        )
    ),
    "game-clock.set": Example(data=lambda cast: {"time": "03:15"}),
}

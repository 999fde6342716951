from tests.examples import SECRET, Example


def furnish(cast):
    cast.storyteller.presses("timer.start", counts="down", minutes=180, label="Speech")
    cast.storyteller.presses("timer.start", counts="up", label=SECRET, only_me="on")


EXAMPLES = {
    "timer.resume": Example(
        prepare=lambda cast: cast.storyteller.presses(
            "timer.pause", timer=cast.table.timers.first()
        )
    )
}

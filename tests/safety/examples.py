from tests.examples import EVERYONE, Example


def furnish(cast):
    cast.player.presses("signal.raise", kind="x-card")


EXAMPLES = {"signal.raise": Example(EVERYONE)}

from tests.examples import EVERYONE, SECRET, Example


def furnish(cast):
    cast.player.presses("feed.say", text="Good evening.")
    cast.other_player.presses("feed.say", text=SECRET, whisper_with=cast.other_player.member)


EXAMPLES = {"feed.say": Example(EVERYONE)}

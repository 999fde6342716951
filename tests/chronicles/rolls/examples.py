from tests.examples import EVERYONE, SECRET, Example


def furnish(cast):
    cast.storyteller.presses("feed.say", text=f"/gmroll Sheriff: wits + 3 # {SECRET} roll")
    cast.player.presses("feed.say", text="/roll composure + awareness")
    mara = cast.table.characters.get(name="Mara")
    cast.storyteller.presses("roll.ask", text="wits + awareness", characters=[mara])


EXAMPLES = {
    "roll.pool": Example(EVERYONE, lambda cast: {"traits": ["Wits", "Awareness"]}),
    "roll.check": Example(EVERYONE, lambda cast: {"check": "rouse"}),
    "roll.reroll": Example(EVERYONE, lambda cast: {"dice": [0]}),
    "roll.ask": Example(
        data=lambda cast: {"text": "wits"},
        with_markup=lambda cast, markup: {"text": f"wits # {markup}"},
    ),
    "roll.keep-secret": Example(EVERYONE, lambda cast: {"secret": "on"}),
    "roll.answer": Example(EVERYONE),
}

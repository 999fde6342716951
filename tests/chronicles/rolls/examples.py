from tests.examples import EVERYONE, SECRET, Example


def furnish(cast):
    cast.storyteller.presses("feed.say", text=f"/gmroll Sheriff: wits + 3 # {SECRET} roll")
    cast.player.presses("feed.say", text="/roll composure + awareness")
    mara = cast.table.characters.get(name="Mara")
    knife = {"pool": "dex + melee", "damage": "1", "damage_kind": "weapon"}
    cast.player.presses("roll.save", character=mara, name="Knife", **knife)
    sheriff = cast.table.characters.get(name="Sheriff")
    cast.storyteller.presses("roll.save", character=sheriff, name=f"{SECRET} blade", **knife)
    cast.storyteller.presses("roll.ask", text="wits + awareness", characters=[mara])


def a_roll_so_called(cast, markup):
    cast.player.presses(
        "roll.save", character=cast.table.characters.first(), name=markup, pool="wits"
    )
    return {}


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
    "roll.withdraw": Example(EVERYONE),
    "roll.saved": Example(EVERYONE, lambda cast: {"name": "Knife"}, with_markup=a_roll_so_called),
    "roll.save": Example(
        EVERYONE,
        lambda cast: {"pool": "dex + firearms"},
        with_markup=lambda cast, markup: {
            "pool": f"1d6 [{markup}]",
            "damage": "",
            "resisted_by": "",
        },
    ),
    "roll.again": Example(EVERYONE),
    "roll.keep": Example(EVERYONE),
}

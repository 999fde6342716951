from tests.examples import EVERYONE, SECRET, Example


def furnish(cast):
    mara, dominik = (cast.table.characters.get(name=name) for name in ("Mara", "Dominik"))
    cast.storyteller.presses("experience.award", character=mara, points=5, note="Session 0")
    cast.storyteller.presses("experience.award", character=dominik, points=5, note=SECRET)
    cast.other_player.presses("experience.ask", character=dominik, wants="merit", name=SECRET)


EXAMPLES = {
    "experience.ask": Example(
        EVERYONE,
        lambda cast: {"trait": "Wits"},
        with_markup=lambda cast, markup: {"wants": "merit"},
    )
}

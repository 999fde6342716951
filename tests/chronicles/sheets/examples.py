from tests.examples import EVERYONE, SECRET, Example


def furnish(cast):
    cast.player.presses("character.create", name="Mara", composure=3, awareness=2)
    cast.other_player.presses("character.create", name="Dominik", composure=2, awareness=1)
    cast.storyteller.presses("character.create-npc", name="Sheriff", composure=4, awareness=3)
    cast.storyteller.presses("cast.bring-in", character=cast.table.characters.get(name="Sheriff"))
    cast.storyteller.presses("character.create-npc", name=SECRET)


EXAMPLES = {
    "character.create": Example(EVERYONE),
    "character.edit": Example(EVERYONE),
    "character.delete": Example(EVERYONE),
    "cast.bring-in": Example(data=lambda cast: {"character": cast.table.characters.last()}),
}

from chronicles.sheets import actions
from chronicles.sheets.books import V5
from chronicles.sheets.rules import Sheet
from tests.examples import EVERYONE, SECRET, Example


def sheet(name="Mara", **given):
    """Capitalised keywords are traits, with _ for a space."""
    traits = {key.replace("_", " "): given.pop(key) for key in list(given) if key[0].isupper()}
    return Sheet(**{"name": name, "book": V5, "traits": traits, **given})


def make(cast, name="Mara", person=None, **given):
    return actions.create_character(
        cast.table, sheet(name, **given), player=person and person.member
    )


def furnish(cast):
    mara = make(cast, "Mara", cast.player, Composure=3, Awareness=2, Haven=1, private_notes=SECRET)
    make(cast, "Dominik", cast.other_player, Composure=2, Awareness=1, notes=SECRET)
    sheriff = make(cast, "Sheriff", is_npc=True, Composure=4, Awareness=3, notes=SECRET)
    cast.storyteller.presses("cast.bring-in", character=sheriff)
    make(cast, SECRET, is_npc=True)
    put = {"character": mara, "ends": "rounds", "rounds": 2}
    cast.storyteller.presses("condition.put", name="Dazed", **put)
    cast.storyteller.presses("condition.put", name=SECRET, hidden="on", **put)
    cast.player.presses("sheet.add-modifier", character=mara, name="Limp", dice=-1, pools="drive")
    cast.storyteller.presses(
        "character.edit", character=mara, name="Mara", private_notes=SECRET * 2
    )
    cast.storyteller.presses("sheet.set", character=sheriff, trait="Resolve", dots=2)
    cast.storyteller.presses("sheet.open", character=sheriff)


def given(with_markup=lambda cast, markup: {}, **data):
    return Example(EVERYONE, lambda cast: data, with_markup=with_markup)


def on_a_trait_so_called(cast, markup):
    actions.add_trait(cast.table.characters.first(), markup, 1, [], is_discipline=False)
    return {"trait": markup}


EXAMPLES = {
    "cast.group": Example(data=lambda cast: {"group": "Sabbat"}),
    **dict.fromkeys(["character.create", "character.edit", "character.delete"], given()),
    **dict.fromkeys(["sheet.open", "condition.end"], given()),
    **dict.fromkeys(
        ["sheet.add-trait", "condition.put"], given(lambda cast, markup: {"pools": ""})
    ),
    "sheet.add-modifier": given(lambda cast, markup: {"pools": ""}, dice=1),
    "sheet.switch-modifier": given(name="Limp"),
    "sheet.remove-modifier": given(name="Limp"),
    "sheet.forget-roll": given(name="Knife"),
    "character.damage": given(lambda cast, markup: {"track": "Health", "kind": "aggravated"}),
    "sheet.set": given(on_a_trait_so_called, trait="Wits", dots=4),
    "sheet.step": given(on_a_trait_so_called, trait="Hunger"),
    "sheet.remove-trait": given(trait="Haven"),
    "sheet.name-under": given(trait="Awareness", listed="Ambushes"),
    "sheet.convictions": given(**{"conviction-0": "Never leave a debt unpaid."}),
    "change.undo": Example(
        EVERYONE,
        lambda cast: {
            "change": cast.table.changes.filter(character__name="Mara", is_private=False).last()
        },
    ),
    "condition.hide": Example(data=lambda cast: {"hidden": "on"}),
    "cast.bring-in": Example(data=lambda cast: {"character": cast.table.characters.last()}),
}

from bs4 import BeautifulSoup


def test_an_npc_is_unknown_to_players_until_brought_in(live, cast):
    tab = live.open(cast.player)

    cast.storyteller.presses("character.create-npc", name="Sheriff")
    npc = cast.table.characters.get()
    cast.storyteller.presses("character.edit", character=npc, name="The Sheriff", wits=4)
    assert tab.news() == []

    cast.storyteller.presses("cast.bring-in", character=npc)
    assert "The Sheriff" in tab.shows("cast")
    assert "The Sheriff entered the scene." in tab.shows("feed")


def test_a_player_opens_and_edits_their_own_sheet_and_no_other(cast):
    cast.player.presses("character.create", name="Mara", composure=3)
    mara = cast.table.characters.get()

    assert cast.other_player.dialog("character.edit", character=mara).status_code == 404
    assert not cast.other_player.tries("character.edit", character=mara, name="Mine").ok
    assert not cast.other_player.tries("character.delete", character=mara).ok
    sheet = BeautifulSoup(cast.player.dialog("character.edit", character=mara).text, "html.parser")
    assert sheet.select_one("[name=composure][checked]")["value"] == "3"
    assert len(sheet.select(".trait")) == 9 + 27


def test_two_people_editing_different_traits_lose_nothing(cast):
    cast.player.presses("character.create", name="Mara")
    mara = cast.table.characters.get()
    sheet = BeautifulSoup(cast.player.dialog("character.edit", character=mara).text, "html.parser")
    fields = sheet.select("input:not([type=radio], [name=press]), [checked]")
    opened = {field["name"]: field["value"] for field in fields}

    cast.storyteller.presses("character.edit", **opened | {"composure": 4, "name": "Mara Voss"})
    cast.player.presses("character.edit", **opened | {"awareness": 2})

    mara.refresh_from_db()
    assert (mara.name, mara.dots("Composure"), mara.dots("Awareness")) == ("Mara Voss", 4, 2)


def test_a_storyteller_hands_a_character_to_a_player(cast):
    cast.storyteller.presses("character.create", name="Mara")

    cast.storyteller.presses(
        "character.hand-over", character=cast.table.characters.get(), player=cast.player.member
    )

    assert cast.player.reads("cast").startswith("Your character M Mara Anna")

import pytest
from bs4 import BeautifulSoup

from chronicles.sheets.books import BOOKS, V20
from tests.cast import Cast
from tests.chronicles.sheets.examples import make


def test_an_npc_is_unknown_to_players_until_brought_in_and_their_numbers_always(live, cast):
    tab = live.open(cast.player)

    cast.storyteller.presses("character.create-npc", name="Thug", made_of="pools", physical=5)
    npc = cast.table.characters.get()
    assert tab.news() == []
    cast.storyteller.presses("cast.bring-in", character=npc)
    assert tab.shows("cast").endswith("Cast Thug NPC")

    cast.storyteller.presses("sheet.step", character=npc, trait="Physical", by=1)
    cast.storyteller.presses(
        "character.damage", character=npc, track="Health", kind="aggravated", amount=9
    )
    cast.storyteller.presses(
        "character.edit",
        character=npc,
        name="Thug",
        private_notes="A spy",
        **{"initial-name": "Thug"},
    )

    assert tab.news() == []
    assert "Physical 6" in cast.storyteller.reads("sheet")
    assert "Thug took 4 aggravated beyond a full Health track." in cast.storyteller.reads("feed")


def test_several_npcs_are_made_at_once(cast):
    cast.storyteller.presses("character.create-npc", name="Thug", how_many=3, in_cast="on")

    assert cast.player.reads("cast").endswith("Thug NPC Thug 2 NPC Thug 3 NPC")
    assert [line.text for line in cast.table.lines.filter(text__endswith="the scene.")] == [
        "Thug, Thug 2 and Thug 3 entered the scene."
    ]


def test_copies_of_an_npc_are_numbered_and_unhurt(cast):
    thug = make(cast, "Thug", is_npc=True, Strength=3, damage={"Health": {"superficial": 1}})

    for _ in range(2):
        cast.storyteller.presses("character.duplicate", character=thug)

    copies = [(c.name, c.traits, c.damage) for c in cast.table.characters.all()[1:]]
    assert copies == [("Thug 2", {"Strength": 3}, {}), ("Thug 3", {"Strength": 3}, {})]


@pytest.mark.parametrize(
    ("kind", "taken"),
    [
        ("v5", ["v5"]),
        ("v20", ["v20", "dark-ages"]),
        ("dark-ages", ["v20", "dark-ages"]),
        ("custom", list(BOOKS)),
    ],
)
def test_a_chronicle_takes_the_sheets_of_its_books(db, kind, taken):
    player = Cast(kind).player

    assert [b for b in BOOKS if player.tries("character.create", name=b, book=b).ok] == taken


@pytest.mark.parametrize("book", BOOKS.values(), ids=BOOKS)
def test_every_books_sheet_is_drawn_for_rolling_and_for_editing(db, book):
    cast = Cast("custom")
    mara = make(cast, "Mara", cast.player, book=book)
    traits = {*book.attribute_names, *book.skill_names, *book.virtues}

    playing = cast.player.page()
    cast.player.presses("sheet.open", character=mara, editing="on")
    editing = cast.player.page()

    assert {box["value"] for box in playing.select("[name=traits]")} >= traits
    assert not playing.select("[name=dots]")
    assert {row["aria-label"] for row in editing.select(".rating")} >= traits


def test_a_player_reads_and_edits_their_own_sheets_and_no_other(cast):
    mara = make(cast, "Mara", cast.player, notes="Owes a boon")
    second = make(cast, "Ghoul", cast.player)

    for press in ["sheet.open", "sheet.set", "character.delete", "character.damage"]:
        reply = cast.other_player.tries(press, character=mara, trait="Wits", dots=2)
        assert reply.errors["character"] == ["That character is gone."]
    assert "Owes a boon" in cast.player.reads("sheet")
    cast.player.presses("sheet.open", character=second)
    assert cast.player.reads("sheet").startswith("Ghoul")


def test_a_sheet_that_is_handed_over_leaves_its_old_players_screen(live, cast):
    mara = make(cast, "Mara", cast.player, notes="Owes a boon")
    cast.player.presses("sheet.open", character=mara)
    old, new = live.open(cast.player), live.open(cast.other_player)

    cast.storyteller.presses("character.hand-over", character=mara, player=cast.other_player.member)

    assert ["Owes a boon" in tab.shows("sheet") for tab in (old, new)] == [False, True]


def test_two_people_editing_different_things_lose_nothing(cast):
    mara = make(cast, "Mara", cast.player, notes="One\nTwo", details={"Sire": "Anton"})
    dialog = BeautifulSoup(cast.player.dialog("character.edit", character=mara).text, "html.parser")
    fields = dialog.select("input:not([type=checkbox], [name=press]), textarea")
    opened = {field["name"]: field.get("value", field.text.strip()) for field in fields}

    cast.storyteller.presses("sheet.set", character=mara, trait="Composure", dots=4)
    cast.storyteller.presses(
        "character.edit", **opened | {"name": "Mara Voss", "notes": "Three", "private_notes": "Spy"}
    )
    cast.player.presses("sheet.set", character=mara, trait="Awareness", dots=2)
    cast.player.presses("character.edit", **opened | {"clan": "Toreador", "private_notes": ""})

    mara.refresh_from_db()
    assert (mara.name, mara.notes, mara.private_notes) == ("Mara Voss", "Three", "Spy")
    assert mara.traits == {"Composure": 4, "Awareness": 2}
    assert mara.details == {"Sire": "Anton", "Clan": "Toreador"}


def test_added_traits_specialties_and_powers_show_and_can_be_rolled(cast):
    own = {"character": make(cast, "Mara", cast.player)}

    cast.player.presses("sheet.add-trait", name="auspex", dots=2, listed="Premonition, ", **own)
    cast.player.presses("sheet.add-trait", name="Status (Anarch) - 2d6", dots=3, **own)
    cast.player.presses("sheet.name-under", trait="Craft", listed="Clocks,Locks", **own)
    cast.player.presses("roll.pool", traits=["Auspex", "Status (Anarch) - 2d6"], modifier=-1, **own)

    assert "Disciplines Auspex Premonition" in cast.player.reads("sheet")
    assert "Craft Clocks, Locks" in cast.player.reads("sheet")
    assert "Auspex 2 + Status (Anarch) - 2d6 3 - 1" in cast.player.reads("feed")


def test_superficial_damage_is_halved_on_request_and_heals(cast):
    mara = make(cast, "Mara", cast.player, Stamina=2)
    health = {"character": mara, "track": "Health", "kind": "superficial"}

    cast.player.presses("character.damage", amount=5, halve="on", **health)
    cast.player.presses("character.damage", amount=1, heals="on", halve="on", **health)

    assert "Health: 5 boxes, 2 superficial" in cast.other_player.html()
    assert cast.player.reads("feed").endswith("Mara took 3 superficial. Mara healed 1 superficial.")


def test_a_rating_stays_within_its_limits(db):
    cast = Cast("v20")
    own = {"character": make(cast, "Mara", cast.player, book=V20)}

    assert cast.player.tries("sheet.set", trait="Wits", dots=10, **own).ok
    assert cast.player.tries("sheet.step", trait="Blood Pool", by=1, **own).message == (
        "Blood Pool runs from 0 to 10."
    )


def test_a_v20_card_gives_its_wound_penalty_and_its_willpower_is_spent_not_damaged(db):
    cast = Cast("v20")
    anton = make(cast, "Anton", cast.player, book=V20, damage={"Health": {"lethal": 4}})

    assert "Wounded -2" in cast.other_player.reads("cast")
    assert "Regain Willpower" in cast.player.dialog("character.damage", character=anton).text

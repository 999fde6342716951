import pytest
from bs4 import BeautifulSoup

from chronicles.sheets import actions
from chronicles.sheets.models import MOST_CHARACTERS, Character
from tests.cast import Person, make_user
from tests.chronicles.sheets.examples import make
from tests.chronicles.sheets.test_files import LEDGER
from tests.chronicles.sheets.test_import import confirm, export, preview
from tests.fecht.scenes import types
from tests.tabletwin.test_admin import opened, url

BROKEN = [
    {"traits": {"Stamina": "four"}},
    {"traits": {"Stamina": 99}},
    {"traits": ["Stamina"]},
    {"damage": {"Health": {"fire": 1}}},
]


@pytest.fixture
def site_admin(cast):
    return Person(None, make_user("Admin", is_staff=True, is_superuser=True)).client


@pytest.fixture
def mara(cast):
    return make(cast, "Mara", cast.player, Haven=1)


def stored(character):
    return Character.objects.get(pk=character.pk)


def test_saving_keeps_what_happened_at_the_table_since_the_form_was_opened(cast, site_admin, mara):
    save = opened(site_admin, mara)
    actions.set_dots(mara, "Hunger", 4)
    actions.hurt(mara, "Health", "aggravated", 2)
    actions.add_trait(mara, "Herd", 2, [], is_discipline=False)
    actions.describe(mara, {"Clan": "Brujah"}, notes="Owes a boon")
    actions.send_out(mara)

    assert save(**{"traits-Wits": 3, "traits-Haven": "", "name": "Marah"}).status_code == 302

    now = stored(mara)
    assert now.traits == {"Hunger": 4, "Herd": 2, "Wits": 3}
    assert (now.name, now.notes, now.in_cast) == ("Marah", "Owes a boon", False)
    assert (now.damage, now.details) == ({"Health": {"aggravated": 2}}, {"Clan": "Brujah"})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"traits-Stamina": "four"}, "Type a whole number, such as 3."),
        ({"traits-Stamina": 6}, "The most is 5."),
        ({"new_trait": "strength"}, "already has Strength"),
        ({"new_trait": "HAVEN"}, "already has Haven"),
        ({"new_trait": "Herd", "new_trait_dots": 11}, "Herd is 11"),
        ({"specialties": '{"brawl": ["Fists"]}'}, "Write Brawl"),
        ({"powers": "[1]"}, "powers: It should be a valid dictionary"),
    ],
)
def test_a_bad_or_doubled_trait_is_not_saved(site_admin, mara, changes, message):
    assert message in opened(site_admin, mara)(**changes).text
    assert stored(mara).sheet == mara.sheet


def test_dots_are_edited_in_fields_and_never_as_json(site_admin, mara):
    page = BeautifulSoup(site_admin.get(url(Character, "change", mara.pk)).text, "html.parser")

    assert page.select_one("[name=traits-Animal_Ken]")["type"] == "number"
    assert not page.select("[name=traits], [name=damage], [name=pools]")


def test_dots_that_were_stored_as_text_are_read_as_numbers(cast, mara):
    Character.objects.update(traits={"Stamina": "4"})

    cast.player.presses("sheet.step", character=mara, trait="Stamina", by=1)

    assert "Health: 8 boxes" in cast.player.html()


@pytest.mark.parametrize("columns", BROKEN)
def test_a_bad_sheet_is_one_broken_card_and_play_goes_on(cast, site_admin, mara, columns):
    dominik, teller = make(cast, "Dominik", cast.other_player, Composure=3), cast.storyteller
    Character.objects.filter(pk=mara.pk).update(**columns)

    teller.presses("order.add-from-session", characters=[mara, dominik])
    teller.presses("order.fill", rule="initiative-rating")
    teller.presses("order.start")
    types(teller, "!fechtstart", "!join @everyone A", "!p >", "!t", "!r @Mara Flee: 1d6")

    for person in cast.seated:
        (broken,) = person.page().select(".character:has(.broken)")
        assert "Mara" in broken.text
    assert "No number yet: their sheet cannot be read" in teller.reads("order-entries")
    assert "cannot be read" in cast.player.tries("feed.say", text="/roll wits").message
    for press in ["character.damage", "character.edit", "sheet.add-trait", "sheet.name-under"]:
        assert "cannot be read" in cast.player.dialog(press, character=mara).text
    assert "cannot be read" in export(cast.player, mara).text
    opened(site_admin, mara)(**{"traits-Stamina": 2, "damage-Health-fire": ""})
    assert not cast.player.page().select(".broken")


def test_no_path_makes_a_character_past_the_limit_and_more_still_open(cast, site_admin):
    npc, teller = make(cast, "Thug", is_npc=True), cast.storyteller
    crowd = (Character(table=cast.table, name=n, is_npc=True) for n in range(MOST_CHARACTERS - 2))
    Character.objects.bulk_create(crowd)
    full = "at most 500 characters"

    assert full in teller.tries("character.create-npc", name="Ghoul", how_many=2).message
    teller.presses("character.create", name="The last")
    assert full in cast.player.tries("character.create", name="Mara").message
    assert full in teller.tries("character.duplicate", character=npc).message
    assert full in confirm(cast.player, preview(cast.player, LEDGER)).text
    added = {"table": cast.table.pk, "name": "Una", "book": "v5"}
    assert full in site_admin.post(url(Character, "add"), added).text
    assert Character.objects.count() == MOST_CHARACTERS

    Character.objects.create(table=cast.table, name="One over", player=cast.player.member)
    assert "One over" in cast.player.reads("cast")

"""What a file holds is read or named as left out, and what it lacks is named as assumed."""

import json
from copy import deepcopy

import pytest

from chronicles.rolls import rules
from chronicles.rolls.rules import Intent
from chronicles.sheets import schema
from chronicles.sheets.books import BOOKS
from chronicles.sheets.files import reading
from chronicles.sheets.files.predators import GRANTS
from chronicles.sheets.layout import Layout
from chronicles.sheets.schema import BadSheet
from tests.cast import Cast
from tests.chronicles.sheets.test_files import (
    FILES,
    PROGENY,
    WOD5E,
    WOD20,
    WOD20_PC,
    sheets,
    valued,
)

INCONNU = {
    "name": "Ivo",
    "splat": "vampire",
    "health": 6,
    "humanity": 6,
    "blood_potency": 2,
    "biography": "Clan: Gangrel\n\nPredator Type: Farmer\n\nCame by sea.",
    "traits": [
        {"name": "Wits", "rating": 4, "type": "attribute", "subtraits": []},
        {"name": "AnimalKen", "rating": 2, "type": "skill", "subtraits": ["Stray_Dogs"]},
        {"name": "BloodSorcery", "rating": 1, "type": "discipline", "subtraits": ["A_Taste"]},
        {"name": "Iron_Gullet", "rating": 3, "type": "custom", "subtraits": []},
    ],
}


def read(content):
    text = content if isinstance(content, str) else json.dumps(content)
    return reading.read("file", text.encode())


def wod20(base=WOD20, **system):
    return base | {"system": base["system"] | system}


@pytest.mark.parametrize(
    "file", [*FILES, INCONNU, {"name": "Own", "traits": {"Wits": 2}, "book": "v5"}]
)
def test_a_field_that_no_reader_knows_is_named_wherever_it_is(file):
    file = deepcopy(file)
    file["lucky_charm"] = "A tooth"
    file.get("system", file.get("data", file))["nemesis"] = {"name": "The Prince"}

    (found,) = read(file)

    assert {"“lucky charm”", "“nemesis”"} <= set(found.left_out)


@pytest.mark.parametrize("file", [*FILES, INCONNU, "Name,Wits\nA,2", "Name,Book,Wits\nA,V20,2"])
def test_every_rating_is_the_files_or_is_named_as_assumed(file):
    (found,) = read(file)
    sheet = found.sheet

    stated = {name for name in sheet.traits if f"traits/{name}" not in found.unstated}
    unsaid = [
        f"{name} {dots}" for name, dots in sheet.ratings.items() if dots and name not in stated
    ]

    assert set(unsaid) <= set(found.assumed)


@pytest.mark.parametrize(
    "file",
    [
        {"name": "A", "attributes": {"Body": {"Dexterity": 4}}, "skills": {"Social": {"Lore": 2}}},
        {"name": "A", "attributes": {"strength": 3, "constitution": 2}, "skills": {"arcana": 2}},
        {"name": "A", "strength": 3, "appearance": 2},
        {"name": "A", "traits": {"brave": 1}},
        {"name": "A", "system": {"abilities": valued(str=3, dex=2), "attributes": valued(hp=9)}},
        {"name": "A", "items": [], "system": {"soak": {"value": 3}}},
        WOD5E | {"_stats": {"systemId": "mta"}},
        WOD20 | {"flags": {"exportSource": {"system": "genesys"}}},
    ],
)
def test_an_unknown_format_is_refused_and_never_taken_for_a_known_one(file):
    with pytest.raises(BadSheet, match=r"not a character from|of the system"):
        read(file)


@pytest.mark.parametrize(("predator", "granted"), GRANTS.items())
def test_a_progeny_predator_type_brings_its_merits_and_flaws(predator, granted):
    (sheet,) = sheets(PROGENY | {"predatorType": {"name": predator}})

    assert {name: sheet.dots(name) for name in granted} == {n: abs(d) for n, d in granted.items()}


def test_a_picked_dot_adds_to_a_granted_one_and_an_unknown_predator_type_is_named():
    trapdoor = {"name": "Trapdoor", "pickedMeritsAndFlaws": [{"name": "Haven", "level": 1}]}

    assert sheets(PROGENY | {"predatorType": trapdoor})[0].dots("Haven") == 2
    assert sheets(PROGENY)[0].dots("Criminal Contacts") == 3
    (found,) = read(PROGENY | {"predatorType": {"name": "Angler"}})
    assert "what the predator type Angler grants" in found.left_out


def test_inconnus_format_is_read():
    (sheet,) = sheets(INCONNU)
    (kept,) = sheets(INCONNU | {"splat": "mortal", "health": "../x", "traits": {"Wits": 2}})

    ratings = {"Wits": 4, "Animal Ken": 2, "Blood Sorcery": 1, "Iron Gullet": 3}
    assert sheet.traits == ratings | {"Blood Potency": 2, "Humanity": 6, "Health": 6}
    assert sheet.specialties == {"Animal Ken": ["Stray Dogs"]}
    assert sheet.powers == {"Blood Sorcery": ["A Taste"]}
    assert (sheet.details, sheet.notes) == (
        {"Clan": "Gangrel", "Predator": "Farmer"},
        "Came by sea.",
    )
    assert (kept.is_mortal, kept.dots("Wits")) == (True, 2)
    assert kept.damage == {"Health": {"superficial": 1, "aggravated": 1}}


def test_a_foundry_pack_is_read_by_its_system_and_names_what_is_no_character():
    sparse = {"name": "Tova", "type": "Vampire", "system": {"attributes": valued(wits=3)}}
    pack = {"package": "world.cast", "metadata": {"system": "worldofdarkness"}}

    (found,) = read(pack | {"items": [sparse, {"name": "Vest", "type": "Armor", "system": {}}]})

    assert (found.sheet.book.key, found.sheet.dots("Wits")) == ("v20", 3)
    assert "Vest, which is no character" in found.left_out


def test_foundrys_links_and_tables_become_plain_lines():
    notes = "<p>Owes @UUID[Actor.a1]{the ferryman}.</p>"
    notes += "<table><tr><th>Sect</th><td><p>None</p></td></tr>"
    notes += "<tr><th>Died</th><td>1911</td></tr></table>"

    (sheet,) = sheets(WOD5E | {"system": WOD5E["system"] | {"notes": notes}})

    assert sheet.notes == "Owes the ferryman.\nSect None\nDied 1911"


def test_extra_health_levels_keep_their_penalties_through_an_export():
    def wound(marked):
        health = {"damage": {"lethal": marked}, **valued(bruised=2, hurt=1, mauled=3)}
        (sheet,) = sheets(schema.dump(sheets(wod20(health=health))[0]))
        return sheet.wound.name

    assert " ".join(map(wound, range(1, 11))) == (
        "Bruised Bruised Hurt Injured Wounded Mauled Mauled Mauled Crippled Incapacitated"
    )


def test_a_custom_clan_a_bloodline_and_a_changed_generation_are_read():
    told = {"clan": "custom", "custom": {"clan": "Lhiannan"}, "bloodline": "Of the Oak"}

    (sheet,) = sheets(wod20(**told, generation=10, generationmod=2))

    assert sheet.details == {"Clan": "Lhiannan", "Bloodline": "Of the Oak", "Generation": "8"}
    assert (sheet.dots("Max Blood Pool"), sheet.dots("Blood Pool")) == (15, 7)
    assert sheets("Name,Book,Generation,Wits\nA,V20,7,2")[0].dots("Max Blood Pool") == 20
    assert sheets("Name,Generation,Wits\nA,1.20E+01,2")[0].details == {"Generation": "12"}


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ({"label": "wod.advantages.path.night"}, "Path of Night"),
        ({"label": "custom", "custom": "Road of Kings"}, "Road of Kings"),
    ],
)
def test_a_path_and_its_virtues_stand_in_humanitys_place(path, name):
    virtues = {"conscience": {"permanent": 4, "label": "wod.advantages.virtue.conviction"}}
    advantages = {"path": path | {"permanent": 5}, "virtues": virtues}
    hurt = {"damage": {"lethal": 4}}

    (read_first,) = sheets(wod20(path={"value": 5}, advantages=advantages, health=hurt))
    (sheet,) = sheets(schema.dump(read_first))

    shown = {r.name: r.dots for s in Layout(sheet).sections for c in s.columns for r in c}
    assert (shown[name], shown["Conviction"], sheet.details["Path"]) == (5, 4, name)
    assert not {"Humanity", "Conscience"} & {*shown, *sheet.ratings}
    assert rules.gather(Intent(name), sheet)[1].size == 5


@pytest.mark.parametrize(
    ("settings", "is_vampire"),
    [({"splat": "werewolf"}, False), ({"hasgifts": True}, False), ({"splat": "vampire"}, True)],
)
def test_a_wod20_pc_is_a_vampire_only_if_it_is_nothing_else(settings, is_vampire):
    (found,) = read(wod20(WOD20_PC, settings=settings))

    assert found.sheet.is_mortal != is_vampire
    assert any("a mortal’s sheet" in each for each in found.assumed) != is_vampire


def test_an_added_trait_in_a_spreadsheet_keeps_its_rating_and_what_is_in_brackets():
    (sheet,) = sheets("Name,Wits,Haven\nTova,3,2 (Sewers)")

    assert (sheet.dots("Haven"), sheet.specialties) == (2, {"Haven": ["Sewers"]})


@pytest.mark.parametrize("totals", ["Total,7,8", "TOTALS:,7,8", ",7,8", "Average,3.5,4"])
def test_a_totals_row_is_named_and_is_no_character(totals):
    found = read(f"Name,Wits,Strength\nA,3,4\nB,4,4\n{totals}\n")

    assert [each.sheet.name for each in found] == ["A", "B"]
    assert found[-1].left_out == ["row 4, which holds totals"]


@pytest.mark.parametrize("book", BOOKS)
def test_a_stat_block_from_a_spreadsheet_is_what_new_npc_makes(db, book):
    cast = Cast("custom")
    pools = {"made_of": "pools", "physical": 5, "social": 3}
    cast.storyteller.presses("character.create-npc", name="Thug", book=book, **pools)

    assert sheets(f"Name,Book,Physical,Social\nThug,{book},5,3") == [
        cast.table.characters.get().sheet
    ]


def test_a_character_called_sum_is_read_and_a_second_rating_in_a_cell_is_named():
    first, second = read(
        "Name,Wits,Contacts\nA,3,2 (Cops) 1 (Press)\nSum,2,4\nTotal,=SUM(B2:B3),\n"
    )

    assert (first.sheet.specialties, second.sheet.name) == ({"Contacts": ["Cops"]}, "Sum")
    assert first.left_out == ["“1 (Press)” under Contacts"]

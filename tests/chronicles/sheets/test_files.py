import json
from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from chronicles.sheets import schema
from chronicles.sheets.books import V20
from chronicles.sheets.files import reading
from chronicles.sheets.schema import BadSheet


def valued(**numbers):
    return {name: {"value": number} for name, number in numbers.items()}


WOD5E = {
    "name": "Zoë",
    "type": "vampire",
    "system": {
        "attributes": valued(composure=3, stamina=2),
        "skills": {"animalken": {"value": 2, "bonuses": [{"source": "Rats"}]}},
        "disciplines": valued(sorcery=1, rituals=2),
        "hunger": {"value": 3},
        "health": {"max": 5, "value": 1, "superficial": 2},
        "notes": "<p>One &amp; two</p><p>Three</p>",
        "privatenotes": "<p>A spy</p>",
    },
    "items": [
        {"name": "Taste", "type": "power", "system": {"discipline": "sorcery"}},
        {"name": "Knife", "type": "weapon"},
    ],
}
OLD_WOD5E = {
    "name": "Porter",
    "type": "mortal",
    "data": {
        "abilities": valued(wits=4),
        "skills": valued(**{"animal ken": 1}),
        **valued(hunger=1),
    },
}
SPC = {
    "name": "Guard",
    "type": "spc",
    "system": {
        "standarddicepools": valued(physical=5, social=3, mental=2),
        "exceptionaldicepools": valued(awareness=6, brawl=0),
    },
}
WOD20 = {
    "name": "Anton",
    "type": "Vampire",
    "system": {
        "soak": {"bashing": 1},
        "attributes": {
            "wits": {"value": 3, "total": 9},
            "composure": {"value": 1, "isvisible": False},
        },
        "abilities": {"talent": valued(brawl=1, alertness=2), **valued(brawl=4, craft=1)},
        "advantages": {
            "willpower": {"permanent": 6, "temporary": 4},
            "bloodpool": {"temporary": 7, "max": 12},
        },
    },
    "items": [
        {"_id": "f", "name": "Fortitude", "system": {"type": "wod.types.discipline", "value": 2}},
        {
            "name": "Fortitude",
            "system": {"type": "wod.types.disciplinepower", "parentid": "f", "value": 0},
        },
    ],
}
WOD20_PC = {
    "name": "Berthe",
    "type": "PC",
    "_stats": {"systemId": "worldofdarkness"},
    "system": {"settings": {"era": "wod.era.darkages"}},
    "items": [
        {"name": "Reiten", "type": "Ability", "system": {"id": "ride", "value": 3}},
        {"name": "Courage", "type": "Advantage", "system": {"id": "courage", "permanent": 4}},
    ],
}
PROGENY = {
    "name": "Ivo",
    "predatorType": {"name": "Alleycat"},
    "attributes": {"stamina": 3},
    "disciplines": [{"name": name, "discipline": "dominate", "level": 1} for name in "AB"],
    "maxHealth": 0,
    "humanity": 0,
}
LEDGER = {
    "name": "Una",
    "blood_potency": 2,
    "animal_ken": 3,
    "humanity": {"max": 10, "current": 6, "superficial": 2},
    "disciplines": {"blood_sorcery": {"level": 2, "powers": ["Taste"]}},
    "merits": {"sideHustler": {"level": 2}},
    "discordWebhook": "https://example.com/hook",
}
FILES = [WOD5E, OLD_WOD5E, SPC, WOD20, WOD20_PC, PROGENY, LEDGER]
CSV = "Name,Clan,Composure,Animal Ken,Haven\nZoë,Brujah,3,1 (Rats),2\nIvo,,2,,\n"


def sheets(content):
    if not isinstance(content, bytes):
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
    return [each.sheet for each in reading.read("file", content)]


@pytest.mark.parametrize(
    ("file", "book", "traits"),
    [
        (
            WOD5E,
            "v5",
            {"Composure": 3, "Animal Ken": 2, "Blood Sorcery": 1, "Hunger": 3, "Rituals": None},
        ),
        (OLD_WOD5E, "v5", {"Wits": 4, "Animal Ken": 1, "Hunger": 0}),
        (WOD20, "v20", {"Wits": 3, "Composure": None, "Brawl": 4, "Alertness": 2, "Crafts": 1}),
        (WOD20, "v20", {"Fortitude": 2, "Celerity": 0, "Willpower": 6, "Blood Pool": 7}),
        (WOD20_PC, "dark-ages", {"Ride": 3, "Courage": 4}),
        (PROGENY, "v5", {"Dominate": 2, "Humanity": 7, "Health": None}),
        (
            PROGENY | {"predatorType": None, "skills": {"brawl": 2}, "bloodPotency": 1},
            "v5",
            {"Brawl": 2},
        ),
        (PROGENY | {"disciplineLevels": {"dominate": 3}}, "v5", {"Dominate": 3}),
        (LEDGER, "v5", {"Animal Ken": 3, "Blood Sorcery": 2, "Side Hustler": 2, "Stains": 2}),
        (LEDGER | {"blood_potency": {"max": 10, "current": 3}}, "v5", {"Blood Potency": 3}),
        ({"name": "Sparse", "system": {"attributes": valued(wits=3)}}, "v5", {"Wits": 3}),
        ({"name": "Sparse", "system": {"attributes": valued(appearance=3)}}, "v20", {"Wits": 1}),
        (
            WOD5E | {"items": [{"name": "Haven", "type": "feature", "system": {"points": "1-3"}}]},
            "v5",
            {"Haven": None},
        ),
        (CSV, "v5", {"Composure": 3, "Animal Ken": 1, "Haven": 2}),
        ("Name,Perception,Wits\nAnton,3,2", "v20", {"Perception": 3, "Composure": None}),
        ("Name,Book,Fighting\nSix,V6,•••○○", "v6", {"Fighting": 3}),
    ],
)
def test_each_format_is_recognised_and_read(file, book, traits):
    sheet = sheets(file)[0]

    assert (sheet.book.key, {name: sheet.dots(name) for name in traits}) == (book, traits)


def test_a_wod20_actor_is_known_by_its_soak_even_when_that_is_empty():
    system = {"soak": {}, "attributes": {"composure": {"value": 1, "isvisible": False}}}

    assert sheets({"name": "Anton", "system": system})[0].book.key == "v20"


def test_an_early_wod20_actor_hides_attributes_and_rates_virtues_in_its_own_way():
    system = {
        "soak": {},
        "attributes": {"composure": {"value": 1, "visible": False}},
        "abilities": {"talent": {"brawl": {"value": 1, "isvisible": False}}},
        "virtues": {"courage": {"permanent": 0, "value": 4}},
        "path": {"value": 6, "max": 10},
        "rage": {"permanent": 5},
        "health": {"totalhealthlevels": 8},
        "advantages": {"path": {"permanent": 0, "max": 10}},
    }

    (sheet,) = sheets({"name": "Anton", "data": system})

    assert sheet.traits == {"Brawl": 1, "Courage": 4, "Humanity": 6, "Rage": 5, "Health": 8}


def test_an_spc_that_does_not_say_what_it_is_is_mortal_unless_it_has_a_discipline():
    kindred = SPC | {"system": SPC["system"] | {"disciplines": valued(potence=1)}}

    assert [sheet.is_mortal for sheet in sheets([SPC, kindred])] == [True, False]


@pytest.mark.parametrize(
    "saved", [{"actors": FILES}, {"characters": FILES}, "\n".join(map(json.dumps, FILES))]
)
def test_a_bulk_export_or_a_compendium_reads_like_a_list(saved):
    assert sheets(saved) == sheets(FILES)


def test_what_a_file_does_not_say_is_assumed_openly():
    (read,) = reading.read("Ivo Marsh.json", json.dumps(PROGENY | {"name": ""}).encode())

    assert read.sheet.name == "Ivo Marsh"
    assert {"Blood Potency 1", "Humanity 7", "the name, from the file’s"} < set(read.assumed)
    assert ("Wits 1" in read.assumed, "Stamina 1" in read.assumed) == (True, False)


def test_what_is_not_dots_is_read_too_or_said_to_be_left_out():
    (read,) = reading.read("file", json.dumps(WOD5E).encode())

    assert read.sheet.specialties == {"Animal Ken": ["Rats"]}
    assert read.sheet.powers == {"Blood Sorcery": ["Taste"]}
    assert read.sheet.damage == {"Health": {"superficial": 2}}
    assert (read.sheet.notes, read.sheet.private_notes) == ("One & two\nThree", "A spy")
    assert read.left_out == ["Knife (weapon)"]
    assert sheets(SPC)[0].pools == {"Physical": 5, "Social": 3, "Mental": 2, "Awareness": 6}
    assert sheets(WOD20)[0].tracks["Willpower"].empty == 4


def test_our_own_json_round_trips():
    dumped = [schema.dump(sheet) for sheet in sheets(FILES) + sheets(CSV)]

    assert [schema.dump(sheet) for sheet in sheets(dumped)] == dumped


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", [CSV, json.dumps(WOD5E, ensure_ascii=False, indent=1)])
def test_any_usual_encoding_and_line_ending_reads_the_same(text, encoding):
    assert sheets(text.replace("\n", "\r\n").encode(encoding)) == sheets(text)


@pytest.mark.parametrize(
    "saved",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        f"```csv\n{CSV}```\n",
        CSV.replace("ë", "e\u0308").replace(",3,", ",3.00E+00,"),
        "sep=;\n" + CSV.replace(",", ";"),
        "Our coterie, by name\n,,,,\n" + CSV.replace("\n", "\n\n , ,,,\n"),
        CSV.replace("Name,Clan,Composure,Animal Ken", " NAME ,clan,COMPOSURE,animal_ken"),
        CSV.replace(",3,", ',"3.0",'),
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(saved):
    assert sheets(saved) == sheets(CSV)


@pytest.mark.parametrize("file", FILES)
def test_json_reads_the_same_with_capital_keys_and_numbers_as_strings(file):
    def shouted(value):
        if isinstance(value, dict):
            return {k if k == "sideHustler" else k.upper(): shouted(v) for k, v in value.items()}
        return [shouted(v) for v in value] if isinstance(value, list) else str(value)

    assert sheets(shouted(file)) == sheets(file)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" ", "file: The file is empty."),
        (b"x" * (5 * 1024 * 1024 + 1), "over 5 MB"),
        (b"PK\x03\x04", "Save the sheet as CSV"),
        ('{"name":\n "Zo', "line 2, column 2"),
        ("[" * 100_000, "nested too deeply"),
        ('// Zoë\n{"name" "Zoë"}', "JSON breaks at line 2, column 9"),
        (WOD5E["items"][0] | {"_stats": {"systemId": "wod5e"}}, "Export an actor"),
        ({"name": "Vest", "type": "Armor", "system": {"soak": {"lethal": 1}}}, "Export an actor"),
        ("[]", "no character in it"),
        ('{"a": 1}', "not a character from"),
        (
            {"_stats": {"systemId": "dnd5e"}, "system": {"skills": valued(acr=1)}},
            "of the system dnd5e",
        ),
        ([LEDGER, LEDGER | {"wits": "many"}], "Character 2: wits is “many”"),
        (LEDGER | {"wits": 6}, "Wits is 6, but V5 takes 0 to 5."),
        ({"tabletwin_sheet": 3}, "newer Tabletwin"),
        ("Name,Wits\n", "no character in it"),
        ("Name,Wits\nA,2\n\nB,2.5", "Row 4: Wits is “2.5”"),
        ("Name,Wits\n,2", "Row 2: The character has no name."),
        ("Name,Wits\nA,2,3", "more cells than the header"),
        ("Name,Wits,wits\nA,2,3", "two columns called Wits"),
        ("Name,Wits\n" + "A,2\n" * 201, "over 200 characters"),
        ("Dear diary", "header row"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_gets_its_cause_and_its_place(content, message):
    with pytest.raises(BadSheet, match=message):
        sheets(content)


@given(st.sampled_from(FILES), st.data())
def test_any_value_anywhere_in_a_file_is_read_or_refused(file, data):
    file = node = json.loads(json.dumps(file))
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not isinstance(node[key], dict | list) or not data.draw(st.integers(0, 3)):
            break
        node = node[key]
    node[key] = data.draw(
        st.sampled_from([None, [], [1], {"": 1}, -1, 1e99, True, "\0\ud83d", "x" * 999])
    )

    with suppress(BadSheet):
        assert sheets(file)[0].name


def test_the_command_prints_a_list_of_sheets_or_fails_in_words(tmp_path):
    (tmp_path / "anton").write_text(json.dumps(WOD20))
    output = StringIO()

    call_command("sheet", "convert", tmp_path / "anton", stdout=output)

    (printed,) = json.loads(output.getvalue())
    assert (printed["name"], printed["book"], printed["traits"]["Wits"]) == ("Anton", V20.key, 3)
    with pytest.raises(CommandError, match="No such file"):
        call_command("sheet", "convert", tmp_path / "nobody")

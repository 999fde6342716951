"""Experience, convictions and portraits, from other tools' files and through our own."""

import json
from base64 import b64encode

import pytest
from django.urls import reverse

from chronicles.sheets import schema
from chronicles.sheets.files import portraits, reading
from chronicles.sheets.kit import Conviction, Experience
from tests.chronicles.notebook.examples import picture_file
from tests.chronicles.sheets.examples import sheet
from tests.chronicles.sheets.test_files import LEDGER, PROGENY, SPC, WOD20
from tests.chronicles.sheets.test_import import confirm, preview

PICTURE = f"data:image/png;base64,{b64encode(picture_file().read()).decode()}"
INCONNU = {"name": "Ivo", "splat": "vampire", "humanity": 7, "traits": {"Wits": 2}}


def read(character):
    text = character if isinstance(character, str) else json.dumps(character)
    return reading.read("a.json", text.encode())[0]


def wod5e(**system):
    return SPC | {"system": SPC["system"] | system}


def entry(kind, amount, **more):
    system = {"type": f"wod.types.{kind}", "amount": amount, **more}
    return {"name": "Entry", "type": "Experience", "system": system}


@pytest.mark.parametrize(
    "character",
    [
        LEDGER | {"xp": {"total": 9, "spent": 6, "history": []}},
        PROGENY | {"experience": 9, "ephemeral": {"experienceSpent": 6}},
        INCONNU | {"experience": {"lifetime": 9, "unspent": 3}},
        wod5e(exp={"max": 9, "value": 3}),
        wod5e(exp={"max": 4, "value": 4}, experiences=[{"value": "5"}, {"value": -6}]),
        WOD20
        | {
            "items": [
                entry("expgained", 9),
                entry("expspent", 6, isspent=True),
                entry("expspent", 2),
            ]
        },
        {"book": "v5", "name": "Ivo", "experience": {"Earned": "9", "spent": 6}},
        "Name,Wits,XP,XP spent\nIvo,2,9,6",
    ],
)
def test_every_format_brings_its_experience(character):
    assert schema.dump(read(character).sheet)["experience"] == {"earned": 9, "spent": 6}


@pytest.mark.parametrize(
    ("character", "kept"),
    [
        (
            LEDGER
            | {
                "convictions": [
                    {
                        "description": "Pay.",
                        "touchstone": {
                            "name": "Eva",
                            "relationship": "Sister",
                            "summary": "A nurse",
                        },
                    }
                ]
            },
            Conviction("Pay.", "Eva", "Sister\nA nurse"),
        ),
        (
            PROGENY
            | {"touchstones": [{"name": "Eva", "conviction": "Pay.", "description": "A nurse"}]},
            Conviction("Pay.", "Eva", "A nurse"),
        ),
        (INCONNU | {"convictions": ["Pay."]}, Conviction("Pay.")),
        (wod5e(headers={"touchstones": "<p>Eva, who pays</p>"}), Conviction("", "Eva, who pays")),
        ("Name,Wits,Touchstone\nIvo,2,Eva", Conviction("", "Eva")),
    ],
)
def test_every_format_brings_its_convictions(character, kept):
    assert read(character).sheet.convictions == (kept,)


def test_convictions_that_do_not_fit_are_kept_in_the_notes():
    found = read(INCONNU | {"convictions": ["x" * 201, *(f"Rule {n}" for n in range(11))]}).sheet

    assert len(found.convictions) == 10
    assert found.notes == f"Conviction: {'x' * 201}\n\nConviction: Rule 10"


def test_a_sheet_written_before_these_keys_reads_with_none_of_them():
    written = schema.dump(sheet())
    del written["experience"], written["convictions"]

    assert (read(written).sheet.experience, read(written).sheet.convictions) == (Experience(), ())


def test_a_portrait_experience_and_convictions_survive_import_and_export(cast):
    whole = sheet(experience=Experience(9, 6), convictions=[Conviction("Pay.", "Eva")])
    confirm(cast.player, preview(cast.player, schema.dump(whole) | {"portrait": PICTURE}))
    mara = cast.table.characters.get()

    exported = cast.player.client.get(reverse("sheet-export", args=[cast.table.pk, mara.pk])).json()

    assert bytes(mara.portrait.data)[8:12] == b"WEBP"
    assert portraits.data_in(exported.pop("portrait")) == bytes(mara.portrait.data)
    assert exported == schema.dump(whole)


def test_an_update_from_a_file_without_experience_keeps_the_tables(cast):
    confirm(cast.player, preview(cast.player, schema.dump(sheet(experience=Experience(9, 6)))))
    confirm(cast.player, preview(cast.player, schema.dump(sheet(Wits=4))))

    stored = cast.table.characters.get().sheet
    assert (stored.dots("Wits"), stored.experience) == (4, Experience(9, 6))


@pytest.mark.parametrize(
    ("address", "why"),
    [
        ("worlds/night/ivo.png", "the portrait, which the file names but does not hold"),
        ("data:image/svg+xml;base64,PHN2Zy8+", "not a JPEG, PNG, WebP or GIF"),
        ("data:image/png;base64,é", "not base64"),
    ],
)
def test_a_portrait_that_cannot_be_kept_is_named_and_the_sheet_is_read(address, why):
    [found] = portraits.rewritten([read(SPC | {"img": address})])

    assert not found.portrait
    assert why in found.left_out[-1] or why in found.left_out


def test_an_import_decodes_only_so_many_portraits(monkeypatch):
    monkeypatch.setattr(portraits, "MOST_IN_AN_IMPORT", 1)

    first, second = portraits.rewritten([read(SPC | {"img": PICTURE})] * 2)

    assert first.portrait.startswith("data:image/webp")
    assert (second.portrait, second.left_out[-1]) == ("", "the portrait (An import takes 1.)")

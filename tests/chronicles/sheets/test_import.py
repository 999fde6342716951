import json

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from chronicles.sheets.books import V20
from tests.cast import Cast
from tests.chronicles.sheets.examples import make
from tests.chronicles.sheets.test_files import LEDGER, PROGENY, SPC, WOD5E, WOD20


def as_bytes(file):
    return (file if isinstance(file, str) else json.dumps(file)).encode()


def preview(person, *files):
    uploads = [SimpleUploadedFile(f"{n}.json", as_bytes(f)) for n, f in enumerate(files)]
    page = person.client.post(reverse("sheet-import", args=[person.table.pk]), {"files": uploads})
    return BeautifulSoup(page.text, "html.parser")


def confirm(person, page, **changes):
    fields = {field["name"]: field["value"] for field in page.select("[name=sheets]")}
    fields |= {choice["name"]: choice.option["value"] for choice in page.select("select")}
    return person.client.post(
        reverse("sheet-import-save", args=[person.table.pk]), fields | changes
    )


def export(person, character):
    return person.client.get(reverse("sheet-export", args=[person.table.pk, character.pk]))


def test_a_preview_tells_of_each_file_and_saves_nothing_until_it_is_confirmed(cast):
    page = preview(cast.storyteller, WOD5E, SPC, WOD20, {"a": 1})

    assert "Animal Ken\N{NO-BREAK SPACE}2 (Rats)" in page.text
    assert "Knife (weapon)" in page.text
    assert "2.json: Anton has a V20 sheet, and a V5 chronicle takes V5 sheets." in page.text
    assert "3.json: This JSON is not a character" in page.text
    assert not cast.table.characters.exists()
    for _ in range(2):
        confirm(cast.storyteller, page)
    assert [(c.name, c.is_npc) for c in cast.table.characters.all()] == [
        ("Zoë", False),
        ("Guard", True),
    ]


def test_importing_again_shows_the_changes_and_keeps_damage_and_conditions(cast):
    confirm(cast.player, preview(cast.player, LEDGER))
    una = cast.table.characters.get()
    cast.player.presses(
        "character.damage", character=una, track="Health", kind="aggravated", amount=1
    )
    cast.player.presses("condition.put", character=una, name="Dazed", ends="hand")

    page = preview(cast.player, LEDGER | {"animal_ken": 4})
    confirm(cast.player, page)

    assert [change.text for change in page.select(".callout li")] == ["Animal Ken: 3 → 4"]
    una = cast.table.characters.get()
    assert (una.sheet.dots("Animal Ken"), una.damage) == (4, {"Health": {"aggravated": 1}})
    assert (una.player, una.conditions.get().name) == (cast.player.member, "Dazed")


def test_a_player_neither_learns_of_nor_updates_a_character_that_is_not_theirs(cast):
    hidden = make(cast, "Una", is_npc=True)

    page = preview(cast.player, LEDGER)
    response = confirm(cast.player, page, **{"choice-0": hidden.pk})

    assert "already here" not in page.text
    assert "Nothing was imported." in response.text
    assert export(cast.player, hidden).status_code == 404


def test_a_storyteller_alone_imports_for_somebody_else(cast):
    for_ben = {"choice-0": cast.other_player.member.pk}

    for choice in [for_ben, {"choice-0": "npc"}, {"choice-0": "unplayed"}]:
        confirm(cast.player, preview(cast.player, LEDGER), **choice)
    confirm(cast.storyteller, preview(cast.storyteller, LEDGER), **for_ben)

    assert cast.table.characters.get().player == cast.other_player.member


def test_an_import_that_would_do_nothing_says_so(cast):
    assert "Choose a file first." in preview(cast.player).text
    page = preview(cast.player, LEDGER)
    assert "nothing was imported" in confirm(cast.player, page, **{"choice-0": "skip"}).text


def test_an_export_comes_back_unchanged_and_has_private_notes_for_storytellers_only(cast):
    confirm(cast.player, preview(cast.player, WOD5E))
    zoe = cast.table.characters.get()

    exported = export(cast.storyteller, zoe).json()

    assert exported["private_notes"] == "A spy"
    assert "A spy" not in export(cast.player, zoe).text + cast.player.html()
    assert "would change nothing" in preview(cast.storyteller, exported).text


def ticks(page, *, but=""):
    boxes = [box for box in page.select(".changes input") if not (but and but in box.parent.text)]
    return {"offered-0": "", "change-0": [box["value"] for box in boxes]}


@pytest.mark.parametrize("file", [PROGENY, "Name,Stamina\nIvo,3"])
def test_an_update_changes_only_what_the_file_states(cast, file):
    played = {"Hunger": 4, "Stains": 2, "Blood Potency": 3, "Haven": 2, "Wits": 4}
    ivo = make(cast, "Ivo", cast.player, traits=played, details={"Sire": "Una"}, notes="Mine")

    confirm(cast.player, preview(cast.player, file))

    ivo.refresh_from_db()
    assert ivo.traits.items() >= (played | {"Stamina": 3}).items()
    assert (ivo.details["Sire"], ivo.notes) == ("Una", "Mine")


def test_an_update_keeps_the_book_and_the_blood_and_lets_the_generation_set_its_ceiling(db):
    cast = Cast("custom")
    anton = make(cast, "Anton", cast.player, book=V20, Blood_Pool=3, Max_Blood_Pool=10)

    confirm(cast.player, preview(cast.player, "Name,Wits\nAnton,4"))
    confirm(cast.player, preview(cast.player, "Name,Book,Generation,Wits\nAnton,V20,8,4"))

    anton.refresh_from_db()
    assert (anton.book, anton.traits) == ("v20", {"Blood Pool": 3, "Max Blood Pool": 15, "Wits": 4})


def test_a_change_that_is_unticked_or_was_never_shown_is_not_made(cast):
    una = make(cast, "Una", cast.player, Stains=2)
    page = preview(cast.player, LEDGER)
    cast.player.presses("sheet.set", character=una, trait="Stains", dots=3)

    confirm(cast.player, page, **ticks(page, but="Blood Potency: 1 → 2"))

    sheet = cast.table.characters.get().sheet
    assert [sheet.dots(name) for name in ("Animal Ken", "Blood Potency", "Stains")] == [3, 1, 3]


def test_namesakes_are_warned_of_and_an_update_never_guesses_between_them(cast):
    teller = cast.storyteller
    assert teller.presses("character.create-npc", name="Una").message == ""
    assert cast.player.presses("character.create", name="Una").message == ""
    assert (
        "Another character is called una"
        in teller.presses("character.create-npc", name="una").message
    )

    page = preview(teller, LEDGER)

    assert "3 characters here are called Una" in page.text
    assert (
        page.select_one("main option").text,
        "Update" in page.select_one("main select").text,
    ) == ("Skip", False)
    assert "more than one Ivo" in preview(teller, PROGENY, PROGENY).text
    assert "Another character here is called Una" in preview(cast.other_player, LEDGER).text


def test_one_imported_character_opens_as_a_sheet_and_several_as_the_cast(cast):
    assert confirm(cast.storyteller, preview(cast.storyteller, WOD5E, SPC)).url.endswith("#cast")
    assert "Zoë" not in cast.storyteller.reads("sheet")

    page = preview(cast.storyteller, WOD5E, LEDGER)

    assert confirm(cast.storyteller, page, **{"choice-0": "skip"}).url.endswith("#sheet")
    assert "Una" in cast.storyteller.reads("sheet")


def test_a_preview_says_in_words_that_a_frenzy_is_left_out_and_that_no_roll_is_saved(cast):
    actor = WOD5E | {"system": WOD5E["system"] | {"frenzyActive": True}, "items": []}

    page = preview(cast.storyteller, actor)

    assert "That it is in frenzy" in [each.text for each in page.select(".remarks li")]
    assert "Active" not in page.text
    assert page.find("dt", string="Saved rolls").find_next("dd").text == "None in the file"

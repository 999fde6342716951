import json

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.chronicles.sheets.examples import make
from tests.chronicles.sheets.test_files import LEDGER, SPC, WOD5E, WOD20


def preview(person, *files):
    uploads = [SimpleUploadedFile(f"{n}.json", json.dumps(f).encode()) for n, f in enumerate(files)]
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

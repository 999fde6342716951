import json

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from fecht.phases import reading
from tests.fecht.scenes import STANCES, fecht, muster, words

EVERYTHING = STANCES | {
    "reacts": ["a", "b"],
    "reactsD": ["First", "Second"],
    "reactsM": ["", "!r Hit: 2d6>=4 # \\s"],
    "dmReactsD": "Choose",
    "initVal": -1.5,
    "initTeam": 2,
    "initReact": 1,
    "initSort": 3,
    "resolveSort": 2,
    **dict.fromkeys(
        ["floatUseCharInitInt", "initSingle", "initIncludeZero", "negativeSlots"], True
    ),
}


class Editor:
    def __init__(self, person, start):
        self.client, self.url = person.client, reverse("new-phase-list", args=[person.table.pk])
        self.page = BeautifulSoup(self.client.get(self.url, {"from": start}).text, "html.parser")

    def press(self, step, **typed):
        data = {f["name"]: f.text for f in self.page.select("textarea")}
        for field in self.page.select("input:not([type=checkbox]), [checked], [selected]"):
            name = (field.find_parent("select") or field)["name"]
            data[name] = field.get("value", "on" if field.has_attr("checked") else "")
        response = self.client.post(self.url, data | typed | {"step": step})
        self.page = BeautifulSoup(response.text, "html.parser")
        return self

    def reads(self, selector):
        return words(self.page.select_one(selector))


def test_every_key_survives_the_trip_from_json_through_the_fields(cast):
    pasted = json.dumps([EVERYTHING])
    editor = Editor(cast.storyteller, "json").press("0", phases=pasted, list_name="Duel")

    editor.press("json").press("0").press("save")

    assert cast.table.phase_lists.get(name="Duel").phases == reading.read(pasted)


def test_phases_are_added_moved_removed_and_used_at_once(cast):
    muster(cast)
    editor = Editor(cast.storyteller, "stance").press("add").press("earlier", name="Taunts")

    editor.press("0").press("remove").press("use", list_name="Mine")

    assert [phase.name for phase in fecht(cast).phases] == ["Taunts", "Targets"]


def test_the_preview_follows_the_fields(cast):
    editor = Editor(cast.storyteller, "duel").press("", turn_order=0)

    assert "Turns -2 Goblin 0 Stray dog 4 Archer 4 Ogre 7 Knight" in editor.reads("#phase-preview")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"dmReacts-0-manoeuvre": "Cut: 1d6+"}, "Private buttons: “Cut: 1d6+” cannot be played"),
        ({"reacts-0-manoeuvre": "Cut"}, "Public buttons: Button 1 has no symbol"),
        ({"fixed_initiative": "fast"}, "It must be a number"),
        ({"reacts-0-symbol": "a", "reacts-1-symbol": "a"}, "Two buttons have the symbol a"),
        ({"phases": "[{"}, "The JSON breaks"),
        ({"name": "Kept", "list_name": ""}, "Give the list a name"),
    ],
)
def test_a_fault_is_named_and_keeps_what_was_typed(cast, typed, said):
    editor = Editor(cast.storyteller, "stance").press("save", **{"list_name": "Mine"} | typed)

    assert said in editor.reads("main form")
    assert all(text in str(editor.page) for text in typed.values())
    assert not cast.table.phase_lists.exists()


def test_players_write_lists_only_if_they_may_run_a_fecht_and_never_over_anothers(cast):
    Editor(cast.storyteller, "duel").press("save", list_name="Ours")
    lists = reverse("phase-lists", args=[cast.table.pk])
    delete = reverse("delete-phase-list", args=[cast.table.pk, cast.table.phase_lists.get().pk])
    assert cast.player.client.get(lists).status_code == 403
    cast.storyteller.presses("fecht.allow-players", players_may_start="on")

    assert "has that name" in Editor(cast.player, "").press("save", list_name="ours").reads(
        "main form"
    )
    assert cast.player.client.post(delete).status_code == 403
    assert "Ours is deleted" in cast.storyteller.client.post(delete, follow=True).text


def test_the_editor_knows_across_its_pages_whether_anything_is_unsaved(cast):
    editor = Editor(cast.storyteller, "stance")

    def is_unsaved():
        return editor.page.select_one("#phase-editor").has_attr("data-unsaved")

    assert not is_unsaved()
    for step, typed, expected in [
        ("1", {}, False),
        ("json", {}, False),
        ("0", {}, False),
        ("1", {"name": "Footing"}, True),
        ("json", {}, True),
        ("save", {"phases": "{"}, True),
    ]:
        editor.press(step, **typed)
        assert is_unsaved() == expected, step


def test_a_new_list_comes_with_a_name_that_is_free(cast):
    for _ in range(2):
        Editor(cast.storyteller, "").press("save")

    assert [each.name for each in cast.table.phase_lists.all()] == ["Our phases", "Our phases 2"]

from bs4 import BeautifulSoup

from tests.chronicles.sheets.examples import make


def test_npcs_off_stage_are_listed_by_group_to_the_storyteller_alone(cast):
    ada, bo, cy, _ = (make(cast, name, is_npc=True) for name in ["Ada", "Bo", "Cy", "Di"])

    cast.storyteller.presses("cast.group", character=bo, group="Sabbat")
    cast.storyteller.presses("cast.group", character=cy, group="Anarchs")
    cast.storyteller.presses("cast.group", character=ada, group="sabbat", others=[cy])
    cast.storyteller.presses("cast.bring-in", character=bo)

    (group,) = cast.storyteller.page().select("#off-stage .npc-group")
    assert [name.text for name in group.select(".name")] == ["Sabbat", "Ada", "Cy"]
    assert "Sabbat" not in cast.player.html()


def test_npcs_are_listed_by_the_alphabet_off_stage_and_wherever_they_are_ticked(cast):
    names = ["bartender", "Émile", "Thug 2", "Thug 10", "Zofia"]
    for name in reversed(names):
        make(cast, name, is_npc=True)

    def ticks(press, **rows):
        dialog = BeautifulSoup(cast.storyteller.dialog(press, **rows).text, "html.parser")
        return [
            label.text.strip()
            for label in dialog.select(
                ".picker label:has([name=cast], [name=off_stage], [name=others])"
            )
        ]

    assert [name.text for name in cast.storyteller.page().select("#off-stage .name")] == names
    assert ticks("page.save") == ticks("order.add-from-session") == names
    assert ticks("cast.group", character=make(cast, "Ada", is_npc=True)) == names

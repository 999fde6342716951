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

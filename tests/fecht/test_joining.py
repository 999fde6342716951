import pytest

from tests.chronicles.sheets.examples import make
from tests.fecht.scenes import fecht, types


def by_the_dialog(cast, npcs):
    cast.storyteller.presses("fecht.join", fecht=fecht(cast), characters=npcs)


def by_a_command(cast, npcs):
    types(cast.storyteller, f"!join {' '.join(f'@{npc}' for npc in npcs)} Side B")


@pytest.mark.parametrize("join", [by_the_dialog, by_a_command])
@pytest.mark.parametrize(
    ("names", "told"),
    [("ABC", "A, B and C"), ("ABCDEFGHIJKLMNO", "A, B, C, D, E, F, G, H, I, J, K, L and 3 more")],
)
def test_npcs_who_join_from_off_stage_enter_the_scene_in_one_line(cast, join, names, told):
    npcs = [make(cast, name, is_npc=True) for name in names]
    types(cast.storyteller, "!fechtstart")

    join(cast, npcs)

    assert cast.table.fighters.filter(character__in_cast=True).count() == len(npcs)
    lines = cast.table.lines.filter(text__endswith="the scene.")
    assert [line.text for line in lines] == [f"{told} entered the scene."]

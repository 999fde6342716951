from itertools import product

import pytest

from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from chronicles.sheets import actions as sheets
from fecht.board import lists
from fecht.board.view import Board
from tabletwin.demo import NPCS
from tests.fecht.scenes import fecht, fighter, muster, play_turns, types


@pytest.mark.parametrize("phase", [{}, {"initVal": 3}], ids=["in turns", "all at once"])
def test_the_shared_lists_show_each_viewer_what_their_own_board_does(cast, phase):
    muster(cast, phase | {"name": "Clash"}, Anna="5", Ben="5", Orc="7")
    npc = sheets.create_character(cast.table, NPCS[0])
    cast.storyteller.presses("fecht.join", fecht=fecht(cast), characters=[npc])
    types(cast.storyteller, "!p >")
    play_turns(cast, 1)
    types(cast.storyteller, "!join:Imp Side B")
    orc = fighter(cast, "Orc")
    cast.storyteller.presses("fecht.put-condition", fighter=orc, name="Prone", ends="hand")
    cast.storyteller.presses(
        "fecht.put-condition", fighter=orc, name="Cursed", ends="hand", hidden=True
    )
    viewers = [Viewer(False), *(each.as_viewer() for each in cast.chronicle.members.all())]

    for is_hidden, game_master in product([False, True], [cast.storyteller, cast.player]):
        fecht(cast).fighters.update(rolled_hidden=is_hidden)
        running = fecht(cast)
        running.game_master = game_master.member
        running.save()
        snapshot = Snapshot(cast.table.pk)
        for viewer in viewers:
            board = Board(running, snapshot, viewer)
            assert board.ladder
            assert lists.steps(snapshot, board) == [
                (rung.state, rung.initiative, ", ".join(str(s.fighter) for s in rung.fighters))
                for rung in board.ladder
            ]
            assert [
                (side, row.pk, viewer.is_storyteller or row.obeys_player, list(row.conditions))
                for side, rows in lists.sides(snapshot, board)
                for row in rows
            ] == [
                (side, seen.fighter.pk, seen.fighter.obeys(viewer), seen.conditions)
                for side, fighters in board.sides
                for seen in fighters
            ]


def test_why_a_fighter_has_no_turn_is_told_only_to_those_who_run_them(cast):
    muster(cast, {"name": "Clash"}, Anna="5", Ben="5", Orc="0")
    types(cast.storyteller, "!p >")

    assert "Orc No turn at initiative 0" in cast.storyteller.reads("fechtboard")
    assert "Orc No turn" in cast.player.reads("fechtboard")
    assert "initiative 0" not in cast.player.reads("fechtboard")

import json
from itertools import pairwise

import pytest

from chronicles.sheets.conditions import actions
from chronicles.sheets.conditions.models import Condition
from chronicles.sheets.conditions.rounds import Rounds
from chronicles.sheets.conditions.rules import Moment
from initiative.models import Run
from tests.chronicles.sheets.examples import make


@pytest.fixture
def order(cast):
    """At B's turn in round 1."""
    rounds = Rounds(cast.table.pk, "order")
    rounds.start(Moment(1, "A"))
    rounds.advance(Moment(1, "B"))
    return rounds


def daze(cast, rounds=2):
    return actions.put(cast.table, make(cast), name="Dazed", ends="rounds", rounds=rounds)


def left():
    return Condition.objects.get().rounds_left


def play(rounds, turns):
    """What is left after each of turns such as “C1 A2”."""
    return [(rounds.advance(Moment(int(t[1]), t[0])), left())[1] for t in turns.split()]


def test_a_condition_ends_when_the_turn_that_it_began_on_comes_round(cast, order):
    daze(cast)

    assert play(order, "C1 A2 B2 C2 A3 B3") == [2, 2, 1, 1, 1, 0]
    assert "Dazed" not in cast.player.reads("cast")
    assert "Dazed ended for Mara." in cast.player.reads("feed")


@pytest.mark.parametrize(
    ("follower", "wraps", "turns", "expected"),
    [("C", False, "C1 A2 C2 A3 C3", [2, 2, 1, 1, 0]), ("A", True, "A2 A3 A4", [2, 1, 0])],
)
def test_it_ends_at_the_same_place_if_that_turn_is_removed(
    cast, order, follower, wraps, turns, expected
):
    daze(cast)

    order.hand_on("B", follower, wraps=wraps)

    assert play(order, turns) == expected


def test_a_turn_that_is_moved_counts_once_a_round_whether_it_comes_twice_or_never(cast, order):
    daze(cast, 3)

    assert play(order, "C1 B1 A2 C2 A3 B3") == [3, 3, 3, 3, 2, 1]


def test_a_turn_that_is_passed_over_still_counts(cast, order):
    daze(cast)

    order.advance(Moment(2, "B"), Moment(2, "C"))

    assert left() == 1


def test_going_back_restores_every_step_exactly(cast, order):
    daze(cast)
    moments = [Moment(1, "B"), Moment(2, "B"), Moment(3, "A"), Moment(3, "B"), Moment(3, "C")]
    history = []
    for at, to in pairwise(moments):
        before = list(Condition.objects.values())
        history.append((at, before, json.dumps(order.advance(to, quietly=to.turn == "B"))))

    for at, before, undo in reversed(history):
        order.rewind(json.loads(undo), at)
        assert list(Condition.objects.values()) == before


def test_a_quiet_turn_sends_players_nothing_until_the_next_one(live, cast, order):
    daze(cast, 1)
    tab = live.open(cast.player)

    order.advance(Moment(2, "B"), quietly=True)
    assert tab.news() == []
    assert "Dazed" not in cast.storyteller.reads("cast")

    order.advance(Moment(2, "C"))
    assert "Dazed" not in tab.shows("cast")


def test_two_keepers_count_a_round_once_and_either_can_go_on_alone(cast, order):
    fecht = Rounds(cast.table.pk, "fecht")
    fecht.start(Moment(1))
    daze(cast, 4)

    assert play(order, "B2") + play(fecht, "x2 x3") + play(order, "B3") == [3, 3, 2, 2]
    assert play(fecht, "x4") == [1]
    fecht.stop()
    assert play(order, "B4") == [0]
    order.stop()
    assert not Condition.objects.exists()


def test_the_turn_order_counts_down_a_custom_entrys_condition(cast):
    for name in "AB":
        cast.storyteller.presses("order.add-custom", name=name)
    cast.storyteller.presses("order.start")
    actions.put(cast.table, cast.table.entries.last(), name="Burning", ends="rounds", rounds=2)

    for _ in range(2):
        cast.storyteller.presses("order.next", turn=Run.objects.get().turn)

    assert left() == 1


def test_a_hidden_condition_is_the_storytellers_alone(live, cast):
    mara = make(cast, "Mara", cast.player)
    tab = live.open(cast.player)

    cast.storyteller.presses(
        "condition.put", character=mara, name="Bound", ends="hand", hidden="on"
    )
    assert tab.news() == []
    assert not cast.player.tries("condition.end", condition=Condition.objects.get()).ok

    cast.storyteller.presses("condition.hide", condition=Condition.objects.get())
    assert "Bound" in tab.shows("sheet")


def test_the_end_of_a_session_ends_only_its_own_conditions(cast):
    mara = make(cast)
    cast.storyteller.presses("session.start")
    for ends in Condition.Ends.values:
        cast.storyteller.presses("condition.put", character=mara, name=ends, ends=ends, rounds=1)

    cast.storyteller.presses("session.end", session=cast.table.sessions.get())

    assert [condition.name for condition in mara.conditions.all()] == ["hand", "rounds"]

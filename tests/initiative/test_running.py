import pytest

from chronicles.exports.actions import import_chronicle
from chronicles.exports.reading import read
from chronicles.exports.writing import export
from chronicles.sheets.conditions.models import Condition
from initiative.models import Entry
from tests.chronicles.sheets.examples import make
from tests.initiative.order import Order


@pytest.fixture
def order(cast):
    return Order(cast, "ABC")


def test_players_get_the_button_once_someone_they_can_see_is_in_the_order(cast):
    order = Order(cast)
    order.press("add-custom", name="A", sight="hidden")
    assert [p.reads("initiative") for p in cast.seated] == ["Initiative", "", ""]

    order.press("hide", "A", sight="shown")

    assert cast.player.reads("initiative") == "Initiative"


def test_an_order_that_is_empty_or_full_says_so(cast):
    order = Order(cast)
    assert "Add someone first" in order.tries("start").message

    Entry.objects.bulk_create(
        Entry(table=cast.table, custom_name="Rat", position=n) for n in range(100)
    )
    assert "at most 100 entries" in order.tries("add-custom", name="Rat").message


def test_turns_go_round_and_end_keeps_the_order(cast, order):
    order.play_to("C1")
    assert cast.player.reads("turn-strip") == "Round 1 Now C Up next A Hide"
    order.press("next")
    assert (order.at, cast.player.reads("initiative")) == ("A2", "Up: A")

    order.press("end")

    assert (cast.player.reads("turn-strip"), order.names) == ("", ["A", "B", "C"])


@pytest.mark.parametrize("press", ["next", "previous"])
def test_a_stale_press_moves_nobody(order, press):
    order.play_to("B1")
    seen = order.run.turn
    order.press("next")

    assert order.tries(press, turn=seen).message == "The turn had already moved on."
    assert order.at == "C1"


def test_a_turn_resends_no_list(live, cast, order):
    order.play_to("A1")
    tab = live.open(cast.storyteller)

    order.press("next")

    assert "panel-order-" not in "".join(tab.news())


def test_removing_the_last_while_they_are_up_begins_the_next_round(order):
    order.play_to("C1")

    order.press("remove", "C")
    assert order.at == "A2"
    order.press("remove", "A")
    order.press("remove", "B")
    assert order.at is None


def test_adding_moving_and_renumbering_leave_the_turn_and_the_conditions(order):
    order.play_to("B1")
    order.afflict("A", "Dazed", 1)

    order.press("add-custom", name="D")
    order.press("move", "D", before=order["A"])
    order.press("nudge", "B", by=1)
    assert "".join(order.names) == "DACB"
    order.press("number", "B", number=9)

    assert ("".join(order.names), order.at, order.rounds_left) == ("BDAC", "B1", {"Dazed": 1})


def test_whoever_is_out_is_passed_over_and_if_all_are_next_turn_says_so(order):
    order.play_to("C1")
    order.press("mark", "A", is_out=True)
    order.press("next")
    assert order.at == "B2"

    for name in "BC":
        order.press("mark", name, is_out=True)

    assert "Everyone is out" in order.tries("next").message


@pytest.mark.parametrize(
    ("press", "data", "ends_at"),
    [("nudge", {"by": -1}, "B3"), ("remove", {}, "C3"), ("mark", {"is_out": True}, "C3")],
)
def test_two_rounds_from_bs_turn_end_when_that_turn_comes_in_round_3(cast, press, data, ends_at):
    order = Order(cast, "XABC")
    order.play_to("B1")
    order.afflict("A", "Dazed", 2)
    order.press(press, "B", **data)

    order.play_to("X3" if press == "nudge" else "A3")
    assert order.rounds_left == {"Dazed": 1}
    order.press("next")

    assert order.at == ends_at
    assert "Dazed" not in cast.player.reads("order-entries")


def test_previous_turn_brings_back_what_ended_and_stops_at_the_first_turn(cast, order):
    order.play_to("A1")
    order.afflict("B", "Dazed", 1)
    order.play_to("A2")
    assert "Dazed" not in cast.player.reads("order-entries")

    order.press("previous")
    assert (order.at, "Dazed 1 round" in cast.player.reads("order-entries")) == ("C1", True)
    order.press("remove", "B")
    order.press("previous")

    assert order.at == "A1"
    assert order.tries("previous").message == "This is the first turn."
    assert not Condition.objects.exists()


def test_a_hidden_turn_sends_players_nothing_and_the_next_visible_one_catches_up(live, cast, order):
    order.press("hide", "A", sight="hidden")
    tab = live.open(cast.player)
    order.press("start")
    assert tab.news() == []
    order.afflict("B", "Dazed", 1)
    order.play_to("C1")
    tab.news()

    order.press("next")
    assert (order.at, order.rounds_left, tab.news()) == ("A2", {"Dazed": 0}, [])
    tab.assert_is_current()

    order.press("next")
    assert tab.shows("turn-strip") == "Round 2 Now B Up next C Hide"
    assert tab.shows("order-entries") == "B C"


def test_an_npc_off_stage_is_unknown_until_their_turn_brings_them_in(cast, order):
    order.press("add-from-session", off_stage=[make(cast, "Lurker", is_npc=True)])
    order.press("fill", rule="named-pool", pool="wits", counting="die")
    order.press("move", "Lurker")
    order.play_to("C1")
    assert "Lurker" not in cast.player.html()

    order.press("next")
    assert cast.player.reads("initiative") == "Up: Lurker"
    assert "Lurker" in cast.player.reads("cast")

    order.press("previous")
    assert "Lurker" not in cast.player.reads("order-entries")
    cast.storyteller.presses("cast.send-out", character=order["Lurker"].character)
    assert order.names == ["A", "B", "C"]


def test_a_running_order_goes_on_and_back_in_an_imported_copy(cast, order):
    order.play_to("A1")
    order.afflict("B", "Dazed", 1)
    order.play_to("A2")

    chronicle = import_chronicle(
        read(export(cast.storyteller.member).encode()), cast.storyteller.user
    )
    cast.table = cast.storyteller.table = chronicle.table
    copy = Order(cast)
    copy.press("previous")

    assert (copy.at, copy.rounds_left) == ("C1", {"Dazed": 1})
    assert (order.at, order.rounds_left) == ("A2", {"Dazed": 0})

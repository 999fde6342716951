import pytest

from chronicles.sheets.books import V6, V20
from tests.cast import Cast
from tests.chronicles.sheets.examples import furnish, make
from tests.dice import loaded
from tests.initiative.order import Order


def npc(cast, name, **given):
    character = make(cast, name, is_npc=True, **given)
    cast.storyteller.presses("cast.bring-in", character=character)


@pytest.fixture
def v5(cast):
    furnish(cast)
    order = Order(cast, ["Fire"])
    order.add_cast()
    return order


@pytest.fixture
def v20(db):
    cast = Cast("v20")
    make(cast, "A", cast.player, book=V20, Dexterity=3)
    make(cast, "B", cast.other_player, book=V20, Dexterity=2)
    npc(cast, "N", book=V20, pools={"Physical": 20})
    order = Order(cast)
    order.add_cast()
    return order


def request_of(order, name):
    return order.table.roll_requests.get(character__name=name)


def test_filling_sorts_and_shows_the_working_but_players_get_no_npcs_number(v5):
    v5.press("fill", rule="initiative-rating")

    assert v5.names == ["Sheriff", "Mara", "Dominik", "Fire"]
    assert [entry.number for entry in v5.entries] == [7, 5, 3, None]
    assert "Sheriff Composure 4 + Awareness 3" in v5.cast.storyteller.reads("order-entries")
    assert v5.cast.player.reads("order-entries") == (
        "Sheriff 5 Mara Composure 3 + Awareness 2 Health Dazed 2 rounds "
        "3 Dominik Composure 2 + Awareness 1 Health Fire"
    )


def test_a_typed_number_moves_the_unscored_into_place_and_clearing_it_sends_them_last(v5):
    v5.press("fill", rule="initiative-rating")
    assert "a custom entry has no sheet" in v5.cast.storyteller.reads("order-entries")

    v5.press("number", "Fire", number=6)
    assert v5.names == ["Sheriff", "Fire", "Mara", "Dominik"]
    v5.press("number", "Fire", number="")
    assert v5.names[-1] == "Fire"


def test_who_goes_first_orders_by_the_steps_that_the_storyteller_gives(v5):
    v5.press("fill", rule="who-goes-first")
    for name, step in [("Dominik", 3), ("Sheriff", 1), ("Mara", 2)]:
        v5.press("number", name, number=step)
    v5.press("fill", rule="who-goes-first")

    assert v5.names == ["Sheriff", "Mara", "Dominik", "Fire"]
    assert "steps 1 to 4" in v5.tries("number", "Fire", number=5).message


def test_a_rule_of_another_kind_of_chronicle_and_a_misspelt_pool_are_refused(v5):
    assert "rule" in v5.tries("fill", rule="wits").errors
    assert "pool" in v5.tries("fill", rule="named-pool").errors
    assert "Did you mean Wits" in str(v5.tries("fill", rule="named-pool", pool="wots").errors)


def test_a_latecomer_waits_at_the_end_until_numbered_by_the_rule(v5):
    v5.press("fill", rule="initiative-rating")
    npc(v5.cast, "Ghoul", Composure=4, Awareness=2)
    v5.add_cast()
    assert (v5.names[-1], v5["Ghoul"].lacks_number) == ("Ghoul", True)
    assert "Number by the rule" in v5.cast.storyteller.reads("order-entries")

    v5.press("score", "Ghoul")

    assert v5.names[:2] == ["Sheriff", "Ghoul"]


def test_wits_sorts_v6_players_around_npcs_who_stay(db):
    cast = Cast("custom")
    for name, wits in [("A", 1), ("B", 3), ("C", 5)]:
        make(cast, name, book=V6, Wits=wits)
    npc(cast, "N", book=V6, Wits=5)
    order = Order(cast)
    order.add_cast()
    order.press("move", "N", before=order["B"])

    order.press("fill", rule="wits")
    assert "".join(order.names) == "CNBA"
    order.press("number", "A", number=9)
    assert "".join(order.names) == "ANCB"


def test_whom_wits_cannot_score_goes_last_even_behind_npcs_who_stay(db):
    cast = Cast("custom")
    make(cast, "A", book=V20, Wits=5)
    make(cast, "B", book=V6, Wits=1)
    npc(cast, "N", book=V6)
    order = Order(cast)
    order.add_cast()

    order.press("fill", rule="wits")

    assert "".join(order.names) == "BNA"


def test_only_the_storyteller_is_told_to_number_by_hand(v20):
    v20.press("fill", rule="by-hand")

    assert "type one" in v20.cast.storyteller.reads("order-entries")
    assert "type one" not in v20.cast.player.reads("order-entries")


@pytest.mark.parametrize("hides", [True, False])
def test_a_hidden_npc_roll_is_in_nothing_that_players_are_sent(v20, hides):
    with loaded(1, 9, 7):
        v20.press("fill", rule="roll", hides_npc_rolls=hides)

    assert [(str(e), e.number) for e in v20.entries] == [("N", 27), ("B", 12), ("A", 5)]
    assert ("27" in v20.cast.player.reads("order-entries").split()) != hides
    assert ("N 27" in v20.cast.player.reads("feed")) != hides
    assert "Physical" not in v20.cast.player.reads("order-entries")


def test_filling_takes_one_line_of_the_feed_and_one_for_those_whom_players_cannot_see(v20):
    lurker = make(v20.cast, "Lurker", is_npc=True, book=V20, pools={"Physical": 3})
    v20.press("add-from-session", off_stage=[lurker])
    v20.press("hide", "A", sight="hidden")
    before = v20.table.lines.count()

    with loaded(1, 9, 7, 5):
        v20.press("fill", rule="roll")

    assert list(v20.table.lines.reverse().values_list("text", "storytellers_only"))[before:] == [
        ("Initiative: N 27, B 12.", False),
        ("Initiative: Lurker 8, A 5.", True),
    ]


def test_hiding_is_ticked_at_first_and_the_wound_box_is_remembered(v20):
    def ticked():
        boxes = v20.cast.storyteller.page().select("#order-filling [type=checkbox][checked]")
        return [box["name"] for box in boxes]

    assert ticked() == ["hides_npc_rolls"]
    v20.press("fill", rule="roll", subtracts_wounds="on")
    v20.press("reset")
    v20.add_cast()
    assert ticked() == ["subtracts_wounds"]


@pytest.mark.parametrize("arrival", ["AB", "BA"])
def test_asked_rolls_take_their_places_whoever_answers_first(v20, arrival):
    v20.press("fill", rule="roll", asks="true")
    assert v20["A"].working == "waiting for their roll"
    rollers = {"A": (v20.cast.player, 2), "B": (v20.cast.storyteller, 9)}

    for name in arrival:
        person, die = rollers[name]
        with loaded(die):
            person.presses("roll.answer", request=request_of(v20, name))

    assert v20.names == ["N", "B", "A"]
    assert v20["A"].working == "Dexterity 3 + Wits 1 + Celerity 0 + die 2"


@pytest.mark.parametrize(
    ("press", "who", "data"),
    [
        ("number", "A", {"number": 4}),
        ("remove", "A", {}),
        ("reset", None, {}),
        ("fill", None, {"rule": "by-hand"}),
    ],
)
def test_a_request_that_no_longer_matters_is_withdrawn(v20, press, who, data):
    v20.press("fill", rule="roll", asks="true")

    v20.press(press, who, **data)

    assert v20.cast.player.reads("roll-requests") == ""


def test_a_request_withdrawn_by_hand_leaves_its_reason(v20):
    v20.press("fill", rule="roll", asks="true")

    v20.cast.storyteller.presses("roll.withdraw", request=request_of(v20, "A"))

    assert v20["A"].working == "the roll request was withdrawn"

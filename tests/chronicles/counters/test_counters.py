import pytest

from tests.chronicles.counters.examples import DANGER, make_counter


def value_of(counter):
    counter.refresh_from_db()
    return counter.value


def coterie(cast, name, *people):
    cast.storyteller.presses("coterie.save", name=name, members=[p.member for p in people])
    return cast.chronicle.coteries.get(name=name)


@pytest.mark.parametrize(
    ("changes", "field", "message"),
    [
        ({"name": " "}, "name", "Fill this in first."),
        ({"name": "x" * 41}, "name", "Keep it to 40."),
        ({"highest": 11}, "highest", "A Track goes up to 10."),
        ({"highest": ""}, "highest", "A Track needs a Highest"),
        ({"lowest": -1}, "lowest", "A Track cannot go below 0."),
        ({"lowest": 5}, "highest", "Highest must be above Lowest."),
        ({"value": 6}, "value", "between Lowest and Highest"),
        ({"value": "2.5"}, "value", "Type a whole number, such as 3."),
        ({"shown_as": "number", "highest": "", "value": 10**16}, "value", "can be stored"),
        ({"who_sees": "coterie"}, "who_sees", "not a choice in this chronicle"),
    ],
)
def test_a_wrong_value_is_refused_beside_its_field(cast, changes, field, message):
    reply = cast.storyteller.tries("counter.create", **DANGER | changes)

    assert list(reply.errors) == [field]
    assert message in reply.errors[field][0]


def test_a_number_has_no_upper_limit(cast):
    counter = make_counter(cast, name="x" * 40, shown_as="number", highest="", value=5 * 10**9)

    cast.player.presses("counter.step", counter=counter, by=1)

    assert value_of(counter) == 5_000_000_001


def test_a_step_past_a_limit_says_so(cast):
    counter = make_counter(cast, value=5)

    assert (
        cast.player.tries("counter.step", counter=counter, by=1).message
        == "Danger cannot go above 5."
    )
    assert cast.storyteller.tries("counter.set", counter=counter, value=-1).errors == {
        "value": ["Danger cannot go below 0."]
    }


@pytest.mark.parametrize(
    ("who_changes", "buttons", "steps", "asks"),
    [
        ("storyteller", "", False, False),
        ("players", " -1 +1", True, False),
        ("players-ask", " Ask to change", False, True),
    ],
)
def test_a_player_is_offered_exactly_what_they_may_do(cast, who_changes, buttons, steps, asks):
    counter = make_counter(cast, who_changes=who_changes)

    assert cast.player.reads("counters") == f"Danger 2/5{buttons}"
    assert cast.player.tries("counter.step", counter=counter, by=1).ok == steps
    assert cast.player.tries("counter.ask", counter=counter, direction=1, amount=1).ok == asks


def test_the_coterie_is_offered_only_where_there_is_one_and_picked_only_among_several(cast):
    def form():
        return cast.storyteller.dialog("counter.create").text

    assert "The coterie" not in form()
    anarchs = coterie(cast, "Anarchs", cast.player)
    assert "The coterie" in form()
    assert "Which coterie" not in form()
    assert make_counter(cast, who_sees="coterie").coterie == anarchs
    coterie(cast, "Court")
    assert "Which coterie" in form()
    assert (
        "coterie"
        in cast.storyteller.tries("counter.create", **DANGER | {"who_sees": "coterie"}).errors
    )


def test_a_coteries_counter_follows_who_is_in_it_and_never_falls_to_everyone(live, cast):
    anarchs = coterie(cast, "Anarchs", cast.player)
    counter = make_counter(cast, who_sees="coterie")
    anna, ben = live.open(cast.player), live.open(cast.other_player)
    assert ["Danger" in tab.shows("counters") for tab in (anna, ben)] == [True, False]
    assert ben.press("counter.step", counter=counter, by=1)["errors"] == {
        "counter": ["That counter is gone."]
    }

    cast.storyteller.presses(
        "coterie.save", coterie=anarchs, name="Anarchs", members=[ben.person.member]
    )
    assert ["Danger" in tab.shows("counters") for tab in (anna, ben)] == [False, True]

    cast.storyteller.presses("coterie.delete", coterie=anarchs)
    assert ["Danger" in tab.shows("counters") for tab in (anna, ben)] == [False, False]


def test_a_storyteller_only_counter_sends_a_player_no_frame_at_all(live, cast):
    storyteller, player = live.open(cast.storyteller), live.open(cast.player)

    counter = make_counter(cast, who_sees="storyteller")
    cast.storyteller.presses("counter.pin", counter=counter, pinned="on")
    cast.storyteller.presses("counter.step", counter=counter, by=1)
    assert "Danger" in storyteller.shows("pinned-counters")
    cast.storyteller.presses("counter.set", counter=counter, value=5)
    cast.storyteller.presses("counter.undo", counter=counter, seen=5)
    cast.storyteller.presses(
        "counter.edit", counter=counter, **DANGER | {"who_sees": "storyteller"}
    )
    cast.storyteller.presses("counter.delete", counter=counter)

    assert player.news() == []


@pytest.mark.parametrize(
    ("answer", "value", "word"), [("accept", 0, "accepted"), ("decline", 2, "declined")]
)
def test_the_asker_learns_the_answer_and_nobody_else_hears_of_the_request(
    cast, answer, value, word
):
    counter = make_counter(cast, who_changes="players-ask")
    cast.player.presses("counter.ask", counter=counter, direction=-1, amount=2, reason="We hid")
    assert "Asked. The storyteller decides." in cast.player.reads("counter-requests")
    assert "Anna asks for -2 on Danger : We hid" in cast.storyteller.reads("counter-requests")
    request = counter.requests.get()

    cast.storyteller.presses(f"counter.{answer}", request=request)

    assert not cast.storyteller.tries("counter.accept", request=request).ok
    assert value_of(counter) == value
    assert f"The storyteller {word}" in cast.player.reads("counter-requests")
    assert (
        cast.storyteller.reads("counter-requests")
        == cast.other_player.reads("counter-requests")
        == ""
    )


def test_accepting_a_request_that_was_since_replaced_grants_nothing(cast):
    counter = make_counter(cast, who_changes="players-ask")
    cast.player.presses("counter.ask", counter=counter, direction=1, amount=1)
    seen = counter.requests.get()
    cast.player.presses("counter.ask", counter=counter, direction=1, amount=3)

    assert not cast.storyteller.tries("counter.accept", request=seen).ok
    assert value_of(counter) == 2


def test_undo_takes_back_the_last_change_once_and_only_the_one_that_was_seen(cast):
    counter = make_counter(cast)
    cast.player.presses("counter.step", counter=counter, by=1)
    cast.player.presses("counter.step", counter=counter, by=1)

    assert not cast.storyteller.tries("counter.undo", counter=counter, seen=3).ok
    cast.storyteller.presses("counter.undo", counter=counter, seen=4)
    assert not cast.storyteller.tries("counter.undo", counter=counter, seen=3).ok
    assert value_of(counter) == 3


def test_editing_keeps_the_value_within_the_new_limits(cast):
    counter = make_counter(cast, value=4)

    cast.storyteller.presses("counter.edit", counter=counter, **DANGER | {"name": "Heat"})
    assert cast.player.reads("counters").startswith("Heat 4/5")
    cast.storyteller.presses("counter.edit", counter=counter, **DANGER | {"highest": 3})
    assert value_of(counter) == 3


def edit(cast, counter, **changes):
    settings = DANGER | {"shown_as": "number"} | changes
    return cast.storyteller.presses("counter.edit", counter=counter, **settings)


@pytest.mark.parametrize(
    ("slip", "moved_to"),
    [({"highest": 5}, 5), ({"highest": 5, "shown_as": "track"}, 5), ({"lowest": 40}, 40)],
)
def test_limits_that_moved_the_value_say_so_and_are_undone_with_it(cast, slip, moved_to):
    counter = make_counter(cast, shown_as="number", highest=50, value=37)

    reply = edit(cast, counter, **{"highest": 50} | slip)
    edit(cast, counter, **{"highest": 50, "name": "Heat"} | slip)
    assert f"from 37 to {moved_to}" in reply.message
    assert "Undo: back to 37 and the old limits" in cast.storyteller.reads("counters")
    cast.storyteller.presses("counter.undo", counter=counter, seen=moved_to)

    assert (value_of(counter), counter.lowest, counter.highest) == (37, 0, 50)
    assert (counter.shown_as, counter.name) == ("number", "Heat")


def test_undo_keeps_limits_that_were_corrected_or_played_within(cast):
    counter = make_counter(cast, shown_as="number", highest=50, value=37)
    edit(cast, counter, highest=6)
    edit(cast, counter, highest=60)
    cast.storyteller.presses("counter.undo", counter=counter, seen=6)
    assert (value_of(counter), counter.highest) == (37, 60)

    edit(cast, counter, highest=6)
    cast.player.presses("counter.step", counter=counter, by=-1)
    cast.storyteller.presses("counter.undo", counter=counter, seen=5)
    assert (value_of(counter), counter.highest) == (6, 6)


def test_a_value_is_kept_from_one_session_to_the_next(cast):
    cast.storyteller.presses("session.start")
    counter = make_counter(cast)
    cast.player.presses("counter.step", counter=counter, by=1)

    cast.storyteller.presses("session.end", session=cast.table.sessions.get())
    cast.storyteller.presses("session.start")

    assert value_of(counter) == 3


def test_a_hundred_simultaneous_presses_add_exactly_a_hundred(live, cast):
    counter = make_counter(cast, shown_as="number", highest="", value=0)
    tabs = [live.open(cast.seated[n % 3]) for n in range(10)]

    for _ in range(10):
        for tab in tabs:
            tab.send({"press": "counter.step", "counter": str(counter.pk), "by": "1"})

    assert all(tab.answer()["ok"] for tab in tabs for _ in range(10))
    assert value_of(counter) == 100
    assert all("100" in tab.shows("counters") for tab in tabs)

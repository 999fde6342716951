from tests.cast import everything_stored


def test_the_x_card_shows_to_all_until_the_storyteller_marks_it_seen(live, cast):
    tabs = [live.open(person) for person in cast.seated]
    cast.storyteller.presses("table.pause")

    assert tabs[1].press("signal.raise", kind="x-card")["message"] == "Sent, without your name."
    assert all("X-card" in tab.shows("signals") for tab in tabs)
    assert "X-card" in cast.other_player.reads("signals")

    cast.storyteller.presses("signal.mark-seen", signals=list(cast.table.signals.all()))
    assert [tab.shows("signals") for tab in tabs] == ["", "", ""]


def test_raising_stores_one_row_and_nothing_of_who_pressed(live, cast):
    presser, other = live.open(cast.player), live.open(cast.other_player)
    presser.news()
    before = everything_stored()

    presser.press("signal.raise", kind="x-card")

    after = everything_stored()
    [signal] = after.pop("safety.Signal")
    assert after == {label: rows for label, rows in before.items() if label != "safety.Signal"}
    assert not {cast.player.member.pk, cast.player.user.pk, "Anna"} & set(signal)
    assert presser.news() == other.news()


def test_marking_one_seen_leaves_up_one_that_was_raised_meanwhile(cast):
    cast.player.presses("signal.raise", kind="x-card")
    seen = list(cast.table.signals.all())
    cast.other_player.presses("signal.raise", kind="x-card")

    cast.storyteller.presses("signal.mark-seen", signals=seen)

    assert "X-card" in cast.storyteller.reads("signals")

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from safety.models import Signal
from safety.policy.models import ToolNotEnabled
from safety.signals import actions, queries
from safety.signals.kinds import Kind
from safety.tasks import purge_signals
from tests.cast import Cast
from tests.safety.scenes import configure, get, is_paused, signal, words

# The tool, whether players see it, and do when the table is discreet, and if it can be named.
SIGNALS = {
    "x-card": ("x_card", True, False, True),
    "pause": ("script_change", True, False, True),
    "rewind": ("script_change", True, False, True),
    "fast-forward": ("script_change", True, False, True),
    "open-door": ("open_door", False, False, True),
    "check-in": ("check_in", True, True, False),
    "all-good": ("check_in", False, False, False),
    "unsure": ("check_in", False, False, False),
    "not-okay": ("check_in", False, False, False),
}


def listed(cast, *, is_storyteller=True, **after):
    return [s.kind for s in queries.signals(cast.table.pk, is_storyteller=is_storyteller, **after)]


@pytest.mark.parametrize("discreet", [False, True])
def test_each_signal_has_its_audience_and_is_named_only_if_it_may_be(cast, discreet):
    configure(cast, discreet=discreet, named=True)
    cast.storyteller.presses("table.pause")

    for kind in SIGNALS:
        signal(cast.storyteller, kind, named=True)

    assert listed(cast) == list(SIGNALS) == Kind.values
    assert listed(cast, is_storyteller=False) == [k for k in SIGNALS if SIGNALS[k][1 + discreet]]
    assert [s.kind for s in Signal.objects.exclude(author=None)] == [
        kind for kind in SIGNALS if SIGNALS[kind][3]
    ]


def test_a_tool_that_is_off_refuses_its_own_signals(cast):
    for kind, (tool, *_) in SIGNALS.items():
        configure(cast, **{tool: False})
        with pytest.raises(ToolNotEnabled, match="is off at this table"):
            actions.raise_signal(cast.table, cast.storyteller.member, Kind(kind))

    assert listed(cast) == []


def test_a_player_cannot_ask_for_a_check_in(cast):
    with pytest.raises(actions.NotGameMaster):
        actions.raise_signal(cast.table, cast.player.member, Kind.CHECK_IN)


def test_the_controls_say_who_will_see_and_whether_it_is_named(cast):
    assert "X-card to everyone no name" in cast.player.reads("x-card")
    assert "Everyone sees · without your name Pause" in cast.player.reads("x-card")

    configure(cast, named=True, discreet=True, open_door=False)

    controls = cast.player.reads("x-card")
    assert "X-card to storyteller with name" in controls
    assert "Only the storyteller sees · with your name Pause" in controls
    assert "Open door" not in controls


@pytest.mark.parametrize(
    ("changes", "pausing"),
    [({}, ["x-card", "pause"]), ({"discreet": True}, []), ({"pauses_table": False}, [])],
)
def test_only_an_x_card_or_pause_that_all_see_pauses_the_table(cast, changes, pausing):
    configure(cast, **changes)

    for kind in SIGNALS:
        signal(cast.storyteller, kind)
        assert is_paused(cast) == (kind in pausing)
        cast.storyteller.presses("table.resume")


def test_the_list_is_the_last_hundred_or_all_after_a_moment_in_the_order_raised(cast, clock):
    signal(cast.player, "x-card")
    moment = timezone.now()
    clock.shift(timedelta(seconds=1))
    kinds = ["rewind", "open-door", "pause"] * 35
    for kind in kinds:
        signal(cast.player, kind)

    assert listed(cast) == kinds[-100:]
    assert listed(cast, after=moment) == kinds
    assert listed(cast, is_storyteller=False) == ["x-card", *["rewind", "pause"] * 35]
    page = words(get(cast.player, "signal-history", after=moment.isoformat()))
    assert (page.count("Rewind"), "X-card" in page, "Open door" in page) == (35, False, False)
    assert "ISO 8601" in get(cast.player, "signal-history", after="yesterday").text


def test_acknowledging_answers_false_for_an_unknown_or_already_seen_signal(cast):
    signal(cast.player, "x-card")
    raised = Signal.objects.get().pk

    assert not actions.acknowledge(cast.table, uuid4())
    assert not actions.acknowledge(Cast().table, raised)
    assert actions.acknowledge(cast.table, raised)
    assert not actions.acknowledge(cast.table, raised)


def test_marking_a_banner_seen_leaves_up_other_signals_and_those_raised_meanwhile(cast):
    for kind in ["open-door", "x-card", "x-card"]:
        signal(cast.player, kind)
    assert "Raised 2 times." in cast.storyteller.reads("signals")
    shown = Signal.objects.last()
    signal(cast.other_player, "x-card")

    cast.storyteller.presses("signal.mark-seen", signal=shown)

    assert [s.kind for s in Signal.objects.filter(seen_at=None)] == ["open-door", "x-card"]
    assert is_paused(cast)


def test_a_players_banner_counts_no_discreet_signal(cast):
    signal(cast.player, "rewind")
    before = cast.other_player.reads("signals")

    signal(cast.player, "rewind", to_table=False)

    assert cast.other_player.reads("signals") == before
    assert cast.storyteller.reads("signals").count("Rewind") == 2


def test_a_check_in_is_still_counted_after_150_further_signals(cast, clock):
    signal(cast.storyteller, "check-in")
    for answer in ["all-good", "all-good", "unsure"]:
        signal(cast.player, answer)
    for _ in range(150):
        signal(cast.other_player, "rewind")
    signal(cast.other_player, "not-okay")

    assert queries.tally(cast.table.pk) == queries.Tally(timezone.now(), 2, 1, 1)
    assert "All good 2 Unsure 1 Not okay 1 Needs attention" in cast.storyteller.reads("signals")
    assert "All good 2" not in cast.player.reads("signals")
    assert "All good" not in words(get(cast.player, "signal-history"))


def test_asking_again_starts_the_count_over_but_loses_no_unseen_call_to_stop(cast):
    assert queries.tally(cast.table.pk).asked_at is None
    signal(cast.storyteller, "check-in")
    signal(cast.player, "not-okay")

    signal(cast.storyteller, "check-in")
    signal(cast.player, "all-good")

    tally = queries.tally(cast.table.pk)
    assert (tally.all_good, tally.not_okay, tally.needs_attention) == (1, 0, False)
    assert "Someone asks to stop." in cast.storyteller.reads("signals")


def test_ending_a_check_in_takes_the_question_down_and_a_late_answer_still_counts(cast):
    signal(cast.storyteller, "check-in")
    signal(cast.player, "all-good")

    cast.storyteller.presses("signal.mark-seen", signal=Signal.objects.last())
    assert cast.player.reads("signals") == cast.storyteller.reads("signals") == ""

    signal(cast.other_player, "all-good")
    assert "All good 2" in cast.storyteller.reads("signals")


def test_a_flood_from_one_person_holds_back_no_first_signal(live, cast):
    flooder, other = live.open(cast.player), live.open(cast.other_player)

    for _ in range(1000):
        if not flooder.press("signal.raise", kind="rewind").get("ok"):
            break
    else:
        pytest.fail("The flood was never slowed.")

    assert other.press("signal.raise", kind="rewind")["ok"]
    for kind in ["x-card", "pause", "open-door", "not-okay"]:
        assert flooder.press("signal.raise", kind=kind)["ok"]
    assert len(cast.storyteller.page().select(".signal")) == 5


def test_beat_purges_signals_after_thirty_days(cast, clock, settings):
    signal(cast.player, "x-card")
    clock.shift(timedelta(days=1))
    signal(cast.player, "rewind")
    clock.shift(timedelta(days=29, seconds=1))

    purge_signals()

    assert listed(cast) == ["rewind"]
    assert purge_signals.name in [entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()]


def test_the_guide_needs_no_account_and_says_what_cannot_be_promised(client, db):
    page = words(client.get("/safety/"))

    assert "John Stavropoulos" in page
    assert "at a small table, people may guess" in page


@pytest.mark.parametrize("answers", [("all-good", "not-okay"), ("not-okay", "all-good")])
def test_two_answers_on_one_ballot_count_once_as_the_more_worried(cast, answers):
    signal(cast.storyteller, "check-in")
    ballot = uuid4()

    for kind in answers:
        signal(cast.player, kind, ballot=ballot)
    signal(cast.other_player, "all-good", ballot=uuid4())

    assert "All good 1 Unsure 0 Not okay 1" in cast.storyteller.reads("signals")


@pytest.mark.parametrize(("discreet", "to_table"), [(False, False), (True, True)])
def test_a_signal_that_reaches_fewer_than_a_label_named_says_so(cast, discreet, to_table):
    configure(cast, discreet=discreet)

    reply = signal(cast.player, "x-card", to_table=to_table)

    assert reply.message == "Sent to the storyteller alone, without your name."

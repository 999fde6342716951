import time

import pytest
from django.urls import reverse
from django.utils import timezone

from tabletwin.games import heavy
from tabletwin.games.loading import shipped_source
from tabletwin.games.workshop import actions, charts, playtests
from tabletwin.games.workshop.models import Playtest
from tabletwin.games.workshop.tasks import resume_playtests, run_playtest

IDLE = """
name: Idle
players: 2
table: {pot: {counter: 0}}
flow:
  - step: Act
    who: each player
    actions:
      wait: {do: [set: pot += 1]}
      cash_in: {needs: {that: pot > 5, reason: too soon}, do: [set: pot = 10 // (pot - 6)]}
result: {highest: me.seat}
"""


@pytest.fixture
def queued(monkeypatch):
    waiting = []
    monkeypatch.setattr(run_playtest, "delay", lambda *arguments: waiting.append(arguments))
    return waiting


def start(person, source, **data):
    design = actions.create(person.user, source)
    data = {"games": 50, "first": "random", "others": "random", **data}
    return person.client.post(reverse("playtest-new", args=[design.pk]), data)


def work_off(queued):
    while queued:
        run_playtest(*queued.pop(0))


def test_a_report_has_wins_lengths_scores_and_the_actions_that_nobody_takes(cast, queued):
    url = start(cast.player, IDLE).url
    work_off(queued)

    report = cast.player.client.get(url)

    found = report.context["found"]
    assert [bar.value for bar in found.results()] == [0, 100]
    assert found.lengths().mean == 2
    assert [chart.mean for chart in found.scores().values()] == [1, 2]
    assert "Player 2 wins 100.0% of the time, and Player 1 0.0%." in report.text
    assert "It was never open." in report.text
    assert "Nobody ever takes <strong>Cash in</strong>" in report.text
    assert cast.outsider.client.get(url).status_code == 404


def test_actions_of_one_name_in_different_steps_are_counted_apart(cast, queued):
    later = """  - step: Later
    who: each player
    actions:
      rest: {do: [set: pot += 1]}
      wait: {needs: {that: pot > 9, reason: too soon}, do: [set: pot = 0]}
result:"""
    url = start(cast.player, IDLE.replace("result:", later)).url
    work_off(queued)

    assert "Nobody ever takes <strong>Wait</strong>, on line 15" in cast.player.client.get(url).text


def test_a_lone_score_is_no_win(cast, queued):
    url = start(cast.player, IDLE.replace("players: 2", "players: 1")).url
    work_off(queued)

    report = cast.player.client.get(url)

    assert "Wins by seat" not in report.text
    assert "Scores" in report.text


def test_a_playtest_that_lost_its_task_goes_on_and_a_spare_task_ends(cast, queued):
    start(cast.player, IDLE)
    queued.clear()
    resume_playtests()
    assert not queued

    Playtest.objects.update(moved_at=timezone.now() - playtests.PATIENCE)
    run_playtest(str(Playtest.objects.get().pk), 7)
    assert Playtest.objects.get().played == 0

    resume_playtests()
    work_off(queued)
    assert Playtest.objects.get().played == 50


def test_a_fault_ends_the_playtest_with_its_line(cast, queued):
    url = start(cast.player, IDLE.replace("pot += 1", "pot = 6")).url
    work_off(queued)

    assert "The game went wrong: line 10" in cast.player.client.get(url).text


def test_a_cancelled_playtest_plays_no_more_and_frees_its_place(cast, queued):
    url = start(cast.player, IDLE).url
    assert "You have a playtest running" in start(cast.player, IDLE).text

    cast.player.client.post(url)
    work_off(queued)

    assert (Playtest.objects.get().state, Playtest.objects.get().played) == ("cancelled", 0)
    assert start(cast.player, IDLE).status_code == 302


def test_a_site_runs_only_so_many_at_once(cast, queued, monkeypatch):
    monkeypatch.setattr(playtests, "MOST_AT_ONCE", 1)
    start(cast.player, IDLE)

    assert "at most 1 playtests at once" in start(cast.other_player, IDLE).text


def test_options_that_do_not_go_together_are_refused(cast):
    options = {"option-players": 1, "option-weather": "storm"}

    assert (
        "a storm takes at least two heroes"
        in start(cast.player, shipped_source("last-light"), **options).text
    )


def test_a_sweep_is_one_playtest_with_a_report_for_each_value(cast, queued):
    sweep = {"option-target": 100, "compare": "option target", "values": "1, 30"}
    url = start(cast.player, shipped_source("pig"), **sweep).url
    assert playtests.running().count() == 1
    work_off(queued)

    report = cast.player.client.get(url)

    short, long = Playtest.objects.order_by("position")
    assert (short.seed, short.played, short.state) == (long.seed, long.played, "done")
    assert "“Target score: 30” gives" in report.context["comparison"][-1].finding
    assert "100 of 100 games" in cast.player.client.get(long.get_absolute_url()).text


def test_cancelling_any_part_of_a_comparison_cancels_it_all(cast, queued):
    start(cast.player, shipped_source("pig"), **{"option-target": 9, "compare": "option target"})

    cast.player.client.post(Playtest.objects.get(position=3).get_absolute_url())

    assert {each.state for each in Playtest.objects.all()} == {"cancelled"}


def test_two_versions_are_shown_side_by_side(cast, queued):
    design = actions.create(cast.player.user, IDLE)
    actions.save(design, IDLE.replace("highest", "lowest"), after=1)
    form = {"games": 30, "first": "random", "others": "random", "compare": "version 1"}
    url = cast.player.client.post(reverse("playtest-new", args=[design.pk]), form).url
    work_off(queued)

    chart = cast.player.client.get(url).context["comparison"][0]

    assert chart.title == "Player 1 wins"
    assert [(bar.label, bar.value) for bar in chart.bars] == [("Version 2", 100), ("Version 1", 0)]


def test_a_version_that_is_compared_keeps_its_own_default(cast, queued):
    pig = shipped_source("pig")
    design = actions.create(cast.player.user, pig)
    actions.save(design, pig.replace("default: 100", "default: 30"), after=1)
    form = {"games": 10, "first": "random", "others": "random", "compare": "version 1"}
    form |= {"option-target": "30", "option-players": "2"}

    cast.player.client.post(reverse("playtest-new", args=[design.pk]), form)

    assert {str(each.options["target"]) for each in Playtest.objects.all()} == {"30", "100"}


def test_the_longest_game_is_replayed_to_its_author_alone(cast, queued):
    start(cast.player, shipped_source("tic-tac-toe"))
    work_off(queued)
    url = reverse("playtest-replay", args=[Playtest.objects.get().pk, "longest"])

    assert "Move 9 of 9" in cast.player.client.get(url, {"step": 99}).text
    assert cast.outsider.client.get(url).status_code == 404
    assert cast.player.client.get(url.replace("longest", "shortest")).status_code == 404


def test_a_models_words_stay_text_in_its_charts(cast, queued):
    hostile = shipped_source("last-light").replace("The Keeper", "<script>Keeper")
    options = {"option-players": 2, "option-weather": "gale", "rotates": "on", "games": 12}
    url = start(cast.player, hostile, **options).url
    work_off(queued)

    page = cast.player.client.get(url).text

    assert "&lt;script&gt;Keeper" in page
    assert "<script>Keeper" not in page


def test_a_tally_of_the_first_release_still_has_its_report(cast):
    version = actions.create(cast.player.user, IDLE).versions.get()
    tally = {"games": 4, "draws": 0, "lost_together": 0, "wins 0": 1, "wins 1": 3, "length 2": 4}
    tally |= {"action wait": 8, "action cash_in": 0, "score 0 1": 4, "score 1 2": 4}
    stored = version.playtests.create(
        options={}, players=["easy", "random"], games=4, state="done", tally=tally
    )

    page = cast.player.client.get(stored.get_absolute_url()).text

    for words in ("75.0%", "the computer, easy", "Cash in</strong>", "2.00", "Scores"):
        assert words in page


def test_the_uncertainty_is_wilsons_interval():
    bar = charts.share("", 8, 10)

    assert (round(bar.low, 1), round(bar.high, 1)) == (49.0, 94.3)


def test_heavy_work_is_stopped_by_time_by_memory_and_by_cancelling():
    with pytest.raises(heavy.TooHeavy, match="seconds"):
        heavy.PLAYTESTS.run(time.sleep, 60, seconds=0.2)
    with pytest.raises(heavy.TooHeavy, match="memory"):
        heavy.PLAYTESTS.run(bytearray, heavy.MOST_BYTES, seconds=60)
    with pytest.raises(heavy.Cancelled):
        heavy.PLAYTESTS.run(time.sleep, 60, seconds=60, cancelled=lambda: True)

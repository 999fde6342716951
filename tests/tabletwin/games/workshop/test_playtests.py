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

    assert [bar.percent for bar in report.context["wins"]] == [0, 100]
    assert report.context["lengths"].mean == 2
    assert [chart.mean for chart in report.context["scores"].values()] == [1, 2]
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

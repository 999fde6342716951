from dataclasses import replace

import pytest

from tabletwin.games.loading import shipped_names, shipped_source
from tabletwin.games.workshop.reports import printing, running
from tabletwin.games.workshop.reports.bars import clear_gap, rate
from tabletwin.games.workshop.reports.comparing import comparison
from tabletwin.games.workshop.reports.findings import Findings
from tabletwin.games.workshop.reports.running import Run
from tabletwin.games.workshop.reports.trials import Trial

DUEL = """
name: Duel
players: 2
lists:
  heroes: {kinds: {giant: {might: 9}, scout: {might: 2}, cook: {might: 1}}}
table:
  points: {counter: 0, per: player}
setup:
  options:
    hero: {by: player, values: heroes, unique: true}
flow:
  - loop: Fight
    each: round
    times: 3
    do:
      - step: Act
        who: each player
        actions:
          hit: {do: [set: me.points += me.hero.might]}
          shove: {when: me.points == 0, do: [set: me.points += me.hero.might]}
result: {highest: me.points}
"""
LOTTERY = """
name: Lottery
players: 1
cards:
  tickets: {kinds: {prize: {}, blank: {copies: 3}}}
table:
  drum: {pile: tickets, shuffled: true}
  hand: {pile: empty, per: player}
flow:
  - step: Draw
    actions:
      draw: {do: [{draw: 1, from: drum, to: me.hand}]}
      leave: {do: [end: match]}
result: {wins: prize in me.hand}
"""


def played(source, games, players=("random",), *, rotates=False, seed=1, **options):
    run = Run(Trial(source, options, players, seed, rotates))
    assert list(run.play(0, games))[-1] == games
    return run


def findings(*arguments, **named):
    run = played(*arguments, **named)
    return Findings(run.trial.model, run.tally(), run.players, run.trial.rotates)


def figures(chart):
    return {bar.label: round(bar.value) for bar in chart.bars}


def test_rotating_tells_a_strong_hero_from_a_strong_seat():
    fixed, rotated = findings(DUEL, 60), findings(DUEL, 60, rotates=True)

    assert figures(fixed.headline()) == {"Player 1": 100, "Player 2": 0}
    assert figures(rotated.headline()) == {"Player 1": 50, "Player 2": 50}
    [heroes] = rotated.groups()
    assert (heroes.title, figures(heroes)) == (
        "Wins by hero",
        {"Giant": 100, "Scout": 50, "Cook": 0},
    )
    assert heroes.finding == "Giant wins 100.0% of the time, and Cook 0.0%."


def test_rotating_gives_each_player_every_seat_with_every_hero():
    by_player, _ = findings(DUEL, 12, ["easy", "random"], rotates=True).groups()

    assert figures(by_player) == {"The computer, easy": 50, "Random play": 50}


def test_an_action_is_counted_against_the_times_that_it_was_open():
    taken = next(findings(DUEL, 50).actions())

    assert {bar.label: bar.cases for bar in taken.bars} == {"Hit": 300, "Shove": 100}


def test_cards_and_actions_have_the_results_of_those_who_had_them():
    found = findings(LOTTERY, 200)

    assert figures(found.cards()[0]) == {"Prize": 100, "Blank": 0}
    _, results = found.actions()
    assert figures(results)["Leave"] == 0
    assert 15 < figures(results)["Draw"] < 35


def test_a_hidden_role_has_its_results():
    found = findings(shipped_source("wreckers"), 10)

    roles, teams = figures(found.cards()[0]), figures(next(found.groups()))

    assert roles["Wrecker"] == teams["Wreckers"] == 100 - roles["Villager"]
    assert [bar.cases for bar in next(found.groups()).bars] == [10, 10]


def test_counters_are_followed_round_by_round():
    [points] = findings(DUEL, 5).counters()

    assert [line.values for line in points.lines] == [[0, 9, 18], [0, 2, 4]]
    assert points.finding == "It rises from 0.0 to 11.0 by round 3."


@pytest.mark.parametrize(
    ("source", "endings"),
    [
        (shipped_source("tic-tac-toe"), {"Somebody has three marks in a line", "The grid is full"}),
        (LOTTERY, {"Leave", "Play reaches the last step, “Draw”"}),
    ],
    ids=["by a condition", "by an action"],
)
def test_a_report_says_why_games_ended(source, endings):
    [chart] = findings(source, 60).endings()

    assert set(figures(chart)) == endings


def test_each_scenario_of_a_campaign_has_its_own_endings():
    charts = list(findings(shipped_source("ashen-vale"), 4).endings())

    assert [chart.title for chart in charts][::2] == [
        "Why “1. The shrines” ended",
        "Why “3. The Warden” ended",
    ]
    assert charts[0].bars[0].label == "A hero falls"


def test_a_game_or_a_scenario_that_runs_its_course_is_named_after_its_last_part():
    peaceful = shipped_source("ashen-vale").replace("me.health -= monster.bite", "me.health += 0")

    assert figures(next(findings(DUEL, 2).endings())) == {"“Fight” has had its last round": 100}
    assert "Play reaches the last step, “Dawn”" in figures(next(findings(peaceful, 2).endings()))


def test_numbered_teams_go_by_their_seats():
    source = DUEL.replace("players: 2", "players: 3").replace(
        "me.points}", "me.points, teams: 1 if me == player(2) else 0}"
    )

    *_, teams = findings(source, 4).groups()

    assert {bar.label: bar.note for bar in teams.bars} == {
        "Players 1 and 3": "won 4 of 4",
        "Player 2": "won 0 of 4",
    }


def test_the_scores_have_a_sentence():
    assert findings(DUEL, 5).scores_finding() == (
        "Scores run from 6 to 27. Player 1 has a mean of 27.0, and Player 2 6.0."
    )


def test_a_comparison_has_every_seat_and_the_draws_of_a_version_without_any():
    three, level = DUEL.replace("players: 2", "players: 3"), DUEL.replace("might: 2", "might: 9")
    versions = [replace(findings(level, 4), label="2"), replace(findings(three, 4), label="3")]

    found = {chart.title: figures(chart) for chart in comparison(versions)}

    assert list(found)[:4] == ["Player 1 wins", "Player 2 wins", "Player 3 wins", "Draws"]
    assert (found["Player 3 wins"], found["Draws"]) == ({"3": 0}, {"2": 100, "3": 0})


def test_batches_add_up_to_the_playtest_played_at_once():
    trial = Trial(DUEL, {}, ["random"], 5, rotates=True)
    first, second, whole = Run(trial), Run(trial), Run(trial)

    for run, start, end in ((first, 0, 7), (second, 7, 20), (whole, 0, 20)):
        list(run.play(start, end))

    assert first.tally() + second.tally() == +whole.tally()


def test_two_versions_with_one_seed_are_dealt_the_same_cards():
    sure = LOTTERY.replace("      leave: {do: [end: match]}\n", "")
    longer = sure.replace("flow:", "flow:\n  - {step: Dither, actions: {hum: {}, haw: {}}}")

    assert played(sure, 40).report.outcomes == played(longer, 40).report.outcomes


def test_games_past_those_that_are_studied_still_count(monkeypatch):
    monkeypatch.setattr(running, "STUDIED", 6)

    found = findings(DUEL, 126, rotates=True)

    assert (found.studied, found.games) == (6, 126)
    assert sum(bar.cases for bar in next(found.groups()).bars) == 2 * 126


def test_the_most_lopsided_game_has_the_widest_gap():
    replay = played(DUEL, 6, rotates=True).replays["lopsided"]

    assert replay["about"] == "a gap of 24 in the scores"
    assert set(replay["match"]["options"]["hero"]) == {"giant", "cook"}


def test_a_gap_that_luck_would_make_among_many_bars_does_not_stand_out():
    high, low = rate("high", 61, 100), rate("low", 39, 100)

    assert clear_gap([high, low]) == (high, low)
    assert clear_gap([high, low, *[rate("even", 50, 100)] * 50]) is None


@pytest.mark.parametrize("name", shipped_names())
def test_every_shipped_game_has_a_report_with_a_sentence_for_each_chart(name):
    found = findings(shipped_source(name), 2, rotates=True)

    assert all(chart.finding.endswith(".") for chart in printing.bar_charts(found))
    assert "ended" in "".join(printing.report_lines(found))

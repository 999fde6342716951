from datetime import timedelta

import pytest
from django.urls import reverse

from chronicles.members.models import Chronicle
from tabletwin.games import heavy
from tabletwin.games.loading import shipped_source
from tabletwin.games.matches import actions, positions, tasks
from tabletwin.games.matches.positions import position_of
from tests.cast import Person
from tests.tabletwin.games.matches.tables import current, move_of, play, set_up, started

FAULTY = """
name: <b>Split</b>
players: 1
table:
  pot: {counter: 0}
flow:
  - step: Split the pot
    actions:
      split: {do: [set: pot = 1 // pot]}
"""


@pytest.fixture
def asked(monkeypatch):
    """The moves that the computer was asked for."""
    tasks_sent = []
    monkeypatch.setattr(actions, "_ask_computer", lambda *args: tasks_sent.append(args))
    return tasks_sent


def let_the_computer_move(cast):
    tasks.make_move(str(cast.table.pk), str(current(cast).turn))


def cards_on(person):
    cards = person.page().select("#panel-match .playing-card[data-key]")
    return {card["data-key"] for card in cards}


def test_a_table_of_its_own_is_one_press_from_a_game_against_the_computer(cast):
    table = actions.open_match_table(cast.outsider.user, shipped_source("pig"), "pig")
    host = Person(table, cast.outsider.user, table.chronicle.members.get())

    host.presses("match.start", match=table.match)

    assert (table.chronicle.kind, host.member.is_storyteller) == (Chronicle.Kind.CUSTOM, True)
    assert "turn: player 1 · 1/2" in host.reads("match")
    assert "Computer" in host.reads("match")


def test_a_hero_that_another_player_has_is_swapped(cast):
    match = set_up(cast, "last-light", cast.player, cast.other_player)
    assert "The Harpooner player 2 has it: swap" in cast.player.reads("match")

    cast.player.presses("match.option", match=match, option="hero", value="harpooner", seat=0)

    assert current(cast).options["hero"] == ["harpooner", "keeper"]


def test_a_forbidden_option_is_greyed_out_and_refused_with_its_reason(cast):
    match = set_up(cast, "last-light", cast.player, players="1")

    reply = cast.storyteller.tries(
        "match.option", match=match, option="weather", value="storm", seat=0
    )

    assert reply.message == "A storm takes at least two heroes."
    assert "two heroes" in cast.storyteller.page().select_one("[value=storm][disabled]").text


def test_a_player_settles_neither_the_groups_options_nor_other_peoples(cast):
    match = set_up(cast, "last-light", cast.player, cast.other_player)

    for data in [
        {"press": "match.option", "option": "weather", "value": "breeze", "seat": 0},
        {"press": "match.option", "option": "hero", "value": "cook", "seat": 1},
        {"press": "match.seat", "holder": cast.player.member, "seat": 1},
    ]:
        assert not cast.player.tries(data.pop("press"), match=match, **data).ok


def test_a_hand_is_seen_by_its_seat_alone_and_not_by_the_storyteller(cast):
    started(cast, "holdem", cast.player, cast.other_player, cast.player, players="3")

    both, one = cards_on(cast.player), cards_on(cast.other_player)

    assert (len(both), len(one)) == (4, 2)
    replay = cast.storyteller.client.get(reverse("match-replay", args=[cast.table.pk])).text
    for html, hidden in [
        (cast.player.html(), one),
        (cast.other_player.html(), both),
        (cast.storyteller.html() + replay, both | one),
    ]:
        assert not [card for card in hidden if card in html]


def test_nobody_takes_over_a_hand_but_the_computer_unless_its_player_has_left(cast):
    match = started(cast, "holdem", cast.player, "easy")
    taking = {"match": match, "holder": cast.storyteller.member}

    assert not cast.storyteller.tries("match.seat", seat=0, **taking).ok
    assert not cast.storyteller.tries("match.seat", seat=1, **taking).ok
    cast.player.member.delete()
    cast.storyteller.presses("match.seat", seat=0, **taking)

    assert len(cards_on(cast.storyteller)) == 2


def test_a_doubled_move_counts_once(cast):
    started(cast, "pig", cast.player, cast.player)
    data = move_of(cast, 0, "hold")
    cast.player.presses("match.move", **data)

    assert "moved on" in cast.player.tries("match.move", **data | {"seat": 1}).message


def test_secret_choices_made_at_once_both_count_and_stay_unseen_until_the_last(cast):
    started(cast, "goofspiel", cast.player, cast.other_player)
    keys = [position_of(current(cast)).choices(seat)[6].key for seat in (0, 1)]
    first, second = move_of(cast, 0, keys[0]), move_of(cast, 1, keys[1])

    cast.player.presses("match.move", **first)
    assert "You chose 7♠." in cast.player.reads("match")
    seen_after_a_seven = cast.other_player.reads("match")
    cast.player.presses("match.undo", match=first["match"], turn=first["turn"])
    first, second = move_of(cast, 0, keys[0].replace("7", "8")), move_of(cast, 1, keys[1])
    cast.player.presses("match.move", **first)
    assert cast.other_player.reads("match") == seen_after_a_seven
    cast.other_player.presses("match.move", **second)

    assert "round 2" in cast.storyteller.reads("match")
    assert "8♠ goes from Anna’s hand to Anna’s bid card." in cast.storyteller.reads("match")


def test_undo_takes_back_ones_own_move_but_no_roll(cast):
    match = started(cast, "pig", cast.player, cast.other_player)
    play(cast, cast.player, "hold")
    assert not cast.other_player.tries("match.undo", match=match, turn=current(cast).turn).ok
    cast.player.presses("match.undo", match=match, turn=current(cast).turn)
    assert current(cast).record == match.record

    play(cast, cast.player, "roll")

    assert not cast.player.tries("match.undo", match=match, turn=current(cast).turn).ok
    assert cast.player.page().select_one("[data-key='match.undo'] button[disabled]")


def test_a_pause_greys_out_every_move_with_that_reason(cast):
    started(cast, "pig", cast.player, "easy")
    cast.storyteller.presses("table.pause")

    assert "Roll the table is paused Hold the table is paused" in cast.player.reads("match")
    assert cast.player.tries("match.move", **move_of(cast, 0, "hold")).message == (
        "The table is paused."
    )


def test_the_computer_waits_out_a_pause_and_is_then_asked_again(cast, asked, clock):
    match = started(cast, "tic-tac-toe", "easy", cast.player)
    cast.storyteller.presses("table.pause")
    clock.shift(timedelta(minutes=1))
    let_the_computer_move(cast)
    tasks.resume_moves()
    assert (current(cast).record, asked) == (match.record, [])

    cast.storyteller.presses("table.resume")
    tasks.resume_moves()
    tasks.resume_moves()

    assert asked == [(cast.table.pk, match.turn)]


def test_the_computer_moves_once_however_often_it_is_asked_even_if_it_cannot_think(
    cast, monkeypatch
):
    def too_heavy(*args, seconds):
        raise heavy.TooHeavy

    monkeypatch.setattr(heavy.MOVES, "run", too_heavy)
    match = started(cast, "tic-tac-toe", "easy", "easy")

    for _ in range(2):
        tasks.make_move(str(cast.table.pk), str(match.turn))

    assert len(current(cast).record["moves"]) == 1


def test_a_match_looks_the_same_after_a_restart(cast):
    started(cast, "five-dice", cast.player, "easy")
    play(cast, cast.player, "roll_again []")
    before = cast.player.reads("match")

    positions._kept.clear()

    assert cast.player.reads("match") == before


def test_a_fault_names_its_line_and_leaves_the_match_as_it_was(cast):
    match = started(cast, "", cast.player, source=FAULTY)

    assert "line 9" in cast.player.tries("match.move", **move_of(cast, 0, "split")).message
    cast.storyteller.presses("match.seat", match=match, seat=0, holder="easy")
    let_the_computer_move(cast)

    assert (current(cast).record, current(cast).overdue_at) == (match.record, None)
    assert "line 9" in cast.player.reads("match")
    assert "<b>Split" not in cast.player.html()


def test_the_result_is_told_and_the_replay_steps_through_the_match(cast):
    started(cast, "tic-tac-toe", cast.player, cast.other_player)
    for person, square in zip(
        [cast.player, cast.other_player] * 3, ["a1", "b1", "a2", "b2", "a3"], strict=False
    ):
        play(cast, person, f"mark_a_square {square}")
    url = reverse("match-replay", args=[cast.table.pk])

    steps = [cast.player.client.get(url, {"step": step}).text for step in ["x", 2, 99]]

    assert "Tic-tac-toe: Anna wins." in cast.storyteller.reads("feed")
    assert [html.count('class="stone') for html in steps] == [0, 2, 5]


@pytest.mark.parametrize("route", ["match-rules", "match-flowchart"])
def test_a_match_has_the_rules_of_the_version_that_it_began_with(cast, route):
    started(cast, "pig", cast.player, source=FAULTY)

    assert "Split the pot" in cast.player.client.get(reverse(route, args=[cast.table.pk])).text

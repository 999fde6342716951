"""Matches that go on for long, or on another evening."""

from random import Random
from uuid import uuid4

import pytest
from django.urls import reverse

from chronicles.live.presses import Refusal
from tabletwin.games.engine import match as engine
from tabletwin.games.loading import shipped_source
from tabletwin.games.matches import actions, positions
from tabletwin.games.matches.models import KeptMatch, Match
from tabletwin.games.matches.positions import position_of
from tests.tabletwin.games.matches.tables import current, play, started


def test_a_campaign_makes_way_for_another_game_and_is_picked_up_as_it_was(cast):
    started(cast, "ashen-vale", cast.player, cast.storyteller)
    play(cast, cast.player, "walk mill")
    before = current(cast)

    cast.storyteller.presses("match.put-away", match=before, keep="on")
    started(cast, "tic-tac-toe", cast.player, cast.storyteller)
    kept = KeptMatch.objects.get()
    assert kept.title == "Ashen Vale, scenario 1/3, round 1"
    cast.storyteller.presses("match.pick-up", kept=kept)

    assert (current(cast).record, current(cast).seats) == (before.record, before.seats)
    assert [each.title for each in KeptMatch.objects.all()] == ["Tic-tac-toe"]
    play(cast, cast.player, "walk wood")


def test_the_bar_counts_a_turns_actions_and_leaves_rounds_to_the_breadcrumb(cast):
    def prompt():
        page = cast.player.client.get(reverse("table", args=[cast.table.pk])).text
        return page.partition('class="prompt"')[2].partition("</p>")[0]

    started(cast, "ashen-vale", cast.player, cast.storyteller)
    play(cast, cast.player, "walk mill")
    assert "Actions <b>2/3</b>" in prompt()

    started(cast, "tic-tac-toe", cast.player, cast.storyteller)
    assert "Your move" in prompt()
    assert "<b>" not in prompt()


def test_a_night_that_is_won_says_so_and_the_rest_says_what_it_gives(cast):
    near_shrines = shipped_source("ashen-vale").replace("chapel tower marsh}", "inn square}")
    started(cast, "ashen-vale", cast.player, cast.player, source=near_shrines)

    play(cast, cast.player, "light", "walk square", "light")

    assert "This night is won." in cast.player.reads("match")
    assert "The nights won rise from 0 to 1." in cast.player.reads("match")
    assert "Train for +1 strike bonus" in cast.player.reads("match")


def test_a_match_is_not_kept_unless_asked_and_never_past_the_limit(cast, monkeypatch):
    cast.storyteller.presses("match.put-away", match=started(cast, "pig", cast.player, "easy"))
    assert not KeptMatch.objects.exists()

    monkeypatch.setattr(actions, "MOST_KEPT", 0)
    with pytest.raises(Refusal, match="Discard one first"):
        actions.put_away(started(cast, "pig", cast.player, "easy"), keep=True)
    assert Match.objects.exists()


def test_a_matchs_table_and_rules_give_the_options_that_were_agreed(cast):
    started(cast, "hex", cast.player, "easy", size="5")

    def page(name):
        return cast.player.client.get(reverse(name, args=[cast.table.pk])).text

    assert "Board size: <b>5</b>" in page("table")
    assert "five columns and five rows" in page("match-rules")


def test_a_late_move_its_undo_and_catching_up_with_it_replay_nothing(cast, monkeypatch):
    started(cast, "hex", cast.player, cast.player, size="11")
    play(cast, cast.player, *(f"lay_a_stone {c}{r}" for r in (1, 2, 3) for c in "abcdefghij"))
    match, made, advance = current(cast), [], engine.advance
    elsewhere = position_of(match).play(0, "lay_a_stone k11", Random(0))
    monkeypatch.setattr(engine, "advance", lambda s, move: (made.append(move), advance(s, move)))

    match.record, match.revision = elsewhere.dump(), uuid4()

    assert position_of(match).view().table[0].value[0][-1][1] == 0
    assert positions.can_undo(match, (0, 1))
    assert len(made) == 1

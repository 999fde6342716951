"""A frequent press draws only the templates that show what it changed."""

from collections import Counter

import pytest
from django.test.signals import template_rendered

from tests.examples import data_for, example_of, furnished
from tests.tabletwin.games.matches.tables import started


@pytest.fixture
def cast(live):
    return furnished()


def drawn_by(live, cast, press, **data):
    for person in cast.seated:
        live.open(person)
    data, drawn = data_for(press, cast) | data, Counter()

    def note(sender, template, **kwargs):
        drawn[template.name] += 1

    template_rendered.connect(note)
    getattr(cast, example_of(press).roles[0]).presses(press, **data)
    live.settle()
    template_rendered.disconnect(note)
    return drawn


def test_a_wound_draws_only_the_panels_that_show_it(live, cast):
    drawn = drawn_by(live, cast, "character.damage")

    assert drawn["chronicles/sheets/sheet.html"] == 1
    assert drawn["chronicles/sheets/card_head.html"] == drawn["initiative/menu.html"] == 0
    assert not [name for name in drawn if name.startswith(("fecht/", "games/"))]


def test_hunger_draws_neither_the_order_nor_the_last_roll(live, cast):
    character = cast.table.characters.get(player=cast.player.member)
    cast.storyteller.presses("order.add-from-session", characters=[character])
    cast.player.presses("feed.say", text="/roll wits + 3")

    drawn = drawn_by(live, cast, "sheet.step", character=character, trait="Hunger", by=1)

    assert drawn["chronicles/sheets/card.html"]
    assert not [name for name in drawn if name.startswith("initiative/")]
    assert drawn["chronicles/rolls/last.html"] == 0


def test_a_fechts_turn_draws_its_track_once_and_no_menu_or_module(live, cast):
    example_of("fecht.next-turn").prepare(cast)

    drawn = drawn_by(live, cast, "fecht.next-turn")

    assert drawn["games/fights/track.html"] == 1
    assert drawn["fecht/module.html"] == drawn["fecht/board/fighter_menu.html"] == 0


def test_a_move_draws_the_felt_once_for_all_who_watch(live, cast):
    started(cast, "tic-tac-toe", cast.player, cast.seat("Carla"))

    drawn = drawn_by(live, cast, "match.move")

    assert (drawn["games/matches/match.html"], drawn["games/matches/felt.html"]) == (3, 2)
    assert drawn["games/matches/module.html"] == 0

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from chronicles.live.tools import emit
from chronicles.members.seats import SeatMoved
from tests.dice import loaded
from tests.fecht.scenes import (
    STANCES,
    awaited,
    fecht,
    fighter,
    muster,
    now,
    pick,
    play_turns,
    refused,
    slots,
    types,
)

BLUFF = STANCES | {"reacts": STANCES["dmReacts"], "reactsM": ["No lunge", "No parry", "No feint"]}


def test_a_private_pick_reaches_no_other_socket_or_page_until_the_turn_ends(live, cast):
    muster(cast, STANCES)
    types(cast.storyteller, "!t", "!pick Parry")
    others = [live.open(cast.storyteller), live.open(cast.other_player)]
    others[0].news()
    seen = []

    for button in range(3):
        cast.player.presses("fecht.pick", **pick(cast, "Anna", button))
        seen.append([(tab.news(), tab.person.reads("fechtboard")) for tab in others])
        assert "only you see this" in cast.player.reads("fechtboard")
        for tab in others:
            tab.assert_is_current()
        cast.table.private_picks.filter(by=cast.player.member).delete()
        cast.table.fighters.filter(name="Anna").update(turn="awaited")
        types(cast.storyteller, "!init @Orc 0")
        for tab in others:
            tab.news()

    assert seen[0] == seen[1] == seen[2]
    assert all(news and "Anna done · picked in secret" in page for news, page in seen[0])
    types(cast.player, "!pick Feint")
    types(cast.other_player, "!pick 🔥")
    assert "Anna 🌀\ufe0f Feint" in others[0].shows("fechtboard")


def test_a_reissued_seat_does_not_show_its_private_pick(cast):
    muster(cast, STANCES)
    types(cast.storyteller, "!t")
    types(cast.player, "!pick Feint")

    emit(SeatMoved(cast.player.member))

    assert "Feint" not in cast.player.html()


def test_two_last_picks_in_the_same_instant_end_the_turn_once(transactional_db, cast):
    muster(cast, STANCES)
    types(cast.storyteller, "!t", "!pick Parry")
    together = Barrier(2)

    def picks(person, data):
        together.wait()
        try:
            return person.tries("fecht.pick", **data).ok
        finally:
            connection.close()

    data = [pick(cast, "Anna", 0), pick(cast, "Ben", 2)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(picks, [cast.player, cast.other_player], data)) == [True, True]

    assert sorted(cast.table.manoeuvres.values_list("number", flat=True)) == [1, 2, 3]
    assert cast.table.lines.filter(text__contains="Feint").count() == 1
    assert (fecht(cast).step, awaited(cast)) == (1, set())


def test_a_bluff_swears_one_symbol_off_and_only_the_private_manoeuvre_counts(cast):
    muster(cast, BLUFF)
    types(cast.storyteller, "!t")
    cast.player.presses("fecht.pick", **pick(cast, "Anna", 0, private=False))

    assert "No lunge" in cast.other_player.page().select_one(".fecht-turn").text
    assert [b["value"] for b in cast.player.page().select(".fecht-buttons button")] == ["1", "2"]
    assert not cast.player.tries("fecht.pick", **pick(cast, "Anna", 0)).ok
    assert (
        "final" in cast.player.tries("fecht.pick", **pick(cast, "Anna", 1, private=False)).message
    )
    types(cast.player, "!pick Parry")
    types(cast.other_player, "!pick No feint")
    types(cast.storyteller, "!endturnall")
    assert slots(cast.player) == ["1 Anna 🛡\ufe0f Parry 2"]


@pytest.mark.parametrize(
    ("react_only", "declares", "ends_unpicked", "pick_ends"),
    [(0, True, True, False), (1, False, False, True), (2, True, False, False)],
)
def test_react_only_says_how_a_turn_ends(cast, react_only, declares, ends_unpicked, pick_ends):
    muster(cast, STANCES | {"reactOnly": react_only})
    types(cast.storyteller, "!t")

    assert cast.player.tries("feed.say", text="!r Shout").ok == declares
    assert cast.player.tries("feed.say", text="!endturn").ok == ends_unpicked
    types(cast.other_player, "!pick Lunge")
    assert ("Ben" not in awaited(cast)) == pick_ends


def test_resolved_reactions_order_the_next_phase(cast):
    muster(cast, STANCES, {"initReact": 2})
    types(cast.storyteller, "!t", "!pick Lunge", "!pick @Anna Feint", "!pick @Ben Lunge")

    types(cast.storyteller, "!res all", "!p >")

    assert "Anna: Feint (3)" in cast.other_player.reads("feed")
    assert play_turns(cast, 2) == [{"Orc", "Ben"}, {"Anna"}]
    assert "had their turn" in refused(cast.storyteller, "!t")


def test_slots_follow_the_ladder_and_resolve_in_their_own_order_into_the_feed(cast):
    muster(cast, {"negativeSlots": True, "resolveSort": 2}, Anna=2, Ben=3, Orc=5)
    types(cast.storyteller, "!init @Orc -", "!t", "!r Roar", "!endturn", "!t", "!turn-in @Ben")
    types(cast.other_player, "!r Shoot: 3d10>=6 # high \\s", "!rp -1 Duck", "!endturn")
    types(cast.player, "!r Cut: 2d6>=4", "!endturn")
    assert [row.split()[0] for row in slots(cast.player)] == ["3", "2", "-1", "-1.1"]

    types(cast.storyteller, "!e 2 Stab: 2d6>=4", "!cancel -1.1")
    with loaded(7, 2, 9):
        types(cast.storyteller, "!res")
    with loaded(5, 6):
        types(cast.storyteller, "!res all")

    told = [(n.author_name, n.text, n.result and n.result.value) for n in cast.table.lines.all()]
    assert told[:3] == [
        ("", "-1. Orc: Roar", None),
        ("Anna", "2. Stab", 11),
        ("Ben", "3. Shoot · high", 2),
    ]


def test_players_act_only_for_their_own_on_their_turn(cast):
    muster(cast, {}, Anna=1, Ben=2)
    types(cast.storyteller, "!t")

    assert refused(cast.other_player, "!r Cut") == "It is not Ben’s turn."
    assert refused(cast.other_player, "!r @Anna Cut") == "Anna is not yours to act for."
    for line in [
        "!t",
        "!endturnall",
        "!res",
        "!p >",
        "!phase {}",
        "!sides a",
        "!fechtend",
        "!gm Ben",
    ]:
        assert "game master" in refused(cast.player, line)


def test_a_stale_press_moves_nothing(cast):
    muster(cast, {}, Anna=1, Ben=2)
    types(cast.storyteller, "!t")
    stale = now(cast)
    types(cast.storyteller, "!endturnall", "!t")

    assert not cast.storyteller.tries("fecht.force-end", **stale).ok
    assert awaited(cast) == {"Ben"}


def test_end_turn_takes_what_was_typed_and_a_target_counts_successes(cast):
    muster(cast, {}, Anna=1)
    types(cast.storyteller, "!t")
    move = {"fighter": fighter(cast, "Anna"), "turn": fecht(cast).turn, "ends": "on"}

    assert "roll" in cast.player.tries("fecht.declare", **move, label="Cut", roll="2d").errors
    cast.player.presses("fecht.declare", **move, label="Cut", roll="2d6>=4")
    with loaded(5, 1):
        types(cast.storyteller, "!res")

    assert "1 success" in cast.other_player.reads("fechtboard")


def test_skipping_a_turn_drops_it_and_reveals_nothing(cast):
    muster(cast, STANCES | {"reactOnly": 0})
    types(cast.storyteller, "!t", "!r Roar")
    types(cast.player, "!pick Feint")

    types(cast.storyteller, "!skipturnall")

    assert "Feint" not in cast.storyteller.html()
    assert slots(cast.player) == []


def test_a_turn_ends_when_the_last_one_awaited_falls_and_the_restored_get_theirs(cast):
    muster(cast, {}, Anna=1, Ben=2, Orc=1)
    types(cast.storyteller, "!skip @Ben", "!t", "!r Bite", "!endturn", "!kill @Anna")

    assert slots(cast.player) == ["1 Orc Bite"]
    assert "game master" in refused(cast.player, "!restore")
    types(cast.other_player, "!restore")
    assert play_turns(cast, 1) == [{"Ben"}]


def test_turn_add_keeps_the_later_turn_and_turn_in_gives_it_up(cast):
    muster(cast, {}, Anna=1, Ben=2, Orc=3)
    types(cast.storyteller, "!t", "!turn-in @Ben", "!turn-add @Orc")
    assert awaited(cast) == {"Anna", "Ben", "Orc"}

    types(cast.storyteller, "!endturnall")

    assert play_turns(cast, 1) == [{"Orc"}]


def test_a_temporary_initiative_lasts_a_phase_and_cannot_jump_the_turns_taken(cast):
    muster(cast, {}, Anna=2, Ben=4, Orc=6)
    play_turns(cast, 1)
    types(cast.storyteller, "!t")

    assert "before the turns already taken" in refused(cast.storyteller, "!init-t 3")
    assert "has had their turn" in refused(cast.player, "!init-t 9")
    types(cast.other_player, "!init-t 7")
    assert play_turns(cast, 2) == [{"Orc"}, {"Ben"}]
    types(cast.storyteller, "!p >>")
    assert play_turns(cast, 3) == [{"Anna"}, {"Ben"}, {"Orc"}]


def test_while_the_table_is_paused_players_wait_and_are_told_why(cast):
    muster(cast, STANCES)
    types(cast.storyteller, "!t")
    cast.storyteller.presses("table.pause")

    assert "The table is paused." in cast.player.page().select_one("fieldset[disabled]").text
    assert refused(cast.player, "!pick Lunge") == "The table is paused."
    types(cast.storyteller, "!pick Lunge")


def let_turns_open(cast):
    master = cast.storyteller.member
    settings = {"sides": "Side A\nSide B", "game_master": master, "opens_turns": "on"}
    cast.storyteller.presses("fecht.arrange", fecht=fecht(cast), **settings)


@pytest.mark.parametrize(
    "line", ["!endturn @Anna", "!endturnall", "!skipturnall", "!kill @Anna", "!init-t @Anna 9"]
)
def test_a_turn_may_open_by_itself_however_the_one_before_ended(cast, line):
    muster(cast, {}, Anna=1, Ben=2, Orc=3)
    let_turns_open(cast)
    assert awaited(cast) == set()
    types(cast.storyteller, "!t")
    assert awaited(cast) == {"Anna"}

    types(cast.storyteller, line)

    assert (awaited(cast), fecht(cast).step) == ({"Ben"}, 2)


def test_turns_that_open_by_themselves_stop_at_the_ladders_end_and_pass_over_the_removed(cast):
    muster(cast, {}, Anna=1, Ben=2)
    types(cast.storyteller, "!turn @Anna")
    let_turns_open(cast)

    cast.storyteller.presses("fecht.remove-fighter", fighter=fighter(cast, "Anna"))
    types(cast.other_player, "!r Cut", "!endturn")

    assert (awaited(cast), slots(cast.player)) == (set(), ["1 Ben Cut"])
    types(cast.storyteller, "!res", "!p >")
    assert awaited(cast) == {"Ben"}


def test_the_board_gives_screen_readers_one_sentence_for_a_turn(cast):
    muster(cast, {"name": "Melee"}, Anna=1, Ben=2, Orc=2)
    types(cast.storyteller, "!t")

    own, other = (p.page().select_one(".fecht-now") for p in (cast.player, cast.other_player))

    assert own["data-turn"] == other["data-turn"] == "Round 1, Melee, turn 1. Up: Anna."
    assert (own["data-turn-of"], other["data-turn-of"]) == (str(cast.player.member.pk), "")

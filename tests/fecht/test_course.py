import pytest

from chronicles.live import tools
from chronicles.live.snapshots import Snapshot
from chronicles.sheets.books import V20
from chronicles.sheets.conditions.rounds import Rounds
from chronicles.sheets.conditions.rules import Moment
from fecht.board.panels import PANELS
from tests.chronicles.sheets.examples import make
from tests.dice import loaded
from tests.fecht.scenes import fecht, fighter, muster, play_turns, refused, slots, types

THREE = [{"name": name, "initVal": 1} for name in ["Move", "Shoot", "Brawl"]]


def test_phases_go_forward_and_back_and_round(cast):
    muster(cast, *THREE)

    for line, head in [
        ("!p >", "(1.1:0) Move"),
        ("!t", "(1.1:1) Move"),
        ("!p 3", "(1.3:0) Brawl"),
        ("!p >2", "(2.2:0) Shoot"),
        ("!p 1", "(2.1:0) Move"),
        ("!p <", "(1.3:0) Brawl"),
        ("!p >>", "(2.1:0) Move"),
    ]:
        types(cast.storyteller, line)
        assert cast.player.reads("fechtboard").startswith(head)
    assert "no phase 4" in refused(cast.storyteller, "!p 4")


def test_leaving_a_phase_asks_before_dropping_manoeuvres(cast):
    muster(cast, *THREE)
    types(cast.storyteller, "!t", "!r Roar", "!endturnall")

    assert refused(cast.storyteller, "!p >").endswith("send !p > drop")
    assert (
        "1 manoeuvre is unresolved" in cast.storyteller.dialog("fecht.go", fecht=fecht(cast)).text
    )
    types(cast.storyteller, "!p > drop")
    assert slots(cast.player) == []


def test_bad_phases_leave_the_old_ones_and_good_ones_are_kept_with_the_chronicle(cast):
    muster(cast, *THREE)

    assert "Phase 1, initSort" in refused(cast.storyteller, '!phase {"initSort": 7}')
    assert len(fecht(cast).phases) == 3
    types(cast.storyteller, "!fechtstop")
    cast.storyteller.presses("fecht.start", phases=cast.table.phase_lists.get())
    assert [phase.name for phase in fecht(cast).phases] == ["Move", "Shoot", "Brawl"]


def test_a_ladder_of_zeros_is_explained(cast):
    muster(cast, {})
    types(cast.storyteller, "!p >")

    assert "Everyone’s initiative is 0" in cast.player.reads("fechtboard")
    assert "Everyone’s initiative is 0" in refused(cast.storyteller, "!t")


def test_renamed_sides_keep_their_fighters_and_order_the_turns(cast):
    muster(cast, {"initTeam": 2})

    types(cast.storyteller, "!sides [“Players”, “Monsters”]", '!sides ["Monsters", "Players"]')

    assert play_turns(cast, 2) == [{"Orc"}, {"Anna", "Ben"}]


def test_a_player_starts_a_fecht_only_if_allowed_and_can_hand_it_on(cast):
    assert "Only the storyteller" in refused(cast.player, "!fechtstart")
    cast.storyteller.presses("fecht.allow-players", players_may_start="on")

    types(cast.player, "!fechtstart", "!join:Big Wolf A", "!t", "!gm @Ben")

    assert "game master" in refused(cast.player, "!p >")
    types(cast.other_player, "!r Bite", "!endturn")
    types(cast.storyteller, "!res", "!fechtend")


def test_a_sheet_gives_the_first_initiative_and_its_traits_to_rolls(cast):
    make(cast, "Mara", cast.player, Composure=3, Awareness=2, Strength=2, Brawl=1, Hunger=0)
    types(cast.storyteller, "!fechtstart", "!phase {}")
    types(cast.player, "!join A")
    types(cast.storyteller, "!t")
    assert fighter(cast, "Mara").initiative == 5

    assert "Strength" in refused(cast.player, "!r Hit: 1d6 + Strenght")
    types(cast.player, "!r Hit: 1d6 + Strength", "!r Grab: Strength + Brawl", "!endturn")
    with loaded(4, 6, 7, 2):
        types(cast.storyteller, "!res all")

    assert [each.outcome for each in cast.table.manoeuvres.all()] == ["6", "2 successes"]


def test_a_v20_sheet_rolls_its_initiative_as_a_phase_begins(cast):
    cast.chronicle.kind = "v20"
    cast.chronicle.save()
    make(cast, "Mara", cast.player, book=V20, Dexterity=3, Wits=2, Celerity=1)
    cast.storyteller.presses("fecht.start", phases="v20", with_cast="on")

    with loaded(7):
        types(cast.storyteller, "!p >")

    assert fighter(cast, "Mara").initiative == cast.table.lines.first().result.value == 13


def test_a_namesake_who_is_left_out_of_the_cast_is_reported(cast):
    make(cast, "Mara", cast.player)
    make(cast, "Mara", cast.other_player)

    cast.storyteller.presses("fecht.start", phases="v20", with_cast="on")

    assert fecht(cast).fighters.count() == 1
    assert "Another Mara needs a name of their own to join." in cast.other_player.reads("feed")


def test_hidden_initiatives_and_an_npcs_numbers_stay_from_other_players(cast):
    make(cast, "Sheriff", None, is_npc=True)
    muster(cast, {}, Anna="1d1+7654321\\h")
    types(cast.storyteller, "!join @Sher B", "!init @Sheriff 1d1+8765432", "!gm Ben", "!p >")
    types(cast.storyteller, "!turn @Sheriff", "!r Claw: 1d1+9876543", "!endturn")

    assert "7654322" in cast.player.reads("fechtboard")
    assert "765432" not in cast.player.html().replace("7654322", "").replace("7654321", "")
    assert "9876543" not in cast.other_player.html()
    assert "not yours" in refused(cast.other_player, "!e 1 Probe: Strength")
    types(cast.other_player, "!gm Storyteller")
    assert "765432" not in cast.other_player.html()


def test_a_character_who_leaves_the_scene_leaves_the_fecht(cast):
    sheriff = make(cast, "Sheriff", None, is_npc=True)
    types(cast.storyteller, "!fechtstart", "!join @Sheriff B", "!t")

    cast.storyteller.presses("character.delete", character=sheriff)

    assert "Nobody is fighting" in cast.player.reads("fechtboard")


def test_rounds_count_conditions_down_once_and_going_back_restores_them(cast):
    muster(cast, *THREE)
    types(cast.storyteller, "!p >")
    order = Rounds(cast.table.pk, "turn-order")
    order.start(Moment(1))
    terms = {"name": "Prone", "ends": "rounds", "rounds": 2}
    cast.storyteller.presses("fecht.put-condition", fighter=fighter(cast, "Orc"), **terms)

    types(cast.storyteller, "!p >>")
    order.advance(Moment(2))
    assert "Prone 1 round" in cast.player.reads("fechtboard")
    types(cast.storyteller, "!p >>")
    assert "Prone" not in cast.player.reads("fechtboard")
    types(cast.storyteller, "!p <")
    assert "Prone 1 round" in cast.player.reads("fechtboard")


def test_names_may_have_spaces_be_short_or_mean_everyone(cast):
    muster(cast, {})
    types(cast.player, "!join:Black Hound Side A")

    assert "several fighters" in refused(cast.player, "!init 2")
    assert "of yours" in refused(cast.player, "!init:Orc 2")
    types(cast.storyteller, "!init @everyone 5")
    types(cast.player, "!init:black hound 2", "!init :hou ~")
    assert play_turns(cast, 2) == [{"Black Hound"}, {"Anna", "Ben", "Orc"}]


def test_speech_is_in_or_out_of_character_and_rolls_inline(cast):
    muster(cast)

    with loaded(4):
        types(cast.storyteller, "!say I eat !`1d6+1` of you")
    types(cast.storyteller, "!s Back soon")

    told = [(n.author_name, n.text or n.result.value) for n in cast.table.lines.all()[:3]]
    assert told == [("Storyteller", "Back soon"), ("Orc", 5), ("Orc", "I eat [5] of you")]


def test_help_lists_every_command_to_the_asker_alone(live, cast):
    storyteller = live.open(cast.storyteller)

    types(cast.player, "!help")

    feed = cast.player.reads("feed")
    assert [name for name in tools.commands() if name[0] == "!" and name not in feed] == []
    assert storyteller.news() == []
    for other in (cast.other_player, cast.storyteller):
        assert "!fechtstart" not in other.reads("feed")


@pytest.mark.parametrize("name", [name for name in tools.commands() if name[0] == "!"])
def test_no_text_after_a_command_breaks_it(cast, name, caplog):
    muster(cast, *THREE)
    types(cast.storyteller, "!t")

    for text in [
        "",
        "@",
        ":",
        "@(",
        "@everyone",
        "0",
        "9" * 5000,
        "[1]",
        '["\\u0000"]',
        ": A",
        "\\s",
    ]:
        reply = cast.storyteller.tries("feed.say", text=f"{name} {text}")
        assert reply.ok or reply.message

    assert caplog.text == ""


def test_an_idle_table_pays_two_queries_and_has_no_board(cast, django_assert_num_queries):
    snapshot, viewer = Snapshot(cast.table.pk), cast.storyteller.member.as_viewer()

    with django_assert_num_queries(2):
        board, _ = (panel.render(snapshot, viewer) for panel in PANELS)

    assert board.strip() == ""


def test_a_fighter_goes_with_their_sheet_when_it_is_taken_from_its_player(cast):
    mara = make(cast, "Mara", cast.player)
    types(cast.storyteller, "!fechtstart")
    types(cast.player, "!join A")

    cast.storyteller.presses("character.hand-over", character=mara)

    assert "not yours" in refused(cast.player, "!skip @Mara")


def test_a_mention_may_follow_an_initiative(cast):
    muster(cast, {"initSort": 2})

    types(cast.storyteller, "!init 1 + 2 @Anna @Ben", "!init - @Ben", "!init 2", "!p >")
    types(cast.storyteller, "!init-t 7 @Anna")

    assert [fighter(cast, name).initiative for name in ("Anna", "Ben", "Orc")] == [7, -3, 2]


def test_a_v20_chronicle_is_offered_its_preset_and_its_pools_and_is_told_of_a_botch(cast):
    cast.chronicle.kind = "v20"
    cast.chronicle.save()
    make(cast, "Mara", cast.player, book=V20, Dexterity=1, Brawl=1)
    assert 'value="v20" checked' in cast.storyteller.dialog("fecht.start").text
    cast.storyteller.presses("fecht.start", phases="v20", with_cast="on", opens_turns="on")
    types(cast.storyteller, "!p >")

    pools = [each["value"] for each in cast.player.page().select(".fecht-declare option")]
    assert "spends no Willpower" in refused(cast.player, f"!r Punch: {pools[0]} willpower")
    types(cast.player, f"!r Punch: {pools[0]} vs 8", "!endturn")
    with loaded(1, 7):
        types(cast.storyteller, "!res")

    assert [pool.split()[-1] for pool in pools] == ["Brawl", "Melee", "Firearms", "Athletics"]
    assert "0 successes · Botch" in cast.other_player.reads("fechtboard")

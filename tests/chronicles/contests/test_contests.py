import random
import re
from unittest.mock import patch

import pytest

from chronicles.contests.models import Contest
from chronicles.sheets import actions as sheets
from chronicles.sheets.books import V20
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.models import Character
from tests.chronicles.contests.scenes import DAMAGE, PISTOL, exchange, npc
from tests.chronicles.rolls.test_rolls import now
from tests.chronicles.sheets.examples import make
from tests.dice import loaded


def test_an_attack_is_answered_once_applied_once_and_told_on_one_card(cast, mara, thug):
    contest = exchange(cast.storyteller, thug, cast.player, mara, 6, 7, 8, 9, 2)
    offer = DAMAGE.get()
    assert "Thug hits. Reroll Mara takes 2 superficial" in cast.player.reads("contests")
    assert not cast.storyteller.tries("contest.answer", contest=contest).ok
    assert not cast.other_player.tries("offer.apply", offer=offer).ok
    assert now(mara).damage == {}

    cast.player.presses("offer.apply", offer=offer)

    assert not cast.storyteller.tries("offer.apply", offer=offer).ok
    assert now(mara).damage == {"Health": {"superficial": 2}}
    (card,) = cast.storyteller.page().select(".line.contest")
    assert "Margin 2 + Pistol 2 · halved for a vampire" in card.text
    assert cast.other_player.reads("contests") == ""


def test_only_the_winner_of_a_contest_has_a_critical_win(cast, mara, thug):
    exchange(cast.storyteller, thug, cast.player, mara, 10, 10, 10, 10, 10)

    card = cast.storyteller.reads("contests")
    assert "Possible" not in card
    assert re.findall("Critical win|Messy critical", card) == ["Critical win"]


def test_a_reroll_comes_before_the_result_and_voids_the_old_offer(cast, mara, thug):
    contest = exchange(cast.storyteller, thug, cast.player, mara, 6, 2, 2, 2, 2)
    offer, mine = DAMAGE.get(), {"contest": contest, "character": mara, "dice": [0]}
    assert not cast.player.tries("contest.reroll", **mine | {"character": thug}).ok

    with loaded(9):
        cast.player.presses("contest.reroll", **mine)

    assert not cast.player.tries("contest.reroll", **mine).ok
    assert not cast.storyteller.tries("offer.apply", offer=offer).ok
    assert DAMAGE.get().marks == {"superficial": 1}
    assert now(mara).damage == {"Willpower": {"superficial": 1}}


def test_damage_is_changed_undone_and_waved_away_and_undo_keeps_later_wounds(cast, mara, thug):
    exchange(cast.storyteller, thug, cast.player, mara, 6, 7, 8, 2, 2)
    offer = DAMAGE.get()

    cast.storyteller.presses("offer.change", offer=offer, **{"Health-aggravated": 2})
    sheets.hurt(Character.objects.get(pk=mara.pk), "Health", "superficial", 1)
    cast.player.presses("offer.undo", offer=offer)
    assert now(mara).damage == {"Health": {"superficial": 1}}
    cast.player.presses("offer.wave-away", offer=offer)

    assert now(mara).damage == {"Health": {"superficial": 1}}
    assert len(cast.player.page().select(".line.contest")) == 1


def test_a_death_is_told_and_offers_to_mark_the_entry_out_until_it_is_undone(cast, mara, thug):
    cast.storyteller.presses("order.add-from-session", characters=[mara, thug])
    cast.storyteller.presses("order.start")
    exchange(cast.player, mara, cast.storyteller, thug, 6, 7, 8, 2, 2)
    offer = DAMAGE.get()

    cast.storyteller.presses("offer.apply", offer=offer)
    assert "Mark as out" in cast.storyteller.reads("contests")
    cast.storyteller.presses("offer.mark-out", offer=offer)

    assert cast.other_player.reads("feed").endswith("Thug dies.")
    assert cast.table.entries.get(character=thug).is_out
    assert len(cast.storyteller.page().select("#order .boxes")) == 2
    assert len(cast.other_player.page().select("#order .boxes")) == 1
    cast.storyteller.presses("offer.undo", offer=offer)
    assert not cast.table.entries.get(character=thug).is_out


def test_each_further_opponent_in_a_round_costs_the_defender_a_die(cast, mara, thug):
    other = npc(cast, "Brute", saved_rolls=[PISTOL])
    cast.storyteller.presses("order.add-from-session", characters=[mara])
    cast.storyteller.presses("order.start")

    exchange(cast.storyteller, thug, cast.player, mara, 2, 2, 2, 7, 7)
    second = exchange(cast.storyteller, other, cast.player, mara, 2, 2, 2, 7)
    cast.storyteller.presses("order.next", turn=cast.table.run.turn)
    exchange(cast.storyteller, other, cast.player, mara, 2, 2, 2, 7, 7)

    second.refresh_from_db()
    assert "- Further opponents 1" in second.defence.result.working


def test_what_a_split_kept_back_is_the_next_actions_pool(cast):
    anton = make(cast, "Anton", cast.player, book=V20, Dexterity=5)
    thug = npc(cast, book=V20)

    exchange(cast.player, anton, cast.storyteller, thug, 6, 2, 2, 7, 2, split_with="Dodge")
    with loaded(2, 2):  # A miss uses up none of what was kept.
        cast.storyteller.presses("contest.start", character=thug, target=anton)
    back = exchange(cast.storyteller, thug, cast.player, anton, 6, 2, 7, 3)

    back.refresh_from_db()
    assert back.defence.result.working.startswith("Dexterity 5 + Athletics 0 - Split pool 3")


@pytest.mark.parametrize(("move", "kind"), [("Pistol", "physical"), ("Social conflict", "social")])
def test_a_card_says_whether_the_conflict_is_physical_or_social(cast, mara, thug, move, kind):
    cast.storyteller.presses("contest.start", character=thug, target=mara, move=move)
    cast.player.presses("contest.start", character=mara, target=thug, pool="wits")

    assert cast.player.reads("contests").casefold().count("conflict") == 1
    assert cast.player.reads("contests").startswith(f"{kind.capitalize()} conflict")


def test_the_feed_tells_damage_once_and_then_the_state_that_it_leads_to(cast, mara, thug):
    sheets.hurt(mara, "Health", "superficial", 2)
    exchange(cast.storyteller, thug, cast.player, mara, 6, 7, 2, 2, 2)

    cast.player.presses("offer.apply", offer=DAMAGE.get())

    assert cast.player.reads("feed").endswith("on Health. Mara is Impaired.")


def test_a_phone_shows_the_contest_that_waits_for_its_viewer_and_folds_the_others(cast, mara, thug):
    cast.player.presses("contest.start", character=mara, target=thug)
    for attacker in [npc(cast, "Brute", saved_rolls=[PISTOL]), thug]:
        cast.storyteller.presses("contest.start", character=attacker, target=mara)

    page = cast.player.page()

    (shown,) = page.select(".contests.on-phone > .contest")
    assert shown["aria-label"] == "Brute against Mara"
    assert page.select_one(".more-contests summary").text.strip() == "2 more contests"


def test_a_contest_that_closes_at_once_names_both_sides_to_whoever_answered(cast):
    anton, ghoul = make(cast, "Anton", cast.player, book=V20), npc(cast, "Ghoul", book=V20)

    with loaded(7, 2):
        cast.player.presses("contest.start", character=anton, target=ghoul, pool="wits")
        reply = cast.storyteller.tries("contest.answer", contest=Contest.objects.get(), pool="1")

    assert reply.message == "Anton wins against Ghoul."


@pytest.mark.parametrize("is_attacked_first", [True, False])
def test_the_defence_that_a_split_kept_dice_for_is_the_one_suggested(cast, is_attacked_first):
    anton = make(cast, "Anton", cast.player, book=V20, Dexterity=4, Brawl=3)
    thug = npc(cast, book=V20)
    starts = [
        (cast.player, {"character": anton, "target": thug, "split_with": "Dodge"}),
        (cast.storyteller, {"character": thug, "target": anton}),
    ]

    with loaded(7, 7, 7, 7):
        for person, fields in reversed(starts) if is_attacked_first else starts:
            person.presses("contest.start", **fields)

    assert Contest.objects.get(defender=anton).suggested == "Dodge"


def test_a_sheet_stops_showing_its_last_roll_once_a_contest_follows(cast, mara, thug):
    cast.player.presses("roll.pool", character=mara, traits=["Wits"])
    assert "Wits" in cast.player.reads("last-roll")

    cast.player.presses("contest.start", character=mara, target=thug)

    assert "Wits" not in cast.player.reads("last-roll")


def test_no_card_is_left_stuck(cast, mara, thug):
    attack = {"character": thug, "target": mara}
    cast.storyteller.presses("contest.start", **attack)
    cast.storyteller.presses("member.remove", seat=cast.player.member)
    cast.storyteller.presses("contest.answer", contest=Contest.objects.get())
    cast.storyteller.presses("contest.withdraw", contest=Contest.objects.get())
    cast.storyteller.presses("contest.start", **attack)

    cast.storyteller.presses("character.delete", character=mara)

    assert cast.storyteller.reads("contests") == ""


def test_a_typed_pool_can_carry_a_weapon(cast, mara, thug):
    knife = {"pool": "dex + melee", "damage": "1", "damage_kind": "weapon"}

    exchange(cast.player, mara, cast.storyteller, thug, 6, 7, 2, 2, **knife)

    assert DAMAGE.get().marks == {"aggravated": 3}


def test_a_bad_pool_gets_its_message_beside_the_field(cast, mara, thug):
    for pool, message in [("dex + wots", "Did you mean Wits?"), ("2d6", "a pool of traits")]:
        reply = cast.player.tries("contest.start", character=mara, target=thug, pool=pool)
        assert message in reply.errors["pool"][0]


def test_the_feed_keeps_a_contest_that_is_open_when_the_session_ends(cast, mara, thug):
    cast.storyteller.presses("session.start")
    exchange(cast.storyteller, thug, cast.player, mara, 6, 7, 8, 9, 2)

    cast.storyteller.presses("session.end", session=cast.table.sessions.get())

    assert "Thug wins by 2." in cast.storyteller.reads("feed")
    assert "was dropped with the session" in cast.player.reads("feed")


def test_a_v20_attack_without_a_success_asks_for_no_dodge(cast):
    anton, ghoul = make(cast, "Anton", cast.player, book=V20), npc(cast, "Ghoul", book=V20)

    with loaded(3):
        reply = cast.player.tries(
            "contest.start", character=anton, target=ghoul, pool="dex", damage_kind="lethal"
        )

    assert reply.message == "Anton misses."
    assert cast.storyteller.reads("contests") == ""
    assert "Anton misses." in cast.other_player.reads("feed")


@pytest.mark.parametrize("seed", range(3))
def test_through_random_presses_the_wounds_are_what_was_applied_and_undo_clears_them(
    cast, seed, caplog
):
    chance, book = random.Random(seed), {"book": V20} if seed == 1 else {}
    fighters = [
        make(cast, "A", cast.player, Health=30, Strength=5, Dexterity=5, **book),
        make(cast, "B", cast.other_player, Health=30, Strength=4, Brawl=2, is_mortal=True, **book),
        npc(cast, Health=30, is_mortal=True, **book),
    ]
    steps = ["contest.start"] * 3 + ["contest.answer"] * 5 + ["offer.apply"] * 4
    steps += [
        "contest.reroll",
        "contest.close",
        "contest.withdraw",
        "offer.wave-away",
        "offer.undo",
    ]

    most = 0

    def wounds():
        return [len(now(each).tracks["Health"].marks) for each in fighters]

    with patch("chronicles.dice.chance.die", lambda sides: chance.randint(1, sides)):
        for press in chance.choices(steps, k=120):
            contests = list(Contest.objects.exclude(state="closed")) or [""]
            offers = list(DAMAGE.order_by("contest__created_at", "character__name")) or [""]
            who, target = chance.sample(fighters, 2)
            rows = {"contest": chance.choice(contests), "offer": chance.choice(offers[-3:])}
            presser = chance.choice([cast.storyteller, *cast.seated])
            presser.tries(
                press, character=who, target=target, dice=[0] if "reroll" in press else [], **rows
            )
            most = max(most, *wounds())
            applied = list(DAMAGE.filter(state="applied"))
            assert wounds() == [
                sum(sum(o.marks.values()) for o in applied if o.character == each)
                for each in fighters
            ]
            assert not DAMAGE.filter(state="offered").exclude(contest__state="open")
            assert cast.table.lines.filter(drawn__isnull=True, kind="roll").count() >= len(
                {o.contest_id for o in applied if o.contest.state == "closed"}
            )

    assert most > 0
    for offer in DAMAGE.filter(state="applied"):
        cast.storyteller.presses("offer.undo", offer=offer)
    assert (wounds(), caplog.text) == ([0, 0, 0], "")


def test_damage_stays_on_offer_when_its_striker_flees_and_a_dropped_contest_is_told(
    cast, mara, thug
):
    with loaded(8, 8, 8):
        cast.storyteller.presses("contest.start", character=thug, target=mara)
    cast.player.presses("contest.answer", contest=Contest.objects.get(), move="No defence")
    cast.player.presses("contest.start", character=mara, target=thug)

    cast.storyteller.presses("cast.send-out", character=thug)

    assert "Mara’s roll against Thug was dropped." in cast.player.reads("feed")
    cast.player.presses("offer.apply", offer=DAMAGE.get())
    assert cast.player.reads("feed").count("Mara took") == 1


def test_a_v20_miss_gives_its_target_no_score_for_a_roll_that_was_never_made(cast):
    tova = make(cast, "Tova", cast.player, book=V20)
    with loaded(2):
        cast.player.presses("contest.start", character=tova, target=npc(cast, book=V20))

    for person in (cast.player, cast.storyteller):
        assert "Thug No defence Rolls nothing Tova misses." in person.reads("feed")


def test_a_typed_pools_damage_is_called_a_weapons(cast, mara, thug):
    typed = {"pool": "dex + brawl + 3", "damage": "2", "damage_kind": "weapon"}
    with loaded(8, 8, 8, 8, 8):
        cast.player.presses("contest.start", character=mara, target=thug, **typed)
    cast.storyteller.presses("contest.answer", contest=Contest.objects.get(), move="No defence")

    assert "Weapon 2" in DAMAGE.get().working


CLUB = SavedRoll("Club", "1", damage="1", damage_kind="bashing")


def test_a_hit_that_does_a_player_character_no_damage_needs_no_press_and_leaves_no_undo(cast):
    anton = make(cast, "Anton", cast.player, book=V20)
    ghoul = npc(cast, "Ghoul", book=V20, saved_rolls=[CLUB])

    with loaded(7, 2, 2):
        cast.storyteller.presses("contest.start", character=ghoul, target=anton, move="Club")
        reply = cast.player.tries("contest.answer", contest=Contest.objects.get())

    assert reply.message == "Anton is hit, and takes no damage."
    assert reply.message in cast.player.reads("feed")
    assert cast.player.reads("contests") == cast.storyteller.reads("contests") == ""


def test_a_hit_that_does_an_npc_no_damage_waits_like_any_other_and_leaves_no_undo(cast):
    anton = make(cast, "Anton", cast.player, book=V20, saved_rolls=[CLUB])
    ghoul = npc(cast, "Ghoul", book=V20)

    exchange(cast.player, anton, cast.storyteller, ghoul, 7, 2, 2, 2, move="Club")

    assert "Ghoul is hit." in cast.player.reads("contests")
    assert "Ghoul Dodge 0 successes" in cast.storyteller.reads("contests")
    assert "Dodge ·" not in cast.storyteller.reads("contests")
    cast.storyteller.presses("offer.apply", offer=DAMAGE.get())
    assert cast.storyteller.reads("contests") == ""

from chronicles.contests.models import Contest
from fecht.fighters.models import Fighter
from tests.chronicles.contests.scenes import DAMAGE, npc
from tests.dice import loaded
from tests.fecht.scenes import refused, slots, types


def test_in_a_fecht_a_saved_roll_and_its_reply_resolve_as_a_contest(cast, mara, thug):
    types(
        cast.storyteller, "!fechtstart", '!phase {"initVal": 1}', "!join @Anna A", "!join @Thug B"
    )
    types(cast.storyteller, "!turn @Mara", "!r @Mara Fire: pistol", "!endturnall")
    types(cast.storyteller, "!turn @Thug", "!rp @Thug 1 Duck: dex + athletics", "!endturnall")

    with loaded(6, 7, 8, 2, 2):
        types(cast.storyteller, "!res")
    cast.storyteller.presses("offer.apply", offer=DAMAGE.get())
    cast.storyteller.presses("offer.mark-out", offer=DAMAGE.get())

    assert len(slots(cast.player)) == 2
    assert "nothing to resolve" in refused(cast.storyteller, "!res")
    assert Fighter.objects.get(character=thug).state == "dead"


def test_a_slot_is_rolled_once_and_meets_every_reply(cast, mara, thug):
    npc(cast, "Brute")
    types(cast.storyteller, "!fechtstart", '!phase {"initVal": 1}', "!join @Anna A")
    types(cast.storyteller, "!join @Thug B", "!join @Brute B")
    types(cast.storyteller, "!turn @Mara", "!r @Mara Fire: pistol", "!endturnall")
    for name in ["Thug", "Brute"]:
        types(cast.storyteller, f"!turn @{name}", f"!rp @{name} 1 Duck: physical", "!endturnall")

    with loaded(6, 7, 8, 2, 2, 9, 2):
        types(cast.storyteller, "!res")

    assert [(str(each.defender), each.margin) for each in Contest.objects.all()] == [
        ("Thug", 3),
        ("Brute", 2),
    ]
    with loaded(2):
        first = Contest.objects.first()
        cast.player.presses("contest.reroll", contest=first, character=mara, dice=[0])
    assert [each.margin for each in Contest.objects.all()] == [2, 1]
    assert "nothing to resolve" in refused(cast.storyteller, "!res")


def test_fecht_commands_make_no_stray_fighter_and_never_guess(cast, mara):
    buttons = '{"initVal": 1, "reacts": ["a", "b"], "reactsM": ["Cut: 1", "Cut: 2"]}'
    types(
        cast.storyteller, "!fechtstart", f"!phase {buttons}", "!join @Anna A", "!join:Orc B", "!t"
    )

    assert "Nobody is called “Typo”" in refused(cast.storyteller, "!join @Typo A")
    assert "no character" in refused(cast.storyteller, "!join @Ben A")
    assert "Pick by the symbol" in refused(cast.player, "!pick cut")
    types(cast.player, "!endturn")
    assert "has finished this turn" in refused(cast.storyteller, "!turn-add @Mara")
    assert [str(each) for each in Fighter.objects.all()] == ["Mara", "Orc"]


def test_in_a_fecht_a_typed_punch_wounds_as_a_fist_does(cast, mara, thug):
    types(
        cast.storyteller, "!fechtstart", '!phase {"initVal": 1}', "!join @Anna A", "!join @Thug B"
    )
    types(cast.storyteller, "!turn @Mara", "!r @Mara Hit: str + brawl + 3", "!endturnall")
    types(cast.storyteller, "!turn @Thug", "!rp @Thug 1 Duck: dex + athletics", "!endturnall")

    with loaded(6, 7, 8, 6, 2, 2):
        types(cast.storyteller, "!res")

    assert DAMAGE.get().character == thug

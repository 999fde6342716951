"""The weapons, opponents and exchange that the tests of contests share."""

from chronicles.contests.models import Contest
from chronicles.offers.models import Offer
from chronicles.sheets import actions as sheets
from chronicles.sheets.kit import SavedRoll
from tests.chronicles.sheets.examples import make
from tests.dice import loaded

PISTOL = SavedRoll("Pistol", "Composure + Firearms", damage="2", damage_kind="weapon")

DAMAGE = Offer.objects.filter(kind="damage")


def npc(cast, name="Thug", **given):
    made = make(cast, name, **{"is_npc": True, "pools": {"Physical": 2, "Social": 3}} | given)
    sheets.bring_in(made)
    return made


def exchange(attacking, attacker, defending, defender, *dice, **fields):
    with loaded(*dice):
        attacking.presses("contest.start", character=attacker, target=defender, **fields)
        contest = Contest.objects.get(state="awaited")
        defending.presses("contest.answer", contest=contest)
    return contest

"""A table's contests, and what earlier ones of the same round do to a roll."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from chronicles.contests.models import Contest
from chronicles.dice.results import Result
from chronicles.live.prepared import prepared
from chronicles.offers.models import Offer
from chronicles.sheets.conditions.models import RoundKeeper
from chronicles.sheets.models import Character, naming_characters


class KeptBack(NamedTuple):
    dice: int = 0
    action: str = ""  # The name of the move that they are for.


@prepared
def states(table_id: UUID) -> QuerySet[Contest]:
    return Contest.objects.filter(table=table_id).only("state")


@prepared
def offers_of(contest_id: UUID) -> QuerySet[Offer]:
    return naming_characters(Offer.objects.filter(contest=contest_id))


@prepared
def undecided_of(contest_id: UUID) -> QuerySet[Offer]:
    return Offer.objects.filter(contest=contest_id, state=Offer.State.OFFERED).only("pk")


def round_at(table_id: UUID) -> str:
    return " ".join(f"{keeper.pk}:{keeper.round}" for keeper in _keepers(table_id))[:200]


def opponents_before(contest: Contest) -> int:
    """Others whom the defender has already faced in this round or, with no rounds, is facing."""
    if not contest.attack.move.damage_kind:
        return 0
    opponents = {
        each.attacker_id
        for each in _defended(contest.defender_id, contest.round)
        if each.attack.move.damage_kind and (contest.round or each.state != Contest.State.CLOSED)
    }
    return len(opponents - {contest.attacker_id})


def repeats_of(contest: Contest, attack: Result) -> list[Contest]:
    """The undecided cards on which the same attack meets other defenders."""
    others = Contest.objects.filter(
        attacker=contest.attacker_id, round=contest.round, state=Contest.State.OPEN, is_final=False
    )
    return [each for each in others if each.attack.is_repeated and each.attack.result == attack]


def kept_back(character: Character) -> KeptBack:
    """What their latest roll of this round left of a split pool."""
    if not character.sheet.book.splits_pools:
        return KeptBack()
    last = next(iter(_latest_of(character.pk, round_at(character.table_id))), None)
    rolled = last and (last.attack if last.attacker_id == character.pk else last.defence)
    return KeptBack(rolled.left_over, rolled.kept_for) if rolled else KeptBack()


@prepared
def _keepers(table_id: UUID) -> QuerySet[RoundKeeper]:
    return RoundKeeper.objects.filter(table=table_id).order_by("name")


@prepared
def _defended(character_id: UUID, in_round: str) -> QuerySet[Contest]:
    return Contest.objects.filter(
        defender=character_id, round=in_round, stored_defence__isnull=False
    )


@prepared
def _latest_of(character_id: UUID, in_round: str) -> QuerySet[Contest]:
    theirs = Q(attacker=character_id) | Q(defender=character_id, stored_defence__isnull=False)
    return Contest.objects.filter(theirs, round=in_round).reverse()[:1]

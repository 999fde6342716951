"""What earlier contests of the same round do to a roll."""

from uuid import UUID

from django.db.models import Q

from chronicles.contests.models import Contest
from chronicles.sheets.conditions.models import RoundKeeper
from chronicles.sheets.models import Character


def round_at(table_id: UUID) -> str:
    keepers = RoundKeeper.objects.filter(table=table_id).order_by("name")
    return " ".join(f"{keeper.pk}:{keeper.round}" for keeper in keepers)[:200]


def opponents_before(contest: Contest) -> int:
    """Others whom the defender has already faced in this round or, with no rounds, is facing."""
    earlier = Contest.objects.filter(
        defender=contest.defender, round=contest.round, stored_defence__isnull=False
    ).exclude(attacker=contest.attacker)
    if not contest.round:
        earlier = earlier.exclude(state=Contest.State.CLOSED)
    blows = (each for each in earlier if each.attack.move.damage_kind)
    return len({each.attacker_id for each in blows}) if contest.attack.move.damage_kind else 0


def left_over(character: Character) -> int:
    """The dice that their latest roll of this round kept back from a split pool."""
    theirs = Q(attacker=character) | Q(defender=character, stored_defence__isnull=False)
    last = Contest.objects.filter(theirs, round=round_at(character.table_id)).last()
    rolled = last and (last.attack if last.attacker_id == character.pk else last.defence)
    return rolled.left_over if rolled else 0

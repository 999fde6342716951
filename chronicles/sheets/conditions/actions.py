from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q

from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Row
from chronicles.sheets.books.deeds import Borne
from chronicles.sheets.conditions.models import CONDITIONS, Condition
from chronicles.sheets.conditions.rules import Count
from chronicles.sheets.models import Character
from chronicles.sheets.pools import LARGEST_POOL
from chronicles.tables.actions import SessionEnded
from chronicles.tables.models import Table

MOST_ON_ONE = 30


def put(
    table: Table,
    bearer: Row,
    *,
    name: str,
    hidden: bool = False,
    ends: str = Condition.Ends.BY_HAND,
    rounds: int | None = None,
    dice: int | None = None,
    pools: Sequence[str] = (),
) -> Condition:
    # Hidden ones are counted apart, so that a refusal tells a player nothing of them.
    borne = table.conditions.filter(Q(rounds_left=None) | Q(rounds_left__gt=0), bearer_id=bearer.pk)
    if borne.filter(hidden=hidden).count() >= MOST_ON_ONE:
        raise Refusal(f"{bearer} has {MOST_ON_ONE} conditions. End one first.")
    condition = Condition(table=table, bearer_id=bearer.pk, name=name, hidden=hidden, ends=ends)
    condition.dice, condition.pools = dice or 0, list(pools)
    condition.character = bearer if isinstance(bearer, Character) else None
    if ends == Condition.Ends.AFTER_ROUNDS and rounds:
        condition.rounds_left = condition.rounds_shown = rounds
        condition.counts = {
            keeper.name: Count(rounds, keeper.round, keeper.turn)
            for keeper in table.round_keepers.all()
        }
    condition.save(force_insert=True)
    announce(table.pk, CONDITIONS)
    return condition


def give(character: Character, borne: Borne) -> None:
    """It takes the place of one that the same rule gave."""
    earlier = character.conditions.filter(rule=borne.key)
    dice = borne.dice + sum(each.dice for each in earlier if borne.adds_up)
    earlier.delete()
    condition = put(
        character.table,
        character,
        name=borne.name,
        hidden=character.is_npc and not borne.is_obvious,
        ends=Condition.Ends.WITH_SESSION if borne.ends_with_scene else Condition.Ends.BY_HAND,
        dice=min(dice, LARGEST_POOL),
        pools=borne.pools,
    )
    condition.rule, condition.ignores_wounds = borne.key, borne.ignores_wounds
    condition.ends_with_scene = borne.ends_with_scene
    condition.save()


def end_by_rule(character: Character, keys: Sequence[str]) -> None:
    for condition in character.conditions.filter(rule__in=keys):
        end(condition)


def end_with_scene(table_id: UUID) -> None:
    for condition in Condition.objects.filter(table=table_id, ends_with_scene=True):
        end(condition)


def end(condition: Condition) -> None:
    condition.delete()
    announce(condition.table_id, CONDITIONS)


def set_hidden(condition: Condition, hidden: bool) -> None:
    condition.hidden = hidden
    condition.save(update_fields=["hidden"])
    announce(condition.table_id, CONDITIONS)


def forget(table_id: UUID, *bearer_ids: UUID) -> None:
    """For bearers that are going away. A character's conditions go with it unasked."""
    Condition.objects.filter(table=table_id, bearer_id__in=bearer_ids).delete()
    announce(table_id, CONDITIONS)


def end_with_session(event: SessionEnded) -> None:
    table_id = event.session.table_id
    Condition.objects.filter(table=table_id, ends=Condition.Ends.WITH_SESSION).delete()
    announce(table_id, CONDITIONS)

from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, QuerySet

from chronicles.live.remembered_rows import RememberedRows
from chronicles.live.snapshots import Snapshot
from chronicles.sheets.conditions.models import Condition


@dataclass(frozen=True)
class Shown:
    """A condition as one role sees it."""

    pk: UUID
    name: str
    hidden: bool
    rounds: int | None
    ends_with_session: bool
    dice: int = 0
    ignores_wounds: bool = False
    ends_with_scene: bool = False


@RememberedRows
def load_conditions(table_id: UUID) -> QuerySet[Condition]:
    return Condition.objects.filter(table=table_id).annotate(is_an_npcs=F("character__is_npc"))


def conditions_seen(snapshot: Snapshot, is_storyteller: bool) -> dict[UUID, list[Shown]]:
    """By the id of their bearer."""
    seen: dict[UUID, list[Shown]] = {}
    for c in snapshot.of(load_conditions):
        rounds = c.rounds_left if is_storyteller else c.rounds_shown
        if rounds != 0 and (is_storyteller or not c.hidden):
            # Players are not told what moves an NPC's pools.
            dice = c.dice if is_storyteller or not vars(c)["is_an_npcs"] else 0
            ends_with_session = c.ends == Condition.Ends.WITH_SESSION
            shown = Shown(
                c.pk,
                c.name,
                c.hidden,
                rounds,
                ends_with_session,
                dice,
                c.ignores_wounds,
                c.ends_with_scene,
            )
            seen.setdefault(c.bearer_id, []).append(shown)
    return seen

"""The orders and groupings that the actions and the board agree on."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from chronicles.live.prepared import prepared
from fecht import rules
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter
from fecht.manoeuvres.models import Manoeuvre
from fecht.phases.rules import Override, Phase
from fecht.sorting import Slot
from fecht.turns.models import PrivatePick


def ladder(fecht: Fecht, fighters: Iterable[Fighter]) -> list[list[Fighter]]:
    return rules.ladder(fecht.phase, {each: each.place for each in fighters if each.is_fighting})


def turns_to_come(fecht: Fecht, fighters: Iterable[Fighter]) -> list[list[Fighter]]:
    return ladder(fecht, [each for each in fighters if not each.has_gone])


def in_open_turn(fecht: Fecht, fighters: Iterable[Fighter]) -> list[Fighter]:
    return rules.in_order(fecht.phase, {each: each.place for each in fighters if each.is_in_turn})


def by_side(fecht: Fecht, fighters: Iterable[Fighter]) -> list[tuple[str, list[Fighter]]]:
    """Those whose side is gone come last, under no name."""
    sides: dict[str, list[Fighter]] = {side: [] for side in fecht.sides}
    for fighter in fighters:
        sides.setdefault(fighter.side if fighter.side in sides else "", []).append(fighter)
    return list(sides.items())


def is_left_out(fecht: Fecht, fighter: Fighter) -> bool:
    has_a_turn = fighter.initiative or fecht.phase.includes_zero or fighter.is_in_turn
    return bool(fecht.round) and not has_a_turn


def has_open_initiative(phase: Phase, fighter: Fighter) -> bool:
    """Any other is shown only to those whom the fighter obeys."""
    if fighter.is_npc:
        # A reaction's result may be the NPC's dots.
        return fighter.overridden and phase.by_reaction == Override.OFF
    return fighter.overridden or not fighter.rolled_hidden


def shared_figure(figures: list[str]) -> str:
    """Blank if anybody's is hidden, since those who share a turn have the same initiative."""
    return figures[0] if len(set(figures)) == 1 else ""


def why_no_turn(fecht: Fecht, fighters: list[Fighter]) -> str:
    if not any(each.is_fighting for each in fighters):
        return "Nobody is fighting. Add or restore a fighter."
    if not ladder(fecht, fighters):
        return "Everyone’s initiative is 0, so nobody has a turn. Set an initiative, or move on."
    return "Everybody on the ladder has had their turn."


def in_resolution_order(fecht: Fecht, manoeuvres: Iterable[Manoeuvre]) -> list[Manoeuvre]:
    scheme = fecht.phase.resolve_order
    slotted = [each for each in manoeuvres if each.slot]
    return sorted(slotted, key=lambda each: scheme.rank_slot(each.slot or Slot(0)))


def unresolved(fecht: Fecht) -> int:
    """What leaving the phase would drop, with a begun pick counted as a manoeuvre."""
    picked = {*_picked_in_public(fecht.pk), *dict(private_picks(fecht.table_id))}
    return sum(each.is_waiting for each in manoeuvres(fecht.pk)) + len(picked)


@prepared
def manoeuvres(fecht_id: UUID) -> QuerySet[Manoeuvre]:
    return Manoeuvre.objects.filter(fecht=fecht_id)


@prepared
def private_picks(table_id: UUID) -> QuerySet[Any]:
    """Each is a fighter's id and a button's index."""
    return PrivatePick.objects.filter(table=table_id).values_list("fighter", "button")


@prepared
def _picked_in_public(fecht_id: UUID) -> QuerySet[Any]:
    fighters = Fighter.objects.filter(fecht=fecht_id, public_pick__isnull=False)
    return fighters.values_list("pk", flat=True)

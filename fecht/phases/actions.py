from contextlib import suppress

from django.db import transaction

from chronicles.live.presses import Refusal
from chronicles.members.models import Member
from chronicles.tables.actions import lock
from fecht import access
from fecht.course import actions as course
from fecht.phases import storing
from fecht.phases.models import PhaseList
from fecht.phases.rules import Phases

MOST_LISTS = 200


@transaction.atomic
def save(
    member: Member, name: str, phases: Phases, *, over: PhaseList | None, use: bool = False
) -> PhaseList:
    """Save a new list or `over` an old one, and perhaps `use` it in the running fecht."""
    table = lock(member.chronicle_id)
    if not (table and access.may_write_phases(member)):
        raise Refusal("Only somebody who may run a fecht can save phases.")
    saved = over or PhaseList(table=table, author=member)
    if not saved.is_editable_by(member):
        raise Refusal(f"{saved} is somebody else’s list.")
    others = list(table.phase_lists.exclude(pk=saved.pk).values_list("name", flat=True))
    if name.lower() in map(str.lower, others):
        raise Refusal("Another phase list has that name.", field="list_name")
    if len(others) >= MOST_LISTS:
        raise Refusal(f"A chronicle keeps at most {MOST_LISTS} phase lists. Delete one first.")
    saved.name, saved.stored = name, storing.dump(phases)
    saved.save()
    if use:
        course.set_phases(access.running(table), member, phases)
    return saved


def keep_pasted(member: Member, phases: Phases) -> None:
    """What was typed at the table is there for the next fecht too, if there is room for it."""
    name = f"Pasted by {member}"
    lists = PhaseList.objects.filter(table=member.chronicle_id)
    with suppress(Refusal):
        save(member, name, phases, over=lists.filter(name=name, author=member).first())


@transaction.atomic
def delete(saved: PhaseList, member: Member) -> None:
    lock(saved.table_id)
    if not saved.is_editable_by(member):
        raise Refusal(f"{saved} is somebody else’s list.")
    saved.delete()

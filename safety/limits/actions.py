from collections.abc import Mapping
from uuid import UUID

from django.db.models import F

from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.tables.models import Table
from safety.limits.models import LIMITS, Limits, Theme, themes_of
from safety.policy.models import Policy, SafetyTool

MOST_THEMES = 100


def save(member: Member, tool: str, marks: Mapping[str, str], *, agrees_to_show: bool) -> None:
    """An empty mark clears a theme. One that is not mentioned keeps the mark that it had."""
    Policy.of(member.chronicle_id).require(tool)
    limits, _ = Limits.objects.get_or_create(
        table_id=member.chronicle_id, member=member, user_id=member.user_id, tool=tool
    )
    limits.marks = {key: mark for key, mark in {**limits.marks, **marks}.items() if mark}
    limits.agrees_to_show = agrees_to_show
    limits.is_renewed = limits.may_lapse = True
    limits.save()
    _drop_limits_of_the_departed(member.chronicle_id, tool)
    announce(member.chronicle_id, LIMITS)


def _drop_limits_of_the_departed(table_id: UUID, tool: str) -> None:
    """Once everybody else has saved theirs again, so that the change is not one person's alone."""
    given = Limits.objects.filter(table=table_id, tool=tool)
    if not given.filter(user=F("member__user"), is_renewed=False).exists():
        given.filter(member=None, may_lapse=True).delete()


def add_theme(table: Table, name: str) -> None:
    policy = Policy.of(table.pk)
    if not policy.consent_checklist:
        policy.require(SafetyTool.LINES_AND_VEILS)
    names = themes_of(table.pk).values()
    if name.casefold() in map(str.casefold, names):
        raise Refusal(f"{name} is already on the list.", field="name")
    if len(names) >= MOST_THEMES:
        raise Refusal(f"The list holds up to {MOST_THEMES} themes.", field="name")
    table.themes.create(name=name)
    announce(table.pk, LIMITS)


def remove_theme(theme: Theme) -> None:
    given = Limits.objects.filter(table=theme.table_id).values_list("marks", flat=True)
    if any(marks.get(str(theme.pk), "green") != "green" for marks in given):
        raise Refusal("That theme is somebody’s limit, so it stays.")
    theme.delete()
    announce(theme.table_id, LIMITS)

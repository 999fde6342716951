from collections.abc import Collection

from django.db.models import Q

from chronicles.live.locking import lock_tables
from chronicles.live.publishing import announce, announce_to_all
from chronicles.members.events import AccountClosing, GuestMerging, MemberLeaving
from chronicles.members.models import Member, User
from safety.answers.forms import TOOLS
from safety.limits.models import LIMITS, Limits
from safety.rounds.models import Reply


def erase(member: Member, tools: Collection[str]) -> None:
    """Works for a tool that is off, too, and on what the same person gave from an earlier seat."""
    own = Q(table=member.chronicle_id, user=member.user_id)
    Limits.objects.filter(own, tool__in=tools).delete()
    Reply.objects.filter(own, round__tool__in=tools).delete()
    announce(member.chronicle_id, LIMITS)


def see_member_off(event: MemberLeaving) -> None:
    """What people have seen stays as it was, unless its author chose to take it along."""
    member = event.member
    if event.takes_answers:
        erase(member, [tool for tool, _ in TOOLS])
    Reply.objects.filter(member=member, round__closed_at=None).delete()
    marked_with = Limits.objects.filter(member=member).values("tool")
    Limits.objects.filter(table=member.chronicle_id, tool__in=marked_with).update(is_renewed=False)


def erase_account(event: AccountClosing) -> None:
    limits = Limits.objects.filter(user=event.user)
    _lock_tables_answered_at(event.user)
    announce_to_all(set(limits.values_list("table", flat=True)), LIMITS)
    limits.delete()
    Reply.objects.filter(user=event.user).delete()


def hand_to_account(event: GuestMerging) -> None:
    """The account may have held the same seat before. The guest's answers are then the newer."""
    _lock_tables_answered_at(event.guest)
    for limits in Limits.objects.filter(user=event.guest):
        same = Limits.objects.filter(user=event.user, seat=limits.seat, tool=limits.tool)
        for older in same:
            limits.marks = older.marks | limits.marks
        same.delete()
        limits.user = event.user
        limits.save()
    for reply in Reply.objects.filter(user=event.guest):
        Reply.objects.filter(user=event.user, seat=reply.seat, round=reply.round_id).delete()
        reply.user = event.user
        reply.save()


def _lock_tables_answered_at(user: User) -> None:
    """Their answers outlast their seats."""
    given = [Limits.objects.filter(user=user), Reply.objects.filter(user=user)]
    lock_tables(table_id for rows in given for table_id in rows.values_list("table", flat=True))

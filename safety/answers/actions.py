from collections.abc import Collection

from chronicles.live.publishing import announce
from chronicles.members.models import Member
from safety.limits.models import LIMITS, Limits
from safety.rounds.models import Reply


def erase(member: Member, tools: Collection[str]) -> None:
    """Works for a tool that is off, too."""
    Limits.own(member).filter(tool__in=tools).delete()
    Reply.own(member).filter(round__tool__in=tools).delete()
    announce(member.chronicle_id, LIMITS)

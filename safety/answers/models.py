from collections.abc import Collection
from typing import Self

from django.db import models

from chronicles.members.models import Member, User
from chronicles.tables.models import Table, TableRow

ENOUGH_TO_HIDE_AMONG = 3


class Answer(TableRow):
    """Counts for its seat, and goes with it, but opens only to the user who gave it.

    A storyteller can take a seat with a link that they reissue, and must not read it then.
    """

    is_secret = True

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    agrees_to_show = models.BooleanField(default=False)

    class Meta:
        abstract = True
        default_permissions = ()

    @classmethod
    def own(cls, member: Member) -> models.QuerySet[Self]:
        return cls._default_manager.filter(member=member, user=member.user_id)


def may_be_shown(answers: Collection[Answer]) -> bool:
    """Once three people have answered, or when all who did agree."""
    people = {answer.member_id for answer in answers}
    all_agree = bool(answers) and all(answer.agrees_to_show for answer in answers)
    return len(people) >= ENOUGH_TO_HIDE_AMONG or all_agree

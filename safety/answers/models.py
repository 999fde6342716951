from collections.abc import Collection
from typing import Any, Self

from django.db import models

from chronicles.members.models import Member, User
from chronicles.tables.models import Table, TableRow

ENOUGH_TO_HIDE_AMONG = 3


class Answer(TableRow):
    """Counts for its seat, but opens only to the user who gave it.

    A storyteller can take a seat with a link that they reissue, and must not read it then. It
    outlasts a member who is removed, because whatever went with them would be known as theirs.
    """

    is_secret = True

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    seat = models.UUIDField(null=True)  # The member's id, which stays when they are gone.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    agrees_to_show = models.BooleanField(default=False)

    class Meta:
        abstract = True
        default_permissions = ()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.seat = self.seat or self.member_id
        super().save(*args, **kwargs)

    @classmethod
    def own(cls, member: Member) -> models.QuerySet[Self]:
        return cls._default_manager.filter(member=member, user=member.user_id)


def may_be_shown(answers: Collection[Answer]) -> bool:
    """Once three people have answered, or when all who did agree."""
    people = {answer.seat for answer in answers}
    all_agree = bool(answers) and all(answer.agrees_to_show for answer in answers)
    return len(people) >= ENOUGH_TO_HIDE_AMONG or all_agree

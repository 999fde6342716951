"""What the tools above are told about people, inside the transaction.

An event that ends in -ing comes before the change.
"""

from dataclasses import dataclass
from uuid import UUID

from chronicles.members.models import Member, User


@dataclass(frozen=True)
class StorytellersChanging:
    chronicle_id: UUID


@dataclass(frozen=True)
class MemberJoined:
    member: Member


@dataclass(frozen=True)
class MemberLeaving:
    member: Member
    takes_answers: bool  # Their own choice, made after a warning. Never so for one who is removed.


@dataclass(frozen=True)
class AccountClosing:
    """By its owner's wish."""

    user: User


@dataclass(frozen=True)
class GuestMerging:
    """What a guest has is about to become an account's."""

    guest: User
    user: User

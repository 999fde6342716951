"""Making accounts, and ending their hold on open tables."""

from typing import Any
from uuid import uuid4

from django.http import HttpRequest

from chronicles.live.publishing import MEMBERS, announce_to_all
from chronicles.members.models import SeatLink, User


def make_guest(name: str) -> User:
    return User.objects.create_user(f"guest-{uuid4().hex}", name=name)


def credentials_changed(user: User) -> None:
    """The old password's sessions are void now, and so are the links that they made."""
    SeatLink.objects.filter(member__user=user, reissued=False).delete()
    _check_sockets_again(user)


def end_session(request: HttpRequest, user: User | None, **signal: Any) -> None:
    """Django signals a sign-out before it deletes the session, and the hub must find it gone."""
    request.session.flush()
    if user:
        _check_sockets_again(user)


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed sign-ins count against a username however it is spelled."""
    return User.normalize_username((credentials or request.POST).get("username", "")).lower()


def _check_sockets_again(user: User) -> None:
    announce_to_all(user.seats.values_list("chronicle", flat=True), MEMBERS)

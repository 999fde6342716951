"""Making and deleting accounts, and ending their hold on open tables."""

from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from chronicles.live.locking import lock_tables
from chronicles.live.publishing import EVERYTHING, MEMBERS, announce_to_all
from chronicles.live.tools import emit
from chronicles.members import actions
from chronicles.members.discarding import discard
from chronicles.members.events import AccountClosing
from chronicles.members.models import Chronicle, Member, SeatLink, User, fold
from chronicles.receipts import actions as receipts


def make_guest(name: str) -> User:
    return User.objects.create_user(f"guest-{uuid4().hex}", name=name)


def sign_in_as(request: HttpRequest, user: User) -> None:
    if request.user.is_authenticated and request.user != user:
        auth.logout(request)
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def renew_session(request: HttpRequest) -> None:
    """Start the cookie's year again, once a day. A press never does, so a signal leaves no date."""
    today = timezone.localdate().isoformat()
    if request.session.get("renewed") != today:
        request.session["renewed"] = today


def credentials_changed(user: User) -> None:
    """The old password's sessions are void now, and so are the links that they made."""
    SeatLink.objects.filter(member__user=user, reissued=False).delete()
    _check_sockets_again(user)


def end_session(request: HttpRequest, user: User | None, **signal: Any) -> None:
    """Django signals a sign-out before it deletes the session, and the hub must find it gone."""
    request.session.flush()
    if user:
        receipts.forget_forms(user.pk)
        _check_sockets_again(user)


def doomed_chronicles(user: User) -> list[Chronicle]:
    """Those in which this user is the only storyteller."""
    told = Member.objects.filter(role=Member.Role.STORYTELLER)
    return list(
        Chronicle.objects.filter(members__in=told.filter(user=user)).exclude(
            pk__in=told.exclude(user=user).values("chronicle")
        )
    )


@transaction.atomic
def delete(user: User) -> None:
    lock_tables(user.seats.values_list("chronicle", flat=True))
    announce_to_all(user.seats.values_list("chronicle", flat=True), EVERYTHING)
    for chronicle in doomed_chronicles(user):
        discard(chronicle)
    emit(AccountClosing(user))
    for seat in user.seats.all():
        actions.remove(seat)
    user.delete()


def reset_path(user: User) -> str:
    """Where this user can choose a new password, once and for three days."""
    who = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("password_reset_confirm", args=[who, default_token_generator.make_token(user)])


def site_policy(request: HttpRequest) -> dict[str, bool]:
    """A context processor."""
    return {"sign_up_is_open": settings.SIGN_UP_IS_OPEN}


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed sign-ins count against a username however it is spelled."""
    return fold((credentials or request.POST).get("username", ""))


def _check_sockets_again(user: User) -> None:
    announce_to_all(user.seats.values_list("chronicle", flat=True), MEMBERS)

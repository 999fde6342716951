"""Who may hold a socket to a table."""

import re
from dataclasses import dataclass
from importlib import import_module
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.crypto import constant_time_compare

from chronicles.live import clock
from chronicles.live.prepared import prepared
from chronicles.live.viewers import Viewer
from chronicles.members.models import Chronicle, Member
from chronicles.people.models import Presence
from chronicles.tables.models import LastChange

MOST_SOCKETS = 50  # For one person, at all their tables; and for one table's shared screen.
SHARED_SCREEN = "shared-screen:"


@dataclass(frozen=True)
class Seat:
    member: Member | None  # None for the shared screen.
    viewer: Viewer
    key: str
    has_too_many_sockets: bool = False
    missed_nothing: bool = False


def is_own_origin(origin: str, host: str) -> bool:
    """Channels' validator ignores the port, so it would trust any other site on this machine."""
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True  # A tunnel may rewrite the host.
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known and parts.scheme in ("http", "https") and parts.netloc == host.lower()


def find_seat(table_id: UUID, session_key: str) -> Seat | None:
    if not (member := _find_member(table_id, session_key)):
        return None
    sockets = len(_sockets_of(member.user_id))
    return Seat(member, member.as_viewer(), session_key, sockets >= MOST_SOCKETS)


def find_shared_screen(table_id: UUID, token: str) -> Seat | None:
    viewer = admit(table_id, key := SHARED_SCREEN + token)
    return Seat(None, viewer, key) if viewer else None


def _find_member(table_id: UUID, session_key: str) -> Member | None:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    return next(iter(seated(table_id, user.pk)), None) if user.is_authenticated else None


@prepared
def seated(table_id: UUID, user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(chronicle=table_id, user=user_id)


@prepared
def _sockets_of(user_id: int) -> QuerySet[Presence]:
    return Presence.objects.filter(member__user=user_id).only("pk")


def is_unchanged_since(table_id: UUID, heard_at: str) -> bool:
    """`heard_at` is as a page gives it: the server's time, in milliseconds, at its last frame."""
    if not re.fullmatch(r"[0-9]{1,15}", heard_at):
        return False
    return any(clock.milliseconds(last.at) < int(heard_at) for last in _last_change(table_id))


@prepared
def _last_change(table_id: UUID) -> QuerySet[LastChange]:
    return LastChange.objects.filter(table=table_id)


def admit(table_id: UUID, key: str) -> Viewer | None:
    """`key` is a session's, or a shared screen's token behind its prefix."""
    if key.startswith(SHARED_SCREEN):
        token = (
            Chronicle.objects.filter(pk=table_id).values_list("shared_screen", flat=True).first()
        )
        is_open = token and constant_time_compare(key, SHARED_SCREEN + token)
        return Viewer(is_storyteller=False, is_shared_screen=True) if is_open else None
    member = _find_member(table_id, key)
    return member.as_viewer() if member else None

"""Every page of a table is reached through a seat at it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from chronicles.live.viewers import Who
from chronicles.members.models import Member, User


class SignedInRequest(HttpRequest):
    """What LoginRequiredMiddleware lets through."""

    user: User
    seat: Member  # Set by `seated`. With it, page.html shows the X-card and the signals.


SeatedView = Callable[Concatenate[SignedInRequest, Member, ...], HttpResponseBase]


def seated(who: Who = Who.EVERYONE) -> Callable[[SeatedView], Callable[..., HttpResponseBase]]:
    """Hand a view the user's seat. To an outsider, the table looks as if it did not exist."""

    def decorate(view: SeatedView) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        def guarded(request: SignedInRequest, table_id: UUID, **kwargs: Any) -> HttpResponseBase:
            seats = request.user.seats.select_related("chronicle")
            member = get_object_or_404(seats, chronicle=table_id)
            request.seat = member
            if not who.includes(is_storyteller=member.is_storyteller):
                raise PermissionDenied
            return view(request, member, **kwargs)

        return guarded

    return decorate

"""Dialogs that show a link. A link needs the site's address, which no panel knows."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chronicles.live.viewers import Who
from chronicles.members import actions, seats
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.links import shareable_url
from chronicles.members.models import Member, SeatLink


@never_cache
@seated(Who.STORYTELLERS)
def invitation(request: SignedInRequest, member: Member) -> HttpResponse:
    """Show the invitation, renewed first on a POST."""
    if renewed := request.method == "POST":
        actions.renew_invitation(member.chronicle)
    link = _link(request, reverse("join", args=[member.chronicle.invitation]))
    return render(request, "chronicles/people/invitation.html", {**link, "renewed": renewed})


@require_POST
@seated()
def seat_link(request: SignedInRequest, member: Member, member_id: UUID) -> HttpResponse:
    reissued = member_id != member.pk
    if reissued and not member.is_storyteller:
        raise PermissionDenied
    seat = get_object_or_404(member.chronicle.members, pk=member_id)
    lasts = SeatLink.REISSUED_LASTS if reissued else SeatLink.OWN_LASTS
    made_by = member if reissued else None
    link = _link(request, seats.make_link(seat, lasts=lasts, reissued=reissued, made_by=made_by))
    context = {**link, "seat": seat, "reissued": reissued}
    return render(request, "chronicles/people/seat_link.html", context)


def _link(request: HttpRequest, path: str) -> dict[str, object]:
    url, local_only = shareable_url(request, path)
    return {"url": url, "local_only": local_only}

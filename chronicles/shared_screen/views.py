from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from chronicles.live import clock, tools
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Who
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.links import shareable_url
from chronicles.members.models import Member
from chronicles.screen import admission
from chronicles.screen.page import lay_out
from chronicles.screen.pictures import SHARED_SCREEN_COOKIE
from chronicles.shared_screen import actions


@login_not_required
@require_safe
@never_cache
def screen(request: HttpRequest, chronicle_id: UUID, token: str) -> HttpResponse:
    if not (viewer := admission.admit(chronicle_id, admission.SHARED_SCREEN + token)):
        return render(request, "chronicles/shared_screen/revoked.html", status=404)
    page = lay_out(Snapshot(chronicle_id), viewer)
    context = {"page": page, "now": clock.now(), "tools": tools.installed()}
    response = render(request, "chronicles/shared_screen/screen.html", context)
    # A picture's address is the same for everybody, so this is how a TV shows its right to one.
    pictures = f"/pictures/{chronicle_id}/"
    response.set_cookie(SHARED_SCREEN_COOKIE, token, path=pictures, httponly=True, samesite="Lax")
    return response


@require_http_methods(["GET", "POST"])
@never_cache
@seated(Who.STORYTELLERS)
def link(request: SignedInRequest, member: Member) -> HttpResponse:
    chronicle = member.chronicle
    if "revoke" in request.POST:
        actions.revoke(chronicle)
    elif request.method == "POST":
        actions.open_link(chronicle)
    context = {}
    if token := chronicle.shared_screen:
        url, local_only = shareable_url(
            request, reverse("shared-screen", args=[chronicle.pk, token])
        )
        context = {"url": url, "local_only": local_only}
    return render(request, "chronicles/shared_screen/link.html", context)

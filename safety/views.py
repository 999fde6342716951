from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member


@login_not_required
@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "safety/guide/page.html")


@require_safe
@seated()
def guide_dialog(request: SignedInRequest, member: Member) -> HttpResponse:
    """The same words on the table, where the X-card stays in reach."""
    return render(request, "safety/guide/dialog.html")

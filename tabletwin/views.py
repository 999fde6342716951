from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from chronicles.members.access import SignedInRequest
from chronicles.members.guests import guest_of
from tabletwin.demo import make_example


@require_POST
def example(request: SignedInRequest) -> HttpResponse:
    return redirect(make_example(request.user).chronicle)


@login_not_required
def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """The admin's own form would leave a guest's seats behind."""
    if guest_of(request):
        return redirect_to_login(reverse("admin:index"))
    return admin.site.login(request)

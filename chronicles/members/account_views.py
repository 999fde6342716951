from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from chronicles.members import accounts, guests
from chronicles.members import first_admin as admin_link
from chronicles.members.access import SignedInRequest
from chronicles.members.forms import (
    ChangePasswordForm,
    DeleteAccountForm,
    EmailForm,
    SignInForm,
    SignUpForm,
)
from chronicles.members.models import User


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "chronicles/members/sign_in.html"

    def form_valid(self, form: Any) -> HttpResponse:
        guests.merge(form.guest, form.get_user())
        return super().form_valid(form)


@login_not_required
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account" if request.user.is_guest else "home")
    if not settings.SIGN_UP_IS_OPEN:
        return render(request, "chronicles/members/sign_up_closed.html", status=403)
    going_to = request.POST.get("next", request.GET.get("next", ""))
    is_here = url_has_allowed_host_and_scheme(going_to, allowed_hosts=None)
    going_to = going_to if is_here and going_to.startswith("/") else ""
    form = SignUpForm(request.POST or None)
    if user := form.try_to_save():
        accounts.sign_in_as(request, user)
        return redirect(going_to or "home")
    return render(request, "chronicles/members/sign_up.html", {"form": form, "next": going_to})


@login_not_required
@never_cache
@transaction.atomic
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not admin_link.is_valid(token):
        return render(request, "chronicles/members/admin_link_spent.html", status=404)
    form = SignUpForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if user := form.try_to_save():
        guests.merge(guests.guest_of(request), user)
        accounts.sign_in_as(request, user)
        messages.success(request, "You are the admin of this site.")
        return redirect("home")
    return render(request, "chronicles/members/first_admin.html", {"form": form})


@never_cache
def account(request: SignedInRequest) -> HttpResponse:
    """Add a password, or change it."""
    # A form writes to its instance even when it is invalid, and the page shows request.user.
    user, data = copy(request.user), request.POST or None
    form = SignUpForm(data, instance=user) if user.is_guest else ChangePasswordForm(user, data)
    if form.try_to_save():
        auth.update_session_auth_hash(request, user)
        accounts.credentials_changed(user)
        messages.success(request, f"Saved. Sign in anywhere as {user.username} with that password.")
        return redirect("home")
    context = {"form": form, "takes_email": settings.EMAIL_URL and not user.is_guest}
    return render(request, "chronicles/members/account.html", context)


def email(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request.POST or None, instance=copy(request.user))
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("account")
    return render(request, "chronicles/members/email.html", {"form": form})


@never_cache
def delete(request: SignedInRequest) -> HttpResponse:
    form = DeleteAccountForm(request.POST or None, user=request.user)
    if form.is_valid():
        user = request.user
        auth.logout(request)
        accounts.delete(user)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    context = {"form": form, "doomed": accounts.doomed_chronicles(request.user)}
    return render(request, "chronicles/members/delete_account.html", context)

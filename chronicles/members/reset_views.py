"""A forgotten password: by mail where the site has mail, and otherwise by an admin's link."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import salted_hmac
from redis import RedisError

from chronicles.members import accounts, guests
from chronicles.members.forms import NewPasswordForm
from chronicles.members.links import shareable_url

SECONDS_BETWEEN_MAILS = 300


class AskForReset(auth.PasswordResetView):
    template_name = "chronicles/members/reset.html"
    email_template_name = "chronicles/members/reset_mail.txt"
    subject_template_name = "chronicles/members/reset_subject.txt"
    success_url = reverse_lazy("sign-in")

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.extra_email_context = {"site": shareable_url(request, "/")[0].rstrip("/")}

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not settings.EMAIL_URL:
            return render(request, "chronicles/members/reset_by_admin.html")
        return super().get(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.EMAIL_URL:
            return redirect("password-reset")
        # Or the form would let anybody fill somebody's inbox.
        key = salted_hmac("reset", form.cleaned_data["email"].casefold()).hexdigest()
        try:
            is_due = cache.add(f"reset-{key}", True, SECONDS_BETWEEN_MAILS)
        except RedisError:
            form.add_error(None, "No mail can be sent just now. Try again in a minute.")
            return self.form_invalid(form)
        messages.success(
            self.request, "If an account has that address, a link is on its way to it."
        )
        return super().form_valid(form) if is_due else redirect("sign-in")


class ChooseNewPassword(auth.PasswordResetConfirmView):
    template_name = "chronicles/members/new_password.html"
    form_class = NewPasswordForm
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        guests.merge(guests.guest_of(self.request), form.user)
        response = super().form_valid(form)
        accounts.credentials_changed(form.user)
        messages.success(self.request, f"Saved. You are signed in as {form.user.username}.")
        return response

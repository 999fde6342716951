"""Makes every plain form safe to send twice, by a double tap or after an answer that was lost.

Each copy of a form carries a CSRF token of its own, which tells a form that is sent again from a
new one. The second request waits for the first, and is led to where the first was.
"""

import json
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from chronicles.live.presses import Refusal
from chronicles.receipts import actions
from chronicles.receipts.models import Submission

TOKEN = "csrfmiddlewaretoken"
# Somebody who goes back to a form later than this means to send it anew.
COUNTS_ONCE_FOR = timedelta(minutes=10)
PATIENCE_SECONDS = 30
POLL_SECONDS = 0.1
STILL_BUSY = "That form was sent before, and the server has not finished with it. Look in a minute."

View = Callable[..., HttpResponse]


class RepeatedFormMiddleware(MiddlewareMixin):
    """Stands before the CSRF and sign-in checks, which the first request may have made it fail."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        return _answer_again(request) if _is_plain_form(request) else None


class FirstFormMiddleware(MiddlewareMixin):
    """Stands last, and calls the view itself.

    A second tap makes the browser hang up on the first. Django then lets the view finish, but
    skips the middleware that would have seen its response.
    """

    def process_view(
        self, request: HttpRequest, view: View, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if not _is_plain_form(request):
            return None
        try:
            return _handle_once(request, lambda: view(request, *args, **kwargs))
        except Refusal as refusal:
            return self.process_exception(request, refusal)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _refuse(request, error.message) if isinstance(error, Refusal) else None


def lost_sign_in(request: HttpRequest) -> Submission | None:
    """The sign-in that this browser earned here with these fields, and never received.

    Signing in replaces the CSRF cookie, so only such a browser still holds the old one.
    """
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return None
    earned = Submission.objects.select_related("user").filter(
        browser_key=_browser_key(request),
        sent_at__gt=timezone.now() - actions.KEPT_FOR,
        user__is_active=True,
    )
    return next(
        (s for s in earned if s.user and s.user.get_session_auth_hash() == s.session_hash), None
    )


def _is_plain_form(request: HttpRequest) -> bool:
    return (
        request.method == "POST" and "HX-Request" not in request.headers and TOKEN in request.POST
    )


def _handle_once(request: HttpRequest, handle: Callable[[], HttpResponse]) -> HttpResponse:
    key, browser_key = _form_key(request), _browser_key(request)
    if not actions.claim_form(key) and (answer := _answer_again(request)):
        return answer
    before = request.user.pk, request.session.session_key
    try:
        response = handle()
    except Exception:
        actions.release_form(key)
        raise
    if not isinstance(response, HttpResponseRedirect):
        actions.release_form(key)  # It came back with its errors, or with more to fill in.
        return response
    done = Submission(form_key=key, location=response.url)
    if request.user.is_authenticated:
        # Read again, because the form may have changed the password on a copy.
        done.user = user = auth.get_user_model().objects.get(pk=request.user.pk)
        if before != (user.pk, request.session.session_key):
            done.browser_key, done.session_hash = browser_key, user.get_session_auth_hash()
    actions.finish_form(done)
    return response


def _answer_again(request: HttpRequest) -> HttpResponse | None:
    since = timezone.now() - COUNTS_ONCE_FOR
    earlier = Submission.objects.filter(pk=_form_key(request), sent_at__gt=since)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (first := earlier.first()) and not first.location:
        if time.monotonic() > deadline:
            return _refuse(request, STILL_BUSY)
        time.sleep(POLL_SECONDS)
    if lost := lost_sign_in(request):
        auth.login(request, lost.user, backend=settings.AUTHENTICATION_BACKENDS[-1])
        return HttpResponseRedirect(lost.location)
    if first and first.user_id == request.user.pk:
        return HttpResponseRedirect(first.location)
    return None


def _form_key(request: HttpRequest) -> str:
    return _key(request, "form", request.POST[TOKEN])


def _browser_key(request: HttpRequest) -> str:
    return _key(request, "browser", request.COOKIES.get(settings.CSRF_COOKIE_NAME, ""))


def _key(request: HttpRequest, kind: str, secret: str) -> str:
    fields = sorted(pair for pair in request.POST.lists() if pair[0] != TOKEN)
    files = [(file.name, file.size) for _, given in request.FILES.lists() for file in given]
    sent = json.dumps([secret, request.path, fields, files])
    return salted_hmac(f"submission-{kind}", sent, algorithm="sha256").hexdigest()


def _refuse(request: HttpRequest, message: str) -> HttpResponse:
    return render(request, "refused.html", {"message": message}, status=409)

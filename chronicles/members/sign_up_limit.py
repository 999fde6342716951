"""Limits the accounts made from one address. Addresses that cannot be known count as one."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from redis import RedisError

from chronicles.members.addresses import client_address

MOST_AN_HOUR = 100

View = Callable[[HttpRequest], HttpResponse]


def limit_sign_ups(view: View) -> View:
    @wraps(view)
    def limited(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or request.user.is_authenticated:
            return view(request)
        key = f"sign-ups:{client_address(request)}"
        # Counted beforehand, or requests that arrive together would all find room.
        if _count(key, 1) > MOST_AN_HOUR:
            page = "chronicles/members/too_many_sign_ups.html"
            response = render(request, page, {"most": MOST_AN_HOUR}, status=429)
        else:
            response = view(request)
        if not request.user.is_authenticated:
            _count(key, -1)
        return response

    return limited


def _count(key: str, by: int) -> int:
    """While Redis is away, or as the hour runs out, the sign-up goes uncounted."""
    with suppress(RedisError, ValueError):
        cache.add(key, 0, timeout=3600)
        return cache.incr(key, by)
    return 0

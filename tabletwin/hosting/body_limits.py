"""How much a request may send, by its route. Each file's reader has a limit of its own besides."""

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

_KB, _MB, _GB = 2**10, 2**20, 2**30

ANYBODY = 64 * _KB  # More takes a signed-in person.
_FIELDS = 5 * _MB // 2
FILES = 50 * _MB

# The routes that take a file, by name.
TAKE_FILES = {
    "chronicle-import": 2 * _GB,
    "sheet-import": FILES,
    "workshop": FILES,
    "page-picture": FILES,
    "portrait": FILES,
}

SIGN_IN_FIRST = f"Sign in first. Until then, at most {ANYBODY // _KB} KB can be sent at once."


def at(path: str) -> int:
    try:
        route = resolve(path)
    except Resolver404:
        return ANYBODY
    if not getattr(route.func, "login_required", True):
        return ANYBODY
    return TAKE_FILES.get(route.view_name, _FIELDS)


def refusal(most: int) -> str:
    unit, size = next(each for each in [("GB", _GB), ("MB", _MB), ("KB", _KB)] if most >= each[1])
    return f"That is more than the {most / size:g} {unit} that can be sent here at once."


def answer(reason: str, accept: str) -> HttpResponse:
    """A page for a browser's form, and the bare reason for a program."""
    if "text/html" in accept:
        return HttpResponse(render_to_string("too_large.html", {"reason": reason}), status=413)
    return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=413)

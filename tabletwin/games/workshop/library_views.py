from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control

from chronicles.members.access import SignedInRequest
from tabletwin.games import heavy
from tabletwin.games.explaining import Edition, picture_of
from tabletwin.games.loading import load
from tabletwin.games.matches.actions import open_match_table
from tabletwin.games.matches.queries import WayBack, to_resume
from tabletwin.games.pages import flowchart_page, made, rules_page
from tabletwin.games.workshop import catalogue
from tabletwin.games.workshop.forms import FilterForm

A_MONTH = 30 * 24 * 3600
NAV = "games/workshop/tabs.html"


def listed(request: HttpRequest, key: str) -> catalogue.Listed:
    if not (game := catalogue.find(request.user, key)):
        raise Http404
    return game


@login_not_required
def library(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    games, ways_back = form.matching(catalogue.available(request.user)), _to_resume(request)
    shelves = [(game, ways_back.get(game.key)) for game in games]
    context = {"form": form, "games": games, "shelves": shelves}
    return render(request, "games/workshop/library.html", context)


@login_not_required
@cache_control(private=True, max_age=A_MONTH)
def picture(request: HttpRequest, key: str) -> HttpResponse:
    game = listed(request, key)
    try:
        return HttpResponse(made(picture_of, Edition(game.source)), "image/svg+xml")
    except heavy.TooHeavy:
        raise Http404 from None


def play(request: SignedInRequest, key: str) -> HttpResponse:
    if request.method != "POST":  # Somebody pressed Play, and had to sign in first.
        return redirect("game-rules", key)
    return redirect(open_match_table(request.user, listed(request, key).source, key).chronicle)


@login_not_required
def rules(request: HttpRequest, key: str) -> HttpResponse:
    game = listed(request, key)
    resume = _to_resume(request).get(key)
    return rules_page(
        request, load(game.source), NAV, Edition(game.source), game=game, resume=resume
    )


@login_not_required
def flowchart(request: HttpRequest, key: str) -> HttpResponse:
    game = listed(request, key)
    resume = _to_resume(request).get(key)
    return flowchart_page(
        request, load(game.source), NAV, Edition(game.source), game=game, resume=resume
    )


def _to_resume(request: HttpRequest) -> dict[str, WayBack]:
    return to_resume(request.user) if request.user.is_authenticated else {}

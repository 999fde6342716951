from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from chronicles.members.access import SignedInRequest
from tabletwin.games.loading import load
from tabletwin.games.matches.actions import open_match_table
from tabletwin.games.pages import flowchart_page, rules_page
from tabletwin.games.workshop import catalogue

NAV = "games/workshop/tabs.html"


def listed(request: HttpRequest, key: str) -> catalogue.Listed:
    if not (game := catalogue.find(request.user, key)):
        raise Http404
    return game


@login_not_required
def library(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/workshop/library.html", {"games": catalogue.available(request.user)}
    )


@require_POST
def play(request: SignedInRequest, key: str) -> HttpResponse:
    return redirect(open_match_table(request.user, listed(request, key).source, key).chronicle)


@login_not_required
def rules(request: HttpRequest, key: str) -> HttpResponse:
    game = listed(request, key)
    return rules_page(request, load(game.source), NAV, game=game)


@login_not_required
def flowchart(request: HttpRequest, key: str) -> HttpResponse:
    game = listed(request, key)
    return flowchart_page(request, load(game.source), NAV, game=game)

"""The pages that read a checked model. `nav` names the template with that game's tabs."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tabletwin.games import explaining, heavy
from tabletwin.games.explaining import Edition, Folding
from tabletwin.games.language.model import Model
from tabletwin.games.loading import shipped_names, shipped_source
from tabletwin.games.reading.marks import Mark, Sign

MOST_FLIPS = 200
SECONDS = 20


@login_not_required
def legend(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/reading/legend.html", {"marks": Mark.__members__, "signs": list(Sign)}
    )


def rules_page(
    request: HttpRequest, model: Model, nav: str, edition: Edition | None = None, **context: object
) -> HttpResponse:
    context |= {"model": model, "nav": nav}
    try:
        context["book"] = made(explaining.rules_of, edition or model)
    except heavy.TooHeavy as error:
        context["refusal"] = error
    return render(request, "games/reading/rules_page.html", context)


def flowchart_page(
    request: HttpRequest, model: Model, nav: str, edition: Edition | None = None, **context: object
) -> HttpResponse:
    """The overview; or with `?all`, or `?fold=` some subflows, the whole chart.

    Each `flip` is the key of a part that is folded or open the other way round from that.
    """
    folded = frozenset(request.GET.getlist("fold")) & frozenset(model.subflows)
    flipped = frozenset(request.GET.getlist("flip")[:MOST_FLIPS])
    folding = Folding(bool(folded) or "all" in request.GET, folded, flipped)
    context |= {
        "model": model,
        "nav": nav,
        "is_overview": folding == Folding(),
        "is_whole": folding == Folding(is_whole=True),
    }
    try:
        if "download" in request.GET:
            name = f"{slugify(model.name, allow_unicode=True) or 'game'}.svg"
            headers = {"Content-Disposition": content_disposition_header(True, name)}
            svg = made(explaining.file_of, edition or model, folded)
            return HttpResponse(svg, "image/svg+xml", headers=headers)
        context["charts"] = made(explaining.charts_of, edition or model, folding)
    except heavy.TooHeavy as error:
        context["refusal"] = error
    return render(request, "games/reading/flowchart_page.html", context)


@lru_cache(maxsize=128)
def made(work: Callable[..., Any], game: Edition | Model, *arguments: Any) -> Any:
    """Once for each version. A stranger's model may be large, so a child process works on it."""
    if isinstance(game, Model) or game.source in map(shipped_source, shipped_names()):
        return work(game, *arguments)
    return heavy.CHECKS.run(work, game, *arguments, seconds=SECONDS)

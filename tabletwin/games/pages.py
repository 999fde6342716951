"""The pages that read a checked model. `nav` names the template with that game's tabs."""

from collections.abc import Iterable

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify

from tabletwin.games.language.model import Model
from tabletwin.games.reading.flowchart import flowchart
from tabletwin.games.reading.marks import Mark, Sign
from tabletwin.games.reading.outline import outline


@login_not_required
def legend(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/reading/legend.html", {"marks": Mark.__members__, "signs": list(Sign)}
    )


def rules_page(request: HttpRequest, model: Model, nav: str, **context: object) -> HttpResponse:
    return render(request, "games/reading/rules_page.html", {**context, "model": model, "nav": nav})


def flowchart_page(request: HttpRequest, model: Model, nav: str, **context: object) -> HttpResponse:
    folded = frozenset(request.GET.getlist("fold")) & model.subflows.keys()
    if "download" in request.GET:
        name = f"{slugify(model.name, allow_unicode=True) or 'game'}.svg"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(flowchart(outline(model), folded), "image/svg+xml", headers=headers)

    def query(names: Iterable[str]) -> str:
        return "?" + urlencode({"fold": sorted(names)}, doseq=True)

    def link(name: str) -> str:
        return query(folded ^ {name})

    link.do_not_call_in_templates = True  # type: ignore[attr-defined]

    context |= {
        "model": model,
        "nav": nav,
        "folded": folded,
        "link": link,
        "fold_all": query(model.subflows),
        "download": f"{query(folded)}&download=1",
    }
    return render(request, "games/reading/flowchart_page.html", context)

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from chronicles.feed.models import Line
from chronicles.feed.panels import LINES_ON_A_PAGE
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member


@never_cache
@seated()
def history(request: SignedInRequest, member: Member) -> HttpResponse:
    viewer = member.as_viewer()
    lines = Line.objects.seen_at(member.chronicle_id, viewer)
    number = request.GET.get("page")
    with suppress(ValidationError, Line.DoesNotExist):
        if wanted := request.GET.get("line"):
            later = lines.filter(number__gt=lines.get(pk=wanted).number).count()
            number = str(later // LINES_ON_A_PAGE + 1)
    page = Paginator(lines, LINES_ON_A_PAGE).get_page(number)
    context = {
        "chronicle": member.chronicle,
        "viewer": viewer,
        "page": page,
        "lines": list(page)[::-1],
    }
    return render(request, "chronicles/feed/history.html", context)

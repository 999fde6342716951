from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from chronicles.live.presses import Refusal
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from chronicles.notebook import actions, queries
from chronicles.notebook.models import Page
from chronicles.pictures.uploads import in_words, uploaded_picture

_LONGEST_SEARCH = 200


@require_safe
@never_cache
@seated()
def search(request: SignedInRequest, member: Member) -> HttpResponse:
    viewer, wanted = member.as_viewer(), request.GET.get("q", "")[:_LONGEST_SEARCH].strip()
    context = {
        "table_id": member.chronicle_id,
        "viewer": viewer,
        "wanted": wanted,
        "found": queries.search(member.chronicle_id, viewer, wanted),
        "most": queries.MOST_FOUND,
    }
    return render(request, "chronicles/notebook/found.html", context)


@require_safe
@never_cache
@seated()
def last_time(request: SignedInRequest, member: Member) -> HttpResponse:
    viewer = member.as_viewer()
    session = member.chronicle.table.sessions.exclude(ended_at=None).first()
    context = {
        "table_id": member.chronicle_id,
        "viewer": viewer,
        "session": session,
        "last_time": session and queries.last_time(session, viewer),
    }
    return render(request, "chronicles/notebook/last_time_dialog.html", context)


@require_POST
@seated()
def picture(request: SignedInRequest, member: Member, page_id: UUID) -> HttpResponse:
    viewer = member.as_viewer()
    page = get_object_or_404(Page.objects.seen_at(member.chronicle_id, viewer), pk=page_id)
    if not page.is_written_by(viewer):
        raise Http404
    try:
        actions.set_picture(page, uploaded_picture(request, actions.PICTURE_SIDE))
    except Refusal as refusal:
        return in_words(refusal)
    return HttpResponse(status=204)

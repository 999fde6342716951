from uuid import UUID

from django.apps import apps
from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from chronicles.live.viewers import Viewer
from chronicles.pictures.models import Picture
from chronicles.screen import admission

SHARED_SCREEN_COOKIE = "shared-screen"
_A_WEEK = 7 * 24 * 3600


@login_not_required
@require_safe
@cache_control(private=True, max_age=_A_WEEK)
def picture(request: HttpRequest, chronicle_id: UUID, picture_id: UUID) -> HttpResponse:
    """To whoever may not see it, a picture looks as if it did not exist."""
    if viewer := _viewer(request, chronicle_id):
        for model in apps.get_models():
            if issubclass(model, Picture):
                found = model._default_manager.filter(Q(table=chronicle_id, pk=picture_id)).first()
                if found and found.is_seen_by(viewer):
                    return HttpResponse(bytes(found.data), content_type="image/webp")
    raise Http404


def _viewer(request: HttpRequest, chronicle_id: UUID) -> Viewer | None:
    user = request.user
    if user.is_authenticated and (seat := user.seats.filter(chronicle=chronicle_id).first()):
        return seat.as_viewer()
    token = request.COOKIES.get(SHARED_SCREEN_COOKIE, "")
    return admission.admit(chronicle_id, admission.SHARED_SCREEN + token)

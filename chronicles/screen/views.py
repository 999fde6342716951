from dataclasses import asdict

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from chronicles.live import clock, tools
from chronicles.live.presses import Refusal
from chronicles.live.snapshots import Snapshot
from chronicles.members import accounts
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from chronicles.screen.dispatcher import dispatch_posted, outcome
from chronicles.screen.page import lay_out
from chronicles.tables.press_forms import RowField


@require_safe
@never_cache
@seated()
def table(request: SignedInRequest, member: Member) -> HttpResponse:
    if request.method == "HEAD":
        return HttpResponse()  # A page whose socket is refused asks whether it still has a seat.
    accounts.renew_session(request)
    page = lay_out(Snapshot(member.chronicle_id), member.as_viewer())
    context = {
        "member": member,
        "table_id": member.chronicle_id,
        "page": page,
        "now": clock.now(),
        "tools": tools.installed(),
    }
    return render(request, "chronicles/screen/table.html", context)


@require_POST
@seated()
def press(request: SignedInRequest, member: Member) -> HttpResponse:
    """A press from a page whose socket is down."""
    return JsonResponse(asdict(dispatch_posted(member.chronicle_id, request.user.pk, request.POST)))


@require_POST
@seated()
def press_outcome(request: SignedInRequest, member: Member) -> HttpResponse:
    return JsonResponse(asdict(outcome(member.chronicle_id, request.POST.get("once", ""))))


@require_safe
@never_cache
@seated()
def dialog(request: SignedInRequest, member: Member, name: str) -> HttpResponse:
    """A press's form, about the rows that the query names."""
    found = tools.presses().get(name)
    if not (found and found.dialog):
        raise Http404
    if not found.who.includes(is_storyteller=member.is_storyteller):
        raise PermissionDenied
    form = found.form(table=member.chronicle.table, member=member)
    try:
        rows = {
            key: field.clean(request.GET.get(key))
            for key, field in form.fields.items()
            if isinstance(field, RowField) and form[key].is_hidden
        }
    except ValidationError as error:
        return HttpResponse(error.messages[0], content_type="text/plain", status=404)
    context = {**rows, "press": name, "form": form, "table_id": member.chronicle_id}
    try:
        form.prefill(**rows)
        return render(request, found.dialog, context)
    except Refusal as refusal:
        return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=404)

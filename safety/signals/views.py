from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from safety.signals import queries
from safety.signals.forms import HistoryForm


@require_safe
@never_cache
@seated()
def history(request: SignedInRequest, member: Member) -> HttpResponse:
    form = HistoryForm(request.GET)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors["after"][0], content_type="text/plain")
    table_id, after = member.chronicle_id, form.cleaned_data["after"]
    context = {
        "member": member,
        "after": after,
        "signals": queries.signals(table_id, is_storyteller=member.is_storyteller, after=after),
        "tally": queries.tally(table_id) if member.is_storyteller else None,
        "session": member.chronicle.table.sessions.first(),
    }
    return render(request, "safety/history.html", context)

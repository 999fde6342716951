from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from safety.rounds.models import Reply, Round


@require_safe
@never_cache
@seated()
def results(request: SignedInRequest, member: Member, round_id: UUID) -> HttpResponse:
    closed = Round.objects.filter(table=member.chronicle_id).exclude(closed_at=None)
    found = get_object_or_404(closed, pk=round_id)
    context = {
        "table_id": member.chronicle_id,
        "round": found,
        "results": found.published(),
        "has_replied": Reply.own(member).filter(round=found).exists(),
    }
    return render(request, "safety/rounds/results.html", context)

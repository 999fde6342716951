from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from safety.limits.models import Limits, themes_of
from safety.rounds.models import Reply


@require_safe
@never_cache
@seated()
def export(request: SignedInRequest, member: Member) -> HttpResponse:
    """A person's own answers, as a file."""
    themes = themes_of(member.chronicle_id)
    document = {
        "format": "tabletwin-own-answers",
        "version": 1,
        "chronicle": member.chronicle.name,
        "limits": [
            {
                "tool": limits.tool,
                "marks": {themes[key]: mark for key, mark in limits.marks.items() if key in themes},
                "agrees_to_show": limits.agrees_to_show,
            }
            for limits in Limits.own(member).order_by("tool")
        ],
        "rounds": [
            {
                "tool": reply.round.tool,
                "title": reply.round.title,
                "answers": reply.answers,
                "agrees_to_show": reply.agrees_to_show,
            }
            for reply in Reply.own(member)
            .filter(is_carried=False)
            .select_related("round")
            .order_by("round__opened_at")
        ],
    }
    return JsonResponse(
        document,
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="my-answers.json"'},
    )

from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chronicles.dice.chance import BadRoll
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from chronicles.rolls import rules
from chronicles.rolls.forms import PoolForm


@require_safe
@never_cache
@seated()
def pool(request: SignedInRequest, member: Member) -> HttpResponse:
    """The dice that the picked traits come to, for the sheet to show before they are rolled."""
    form = PoolForm(request.GET, table=member.chronicle.table, member=member)
    if not form.is_valid():
        return HttpResponse(status=400)
    intent, switches = form.intent(), []
    try:
        sheet = form.cleaned_data["character"].sheet_in_play
        switches = rules.modifiers(intent, sheet)
        words = rules.foretell(intent, sheet)
    except BadRoll as reason:
        words = f"No roll\n{reason}"
    if "with-switches" in request.GET:
        return JsonResponse({"words": words, "switches": switches})
    return HttpResponse(words, content_type="text/plain; charset=utf-8")

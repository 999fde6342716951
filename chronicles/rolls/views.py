from django.http import HttpResponse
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
    try:
        words = rules.foretell(form.intent(), form.cleaned_data["character"].sheet)
    except BadRoll as reason:
        words = f"No roll\n{reason}"
    return HttpResponse(words, content_type="text/plain; charset=utf-8")

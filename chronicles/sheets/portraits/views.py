from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from chronicles.live.presses import Refusal
from chronicles.live.snapshots import Snapshot
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from chronicles.pictures.uploads import in_words, uploaded_picture
from chronicles.sheets.models import Character
from chronicles.sheets.portraits import actions
from chronicles.sheets.portraits.models import PORTRAIT_SIDE
from chronicles.sheets.portraits.panels import portrait_addresses


@require_http_methods(["GET", "POST"])
@never_cache
@seated()
def portrait(request: SignedInRequest, member: Member, character_id: UUID) -> HttpResponse:
    """The dialog, after a POST has changed or removed the portrait."""
    character = get_object_or_404(Character.objects.open_to(member), pk=character_id)
    try:
        if "remove" in request.POST:
            actions.set_portrait(character, None)
        elif request.method == "POST":
            actions.set_portrait(
                character, uploaded_picture(request, PORTRAIT_SIDE, is_square=True)
            )
    except Refusal as refusal:
        return in_words(refusal)
    address = portrait_addresses(Snapshot(member.chronicle_id)).get(character.pk)
    context = {"character": character, "portrait": address}
    return render(request, "chronicles/sheets/portrait_dialog.html", context)

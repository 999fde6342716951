from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chronicles.exports import actions, reading, writing
from chronicles.exports.forms import ImportForm
from chronicles.live.presses import Refusal
from chronicles.live.viewers import Who
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member


@require_safe
@never_cache
@seated(Who.STORYTELLERS)
def export(request: SignedInRequest, member: Member) -> HttpResponse:
    name = f"{slugify(member.chronicle.name, allow_unicode=True) or 'chronicle'}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(writing.export(member), content_type="application/json", headers=headers)


def upload(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            contents = reading.read(form.cleaned_data["file"].read())
            chronicle = actions.import_chronicle(contents, request.user)
        except Refusal as refusal:
            form.add_error("file", f"{refusal.message} Nothing was imported.")
        else:
            advice = "Send each player their seat link from the People module."
            messages.success(request, f"{chronicle} is imported. {advice}")
            return redirect("home")
    return render(request, "chronicles/exports/import.html", {"form": form})

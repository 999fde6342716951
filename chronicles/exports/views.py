import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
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

_SENT_AT_ONCE = 2**19  # Bytes.


@require_safe
@never_cache
@seated(Who.STORYTELLERS)
def export(request: SignedInRequest, member: Member) -> HttpResponseBase:
    name = f"{slugify(member.chronicle.name, allow_unicode=True) or 'chronicle'}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    # Written whole before any of it is sent, so a slow download holds nothing of the database.
    with ExitStack() as unless_streamed:
        file = unless_streamed.enter_context(SpooledTemporaryFile(_SENT_AT_ONCE))
        writing.write(member, file)
        size = file.tell()
        file.seek(0)
        if size <= _SENT_AT_ONCE:
            return HttpResponse(file.read(), content_type="application/json", headers=headers)
        unless_streamed.pop_all()
    # GZipMiddleware would pack each chunk on its own, and browsers unpack only the first.
    headers |= {"Content-Length": str(size), "Content-Encoding": "identity"}
    return StreamingHttpResponse(_chunks(file), content_type="application/json", headers=headers)


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django reads all of an ordinary iterator before it sends any."""
    with file:
        while chunk := await asyncio.to_thread(file.read, _SENT_AT_ONCE):
            yield chunk


def upload(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            with reading.opened(form.cleaned_data["file"].file) as contents:
                chronicle = actions.import_chronicle(contents, request.user)
        except Refusal as refusal:
            form.add_error("file", f"{refusal.message} Nothing was imported.")
        else:
            advice = "Send each player their seat link from the People module."
            messages.success(request, f"{chronicle} is imported. {advice}")
            return redirect("home")
    return render(request, "chronicles/exports/import.html", {"form": form})

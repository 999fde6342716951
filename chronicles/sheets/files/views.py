from dataclasses import replace
from uuid import UUID, uuid4

from django.core import signing
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from chronicles.live.presses import Refusal
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from chronicles.sheets import schema
from chronicles.sheets.actions import check_book
from chronicles.sheets.books import books_for
from chronicles.sheets.files import actions, portraits, reading
from chronicles.sheets.files.drafts import Reading
from chronicles.sheets.files.previews import SKIP, preview
from chronicles.sheets.files.text import LARGEST
from chronicles.sheets.files.updates import Update
from chronicles.sheets.models import BrokenSheet, Character
from chronicles.sheets.portraits.models import Portrait

_MOST_AT_ONCE = 10 * LARGEST  # The page stops more, since the server's refusal has no X-card.
LARGEST_PREVIEW = 2_000_000  # It comes back in a form, and Django refuses one over 2.5 MB.


@never_cache
@seated()
def upload(request: SignedInRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return _ask(request, member, [])
    readings, problems = _read_files(request, member)
    readings = portraits.rewritten(readings)
    stored = [
        [
            schema.as_stored(each.sheet),
            str(uuid4()),
            sorted(each.unstated),
            each.lengths,
            each.portrait,
        ]
        for each in readings
    ]
    sealed = signing.dumps(stored, salt=_salt(member), compress=True)
    if len(readings) > reading.MOST_CHARACTERS or len(sealed) > LARGEST_PREVIEW:
        return _ask(request, member, ["That is too much for one import. Choose fewer files."])
    if not readings:
        return _ask(request, member, problems or ["Choose a file first."])
    context = {"previews": preview(readings, member), "problems": problems, "sealed": sealed}
    return render(
        request, "chronicles/sheets/preview.html", {"chronicle": member.chronicle, **context}
    )


@require_POST
@seated()
def save(request: SignedInRequest, member: Member) -> HttpResponse:
    try:
        stored = signing.loads(request.POST.get("sheets", ""), salt=_salt(member))
        chosen = [
            (schema.load(sheet), request.POST.get(f"choice-{place}", SKIP), UUID(new_id))
            for place, (sheet, new_id, *_) in enumerate(stored)
        ]
        updates = {
            UUID(new_id): replace(Update(*stated[:2]), ticked=_ticked(request, place))
            for place, (_, new_id, *stated) in enumerate(stored)
        }
        pictures = {UUID(row[1]): portraits.data_in(held) for row in stored for held in row[4:]}
        actions.take_in(member, chosen, updates, pictures)
    except signing.BadSignature:
        return _ask(request, member, ["That preview is not valid here. Choose the files again."])
    except Refusal as refusal:
        return _ask(request, member, [refusal.message])
    is_one = sum(choice != SKIP for _, choice, _ in chosen) == 1
    return redirect(f"{member.chronicle.get_absolute_url()}#{'sheet' if is_one else 'cast'}")


@require_safe
@never_cache
@seated()
def export(request: SignedInRequest, member: Member, character_id: UUID) -> HttpResponse:
    try:
        sheet = get_object_or_404(Character.objects.open_to(member), pk=character_id).sheet
    except BrokenSheet as broken:
        return HttpResponse(broken.message, content_type="text/plain; charset=utf-8", status=409)
    if not member.is_storyteller:
        sheet = replace(sheet, private_notes="")
    file_name = f"{slugify(sheet.name, allow_unicode=True) or 'character'}.json"
    portrait = Portrait.objects.filter(character=character_id).first()
    return JsonResponse(
        schema.dump(sheet)
        | ({"portrait": portraits.as_address(portrait.data)} if portrait else {}),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, file_name)},
    )


def _ticked(request: SignedInRequest, place: int) -> list[str] | None:
    """A form that offered no changes to untick takes them all."""
    if (joined := request.POST.get(f"offered-{place}")) is None:
        return None
    return [*joined.splitlines(), *request.POST.getlist(f"change-{place}")]


def _read_files(request: SignedInRequest, member: Member) -> tuple[list[Reading], list[str]]:
    chronicle = member.chronicle
    readings: list[Reading] = []
    problems = []
    for file in request.FILES.getlist("files"):
        try:
            found = reading.read(str(file), file.read(LARGEST + 1), books_for(chronicle.kind)[0])
            for each in found:
                check_book(chronicle.table, each.sheet)
        except schema.BadSheet as error:
            problems.append(str(error))
        except Refusal as refusal:
            problems.append(f"{file}: {refusal.message}")
        else:
            readings += found
    return readings, problems


def _ask(request: SignedInRequest, member: Member, problems: list[str]) -> HttpResponse:
    context = {"chronicle": member.chronicle, "problems": problems, "most_bytes": _MOST_AT_ONCE}
    return render(request, "chronicles/sheets/import.html", context)


def _salt(member: Member) -> str:
    return f"sheet-import {member.pk}"

"""The workshop. A game in it is its owner's alone until they share it."""

from pathlib import Path
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chronicles.live.presses import Refusal
from chronicles.members.access import SignedInRequest
from tabletwin.games.language import limits
from tabletwin.games.language.problems import START, Problem
from tabletwin.games.matches.actions import TEST_PLAY, open_match_table
from tabletwin.games.workshop import actions, manual
from tabletwin.games.workshop.forms import UploadForm
from tabletwin.games.workshop.inspection import Inspection
from tabletwin.games.workshop.library_views import listed
from tabletwin.games.workshop.models import Design, Version

STARTERS = Path(__file__).parent / "starters"
STARTER_NAMES = {
    "dice": "A dice race",
    "cards": "A card game",
    "board": "A board game",
    "blank": "A blank game",
}


def own(request: SignedInRequest, design_id: UUID) -> Design:
    return get_object_or_404(Design, owner=request.user, pk=design_id)


def workshop(request: SignedInRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            source = form.cleaned_data["file"].read(limits.BYTES + 1)
            return redirect(actions.create(request.user, source))
        except Refusal as refusal:
            form.add_error("file", refusal.message)
    context = {
        "form": form,
        "designs": Design.objects.filter(owner=request.user),
        "starters": STARTER_NAMES,
    }
    return render(request, "games/workshop/workshop.html", context)


@require_POST
def start(request: SignedInRequest, starter: str) -> HttpResponse:
    if source := manual.tutorial_models().get(starter):
        return _open_new(request, source)
    if starter not in STARTER_NAMES:
        raise Http404
    return _open_new(request, (STARTERS / f"{starter}.yaml").read_bytes())


@require_POST
def copy(request: SignedInRequest, key: str) -> HttpResponse:
    return _open_new(request, listed(request, key).source)


@never_cache
def edit(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    """With `?version=`, an older text is opened, to be saved as the newest."""
    design = own(request, design_id)
    newest = design.versions.latest("number")
    shown = _version(design, request.GET.get("version")) or newest
    context = {"design": design, "newest": newest, "shown": shown, "after": newest.number}
    return render(
        request, "games/workshop/editor.html", {**context, "found": actions.check(shown.source)}
    )


@require_POST
def preview(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    own(request, design_id)
    return render(request, "games/workshop/preview.html", {"found": _check_posted(request)})


@require_POST
def save(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    """With `publish`, what is saved becomes the version that everybody gets."""
    design, after = own(request, design_id), _number(request.POST.get("after"))
    context: dict[str, object] = {"after": after, "shows_sharing": True}
    try:
        saved = actions.save(design, request.POST.get("source", ""), after=after)
        context |= {"saved": saved, "after": saved.number}
        if "publish" in request.POST:
            actions.publish(design, saved)
    except actions.SavedElsewhere as conflict:
        # They have been told now, so their next Save goes on top. Both versions are kept.
        context |= {"conflict": conflict, "after": conflict.newest.number}
    except Refusal as refusal:
        context["refusal"] = refusal.message
    return render(request, "games/workshop/saving.html", {**context, "design": design})


@require_POST
def test_play(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    """Plays the text in the editor, saved or not."""
    own(request, design_id)
    if (found := _check_posted(request)).summary:
        source = actions.as_text(request.POST["source"])
        return redirect(open_match_table(request.user, source, TEST_PLAY).chronicle)
    return render(request, "games/workshop/unplayable.html", {"found": found})


def versions(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    design = own(request, design_id)
    context = {"design": design, "versions": design.versions.defer("source")}
    return render(request, "games/workshop/versions.html", context)


def download(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    design = own(request, design_id)
    version = _version(design, request.GET.get("version")) or design.versions.latest("number")
    name = f"{slugify(design.name, allow_unicode=True) or 'game'}.yaml"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(version.source, "application/yaml; charset=utf-8", headers=headers)


@require_POST
def share(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    design, refused = own(request, design_id), ""
    try:
        actions.share(design, shared="shared" in request.POST)
    except Refusal as refusal:
        refused = refusal.message
    return render(
        request, "games/workshop/sharing.html", {"design": design, "sharing_refusal": refused}
    )


def delete(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    design = own(request, design_id)
    if request.method != "POST":
        return render(request, "games/workshop/delete.html", {"design": design})
    actions.delete(design)
    messages.success(request, f"{design} is deleted.")
    return redirect("workshop")


def _open_new(request: SignedInRequest, source: str | bytes) -> HttpResponse:
    try:
        return redirect(actions.create(request.user, source))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("workshop")


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0


def _version(design: Design, text: str | None) -> Version | None:
    number = _number(text)
    return get_object_or_404(design.versions, number=number) if number else None


def _check_posted(request: SignedInRequest) -> Inspection:
    try:
        return actions.check(actions.as_text(request.POST.get("source", "")))
    except Refusal as refusal:
        return Inspection((Problem(START, refusal.message),))

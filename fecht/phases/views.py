from hashlib import sha256
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from chronicles.live.presses import Refusal
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from chronicles.sheets.rules import copy_name
from fecht import access
from fecht.course.models import Fecht
from fecht.phases import actions, reading, words
from fecht.phases.drafts import Draft
from fecht.phases.forms import ListForm, PhaseForm
from fecht.phases.models import LIST_NAME_LENGTH, PhaseList
from fecht.phases.presets import PRESETS
from fecht.phases.rules import PLAIN
from fecht.phases.values import BadPhases

_SAVED_DRAFTS = "saved_phase_drafts"
_MOST_SAVED_DRAFTS = 20


@require_safe
@seated()
def lists(request: SignedInRequest, member: Member) -> HttpResponse:
    _check(member)
    saved = PhaseList.objects.filter(table=member.chronicle_id)
    context = {
        "member": member,
        "saved": [(each, each.is_editable_by(member)) for each in saved],
        "presets": PRESETS,
    }
    return render(request, "fecht/editor/lists.html", context)


@require_http_methods(["GET", "POST"])
@seated()
def edit(request: SignedInRequest, member: Member, list_id: UUID | None = None) -> HttpResponse:
    """Somebody else's list opens as a copy."""
    _check(member)
    saved = _saved(member, list_id) if list_id else None
    if request.method == "GET":
        return _page(request, member, *_opened(request, member, saved))
    form = ListForm(request.POST)
    if not form.is_valid():
        return _page(request, member, Draft((), None), form)
    draft = Draft(form.cleaned_data["phases"], form.cleaned_data["editing"])
    fields = PhaseForm(draft.phase, request.POST) if draft.phase else None
    if fields and not fields.is_valid():
        return _page(request, member, draft, form, fields)
    step, name = request.POST.get("step", ""), form.cleaned_data["list_name"]
    changed = (draft.with_phase(fields.phase) if fields else draft).after(step)
    try:
        reading.check_size(changed.phases)
        if step in ("save", "use"):
            over = saved if saved and saved.is_editable_by(member) else None
            return _save(request, member, name, changed, over, use=step == "use")
    except (Refusal, BadPhases) as error:
        form.add_error(getattr(error, "field", None), str(error))
        return _page(request, member, draft, form, fields)
    return _page(request, member, changed, _form_of(name, changed))


@require_POST
@seated()
def delete(request: SignedInRequest, member: Member, list_id: UUID) -> HttpResponse:
    saved = _saved(member, list_id)
    try:
        actions.delete(saved, member)
    except Refusal:
        raise PermissionDenied from None
    messages.success(request, f"{saved} is deleted.")
    return redirect("phase-lists", member.chronicle_id)


def _check(member: Member) -> None:
    if not access.may_write_phases(member):
        raise PermissionDenied


def _saved(member: Member, list_id: UUID) -> PhaseList:
    return get_object_or_404(PhaseList, table=member.chronicle_id, pk=list_id)


def _opened(
    request: SignedInRequest, member: Member, saved: PhaseList | None
) -> tuple[Draft, ListForm]:
    start = request.GET.get("from", "")
    if start == "json":
        return Draft((), None), ListForm()
    name, draft = "Our phases", Draft(PLAIN)
    if saved:
        name, draft = saved.name, Draft(saved.phases).after("0")
    elif start in PRESETS:
        name, draft = f"{PRESETS[start].name} (ours)", Draft(PRESETS[start].phases)
    elif start == "fecht" and (fecht := Fecht.objects.filter(table=member.chronicle_id).first()):
        draft = Draft(fecht.phases)
    if not (saved and saved.is_editable_by(member)):
        name = _free_name(member, name)
    return draft, _form_of(name, draft)


def _free_name(member: Member, name: str) -> str:
    taken = PhaseList.objects.filter(table=member.chronicle_id).values_list("name", flat=True)
    return copy_name(name, taken, LIST_NAME_LENGTH) if name in taken else name


def _form_of(name: str, draft: Draft) -> ListForm:
    json = reading.write(draft.phases)
    return ListForm(initial={"list_name": name, "phases": json, "editing": draft.editing})


def _save(
    request: SignedInRequest,
    member: Member,
    name: str,
    draft: Draft,
    over: PhaseList | None,
    *,
    use: bool,
) -> HttpResponse:
    if not name:
        raise Refusal("Give the list a name.", field="list_name")
    actions.save(member, name, draft.phases, over=over, use=use)
    # The editor's next page tells the browser which of the drafts that it keeps are done with.
    saved_drafts = [request.POST.get("draft", "")[:16], *request.session.get(_SAVED_DRAFTS, [])]
    request.session[_SAVED_DRAFTS] = saved_drafts[:_MOST_SAVED_DRAFTS]
    if use:
        return redirect(member.chronicle)
    messages.success(request, f"{name} is saved. Choose it when you start a fecht.")
    return redirect("phase-lists", member.chronicle_id)


def _page(
    request: SignedInRequest,
    member: Member,
    draft: Draft,
    form: ListForm,
    fields: PhaseForm | None = None,
) -> HttpResponse:
    fecht = Fecht.objects.filter(table=member.chronicle_id).first()
    # The first page's digest travels with the form, to tell whether anything has changed since.
    shown = f"{form['list_name'].value() or ''}\n{reading.write(draft.phases)}"
    digest = sha256(shown.encode(errors="replace")).hexdigest()
    opened = request.POST.get("opened", digest)
    context: dict[str, Any] = {
        "opened": opened,
        "unsaved": form.is_bound or opened != digest,
        "saved_drafts": request.session.get(_SAVED_DRAFTS, []),
        "member": member,
        "form": form,
        "draft": draft,
        "outline": words.outline(draft.phases),
        "can_use": fecht and access.directs(fecht, member),
    }
    if draft.phase:
        fields = fields or PhaseForm(draft.phase)
        context |= {"fields": fields, "preview": words.preview(fields.phase)}
    return render(request, "fecht/editor/editor.html", context)

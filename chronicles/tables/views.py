from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from chronicles.live.presses import Refusal
from chronicles.live.viewers import Who
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from chronicles.tables import actions
from chronicles.tables.forms import ChronicleForm, DeleteForm, SettingsForm


def new(request: SignedInRequest) -> HttpResponse:
    form = ChronicleForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(actions.open_table(request.user, **form.cleaned_data).chronicle)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "chronicles/tables/new.html", {"form": form})


@seated(Who.STORYTELLERS)
def settings(request: SignedInRequest, member: Member) -> HttpResponse:
    chronicle = member.chronicle
    initial = {"name": chronicle.name, "requires_approval": bool(chronicle.table.approval_since)}
    form = SettingsForm(request.POST or None, initial=initial)
    if form.is_valid():
        actions.rename(chronicle, form.cleaned_data["name"])
        if "requires_approval" in form.changed_data:
            actions.require_approval(chronicle, is_required=form.cleaned_data["requires_approval"])
        return redirect(chronicle)
    context = {"chronicle": chronicle, "form": form}
    return render(request, "chronicles/tables/settings.html", context)


@seated(Who.STORYTELLERS)
def delete(request: SignedInRequest, member: Member) -> HttpResponse:
    chronicle = member.chronicle
    form = DeleteForm(request.POST or None, chronicle=chronicle)
    if form.is_valid():
        actions.delete(chronicle)
        messages.success(request, f"{chronicle} is deleted.")
        return redirect("home")
    return render(request, "chronicles/tables/delete.html", {"chronicle": chronicle, "form": form})

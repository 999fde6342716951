"""The ways to a table. Chat apps fetch links to preview them, so a GET uses nothing up."""

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from chronicles.live.presses import Refusal
from chronicles.members import accounts, actions, seats
from chronicles.members.forms import JoinForm
from chronicles.members.models import Chronicle, User
from chronicles.members.pasted_links import PastedLinkForm
from chronicles.receipts.middleware import lost_sign_in


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    if not (user := _visitor(request)):
        return render(request, "chronicles/members/welcome.html", {"form": PastedLinkForm(request)})
    accounts.renew_session(request)
    held = user.seats.select_related("chronicle").order_by("-joined_at")
    return render(request, "chronicles/members/home.html", {"seats": held})


@login_not_required
def paste_link(request: HttpRequest) -> HttpResponse:
    form = PastedLinkForm(request, request.POST or None)
    if form.is_valid():
        return redirect(form.cleaned_data["link"])
    return render(request, "chronicles/members/paste_link.html", {"form": form})


@login_not_required
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not (chronicle := Chronicle.objects.filter(invitation=token).first()):
        return render(request, "chronicles/members/invitation_spent.html", status=404)
    visitor = _visitor(request)
    if visitor and chronicle.members.filter(user=visitor).exists():
        return redirect(chronicle)
    form = JoinForm(request.POST or None, initial={"name": str(visitor or "")})
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            with transaction.atomic():
                member = actions.join(chronicle, visitor or accounts.make_guest(name), name)
        except Refusal as refusal:
            form.add_error(refusal.field, refusal.message)
        else:
            accounts.sign_in_as(request, member.user)
            return redirect(chronicle)
    return render(request, "chronicles/members/join.html", {"chronicle": chronicle, "form": form})


@login_not_required
@never_cache
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    visitor = _visitor(request)
    link = seats.find_link(token)
    if link and request.method != "POST":
        signs_out = visitor and seats.taker(link, visitor) != visitor
        context = {"member": link.member, "signs_out": signs_out}
        return render(request, "chronicles/members/take_seat.html", context)
    if link and (user := seats.take(link, visitor)):
        accounts.sign_in_as(request, user)
        return redirect(link.member.chronicle)
    if request.method == "GET" and lost_sign_in(request):
        return render(request, "chronicles/members/take_seat_again.html")
    return render(request, "chronicles/members/seat_link_spent.html", status=404)


def _visitor(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None

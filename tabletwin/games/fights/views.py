"""“How this fight goes”, as a dialog of the table."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chronicles.live.snapshots import Snapshot
from chronicles.members.access import SignedInRequest, seated
from chronicles.members.models import Member
from fecht.board.loaders import load_fecht
from initiative.forms import FillForm
from initiative.panels import entries_seen, load_filling
from initiative.rules.scoring import RULES, Options
from tabletwin.games.fights import order, phases
from tabletwin.games.fights.telling import Telling


@require_safe
@never_cache
@seated()
def fecht(request: SignedInRequest, member: Member) -> HttpResponse:
    if not (running := load_fecht(Snapshot(member.chronicle_id))):
        return HttpResponse("No fecht is running.", content_type="text/plain", status=404)
    return _dialog(request, phases.tell(running.phases, running.sides))


@require_safe
@never_cache
@seated()
def turn_order(request: SignedInRequest, member: Member) -> HttpResponse:
    """Players learn the rule once they see a player character in the order, with its working.

    Before that it would give away a fight that is being prepared, or an NPC's pool.
    """
    form = FillForm(request.GET, table=member.chronicle.table, member=member)
    # A storyteller reads what they have chosen, before filling by it or even naming its pool.
    if member.is_storyteller and set(form.errors) <= {"pool"}:
        chosen = form.cleaned_data
        pool = chosen.get("pool", "the traits that the storyteller names")
        options = Options(pool, chosen["counting"], chosen["subtracts_wounds"])
        return _dialog(request, order.tell(RULES[chosen["rule"]], options, asks=chosen["asks"]))
    snapshot = Snapshot(member.chronicle_id)
    filling, seen = load_filling(snapshot), entries_seen(snapshot, member.as_viewer())
    may_know = member.is_storyteller or any(entry.is_player_character for entry in seen)
    if filling and filling.in_force and may_know:
        return _dialog(request, order.tell(filling.rule, filling.options, asks=filling.asks))
    return _dialog(request, order.tell(None, Options()))


def _dialog(request: SignedInRequest, telling: Telling) -> HttpResponse:
    context = {"outline": telling.outline, "book": telling.rulebook}
    return render(request, "games/fights/dialog.html", context)

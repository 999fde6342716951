from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from kombu.exceptions import OperationalError

from chronicles.live.presses import Refusal
from chronicles.members.access import SignedInRequest
from tabletwin.games.computer.playtest import action_names
from tabletwin.games.loading import load
from tabletwin.games.workshop import charts, playtests
from tabletwin.games.workshop.forms import PLAYERS, PlaytestForm
from tabletwin.games.workshop.models import Playtest
from tabletwin.games.workshop.tasks import run_playtest
from tabletwin.games.workshop.views import own


def new(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    design = own(request, design_id)
    version = design.playable
    form = version and PlaytestForm(request.POST or None, model=load(version.source))
    if version and form and form.is_valid():
        data = form.cleaned_data
        try:
            playtest = playtests.start(version, data["options"], data["players"], data["games"])
            run_playtest.delay(str(playtest.pk))
            return redirect(playtest)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        except OperationalError:
            playtests.discard(playtest)
            form.add_error(None, "The site’s workers cannot be reached just now. Try again soon.")
    earlier = Playtest.objects.filter(version__design=design).select_related("version")[:20]
    context = {"design": design, "form": form, "earlier": earlier}
    return render(request, "games/workshop/new_playtest.html", context)


@never_cache
def report(request: SignedInRequest, playtest_id: UUID) -> HttpResponse:
    """A POST cancels it."""
    playtest = get_object_or_404(Playtest, pk=playtest_id, version__design__owner=request.user)
    if request.method == "POST":
        playtests.cancel(playtest)
        return redirect(playtest)
    context = {"playtest": playtest, "design": playtest.version.design}
    return render(request, "games/workshop/playtest.html", context | _charts(playtest))


def _charts(playtest: Playtest) -> dict[str, object]:
    tally, games = playtest.tally, playtest.played
    if not games:
        return {}
    seats = [f"Player {n} ({dict(PLAYERS)[p].lower()})" for n, p in enumerate(playtest.players, 1)]
    results = {label: tally[f"wins {seat}"] for seat, label in enumerate(seats)}
    unwon = {"Draws": tally["draws"], "Lost together": tally["lost_together"]}
    results |= {label: count for label, count in unwon.items() if count}
    model, taken = load(playtest.version.source), charts.counts(tally, "action ")
    # The first release counted all the actions of one name together.
    actions = {
        name if name in taken else action.name: action
        for action, name in action_names(model).items()
    }
    if len(seats) == 1 and not any(results.values()):
        results = {}
    return {
        "wins": [charts.share(label, count, games) for label, count in results.items()],
        "lengths": charts.histogram(tally, "length "),
        "scores": {
            label: histogram
            for seat, label in enumerate(seats)
            if (histogram := charts.histogram(tally, f"score {seat} "))
        },
        "never": [action for name, action in actions.items() if not taken.get(name)],
        "taken": [
            (action.label + name.removeprefix(action.name), taken[name] / games)
            for name, action in actions.items()
            if taken.get(name)
        ],
    }

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from kombu.exceptions import OperationalError

from chronicles.live.presses import Refusal
from chronicles.members.access import SignedInRequest
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load
from tabletwin.games.matches.seating import Seat
from tabletwin.games.matches.views import replayed
from tabletwin.games.reading.english import capital
from tabletwin.games.workshop import playtests
from tabletwin.games.workshop.forms import TrialsForm
from tabletwin.games.workshop.models import Playtest
from tabletwin.games.workshop.reports.comparing import comparison
from tabletwin.games.workshop.reports.findings import Findings, player_label
from tabletwin.games.workshop.reports.running import REPLAYS
from tabletwin.games.workshop.tasks import run_playtest
from tabletwin.games.workshop.views import own


def new(request: SignedInRequest, design_id: UUID) -> HttpResponse:
    design = own(request, design_id)
    form = design.playable and TrialsForm(request.POST or None, version=design.playable)
    if form and form.is_valid():
        try:
            data = form.cleaned_data
            playtest = playtests.start_trials(data["trials"], data["games"])
            run_playtest.delay(str(playtest.pk))
            return redirect(playtest)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        except OperationalError:
            playtests.discard(playtest)
            form.add_error(None, "The site’s workers cannot be reached just now. Try again soon.")
    earlier = Playtest.objects.filter(version__design=design, first=None).select_related("version")
    context = {
        "design": design,
        "form": form,
        "newest": design.versions.latest("number"),
        "earlier": earlier.defer("tally", "replays", "version__source")[:20],
    }
    return render(request, "games/workshop/new_playtest.html", context)


@never_cache
def report(request: SignedInRequest, playtest_id: UUID) -> HttpResponse:
    """A POST cancels it."""
    playtest = _own(request, playtest_id)
    if request.method == "POST":
        playtests.cancel(playtest)
        return redirect(playtest)
    compared = playtests.with_those_compared(playtest.first_id or playtest.pk)
    found = {each: _findings(each) for each in compared.select_related("version").defer("replays")}
    context = {
        "playtest": playtest,
        "design": playtest.version.design,
        "played": sum(each.played for each in found),
        "games": sum(each.games for each in found),
        "compared": list(found) if len(found) > 1 else [],
        "comparison": list(comparison([found[each] for each in found if each.played])),
        "found": found[playtest] if playtest.played else None,
        "conditions": _conditions(playtest),
        "replays": [
            (kind, title, playtest.replays[kind]["about"])
            for kind, title in REPLAYS.items()
            if kind in playtest.replays
        ],
    }
    return render(request, "games/workshop/playtest.html", context)


@require_safe
def replay(request: SignedInRequest, playtest_id: UUID, kind: str) -> HttpResponse:
    """With every seat's cards face up."""
    playtest = _own(request, playtest_id)
    if not (kept := playtest.replays.get(kind)):
        raise Http404
    match = Match.load(load(playtest.version.source), kept["match"])
    seats = [
        Seat(index, player, f"Player {index + 1}", is_vacant=False)
        for index, player in enumerate(kept["players"])
    ]
    context = replayed(request, match, seats, tuple(range(len(seats))))
    about = {"playtest": playtest, "title": REPLAYS[kind], "about": kept["about"]}
    return render(request, "games/workshop/replay.html", context | about)


def _own(request: SignedInRequest, playtest_id: UUID) -> Playtest:
    return get_object_or_404(Playtest, pk=playtest_id, version__design__owner=request.user)


def _findings(playtest: Playtest) -> Findings:
    model = load(playtest.version.source)
    return Findings(model, playtest.tally, playtest.players, playtest.rotates, playtest.label)


def _conditions(playtest: Playtest) -> list[str]:
    setup = playtest.trial.setup()
    players = " against ".join(
        player_label(name).lower() for name in dict.fromkeys(playtest.players)
    )
    options = [
        f"{capital(option.label)}: {', '.join(value.label for value in setup.chosen[name])}"
        for name, option in setup.model.options.items()
        if not (option.per_player and playtest.rotates)
    ]
    return [capital(players), *options, *(["Seats rotated"] if playtest.rotates else [])]

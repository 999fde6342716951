"""A match's own pages. They read the model that it began with, whatever became of the game."""

import json
from collections.abc import Sequence
from itertools import islice
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from chronicles.live.viewers import Who
from chronicles.members.access import seated
from chronicles.members.models import Member
from tabletwin.games.explaining import Edition
from tabletwin.games.matches import actions
from tabletwin.games.matches.drawing.scene import scene
from tabletwin.games.matches.models import Match
from tabletwin.games.matches.positions import Position, position_of
from tabletwin.games.matches.seating import Seat, seating
from tabletwin.games.pages import flowchart_page, rules_page

NAV = "games/matches/nav.html"


@require_safe
@seated()
def rules(request: HttpRequest, member: Member) -> HttpResponse:
    match = get_object_or_404(Match, table=member.chronicle_id)
    return rules_page(request, match.model, NAV, _edition(match), match=match)


@require_safe
@seated()
def flowchart(request: HttpRequest, member: Member) -> HttpResponse:
    match = get_object_or_404(Match, table=member.chronicle_id)
    return flowchart_page(request, match.model, NAV, _edition(match), match=match)


@require_safe
@seated()
def replay(request: HttpRequest, member: Member) -> HttpResponse:
    """Each step is shown as this member's seats saw it at the time."""
    match = get_object_or_404(Match, table=member.chronicle_id, record__isnull=False)
    seats = seating(match.seats, member.chronicle.members.all())
    context = replayed(request, position_of(match), seats, match.seats_of(member.pk))
    return render(request, "games/matches/replay.html", {**context, "match": match})


@seated(Who.STORYTELLERS)
def resume(request: HttpRequest, member: Member, kept_id: UUID) -> HttpResponse:
    """A GET comes from somebody who pressed Resume, and had to sign in first."""
    is_done = request.method == "POST" and actions.resume(member, kept_id)
    return redirect(member.chronicle.get_absolute_url() + ("" if is_done else "#games"))


def replayed(
    request: HttpRequest, now: Position, seats: Sequence[Seat], own: tuple[int, ...]
) -> dict[str, Any]:
    """The context of `replay_steps.html`, at the step that the request asks for."""
    last = sum(seat is not None for seat, _ in now.moves)
    try:
        step = min(max(int(request.GET.get("step", 0)), 0), last)
    except ValueError:
        step = 0
    then = next(islice(now.history(), step, None))
    steps = {"step_number": step, "last": last, "back": max(step - 1, 0), "on": min(step + 1, last)}
    return scene(then, seats, own, is_replay=True) | steps


def _edition(match: Match) -> Edition:
    return Edition(match.source, json.dumps(match.options))

"""The actions of a playtest. It goes batch by batch, so that several take turns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta
from secrets import randbits
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from chronicles.live.presses import Refusal
from tabletwin.games import heavy
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.language.problems import ModelError
from tabletwin.games.workshop import batches
from tabletwin.games.workshop.models import Playtest, Version
from tabletwin.games.workshop.reports.trials import Trial

MOST_AT_ONCE = 4
MOST_FOR_ONE_PERSON = 1
SECONDS_FOR_ONE_GAME = 180
PATIENCE = timedelta(seconds=20)


def running() -> QuerySet[Playtest]:
    lately = timezone.now() - Playtest.LAPSES_AFTER
    return Playtest.objects.filter(state=Playtest.State.RUNNING, moved_at__gt=lately, first=None)


def with_those_compared(first_id: UUID) -> QuerySet[Playtest]:
    return Playtest.objects.filter(Q(pk=first_id) | Q(first=first_id)).order_by("position")


def start(
    version: Version, options: Mapping[str, Any], players: Sequence[str], games: int
) -> Playtest:
    return start_trials([(version, Trial(version.source, options, players, randbits(31)))], games)


@transaction.atomic
def start_trials(trials: Sequence[tuple[Version, Trial]], games: int) -> Playtest:
    """Gives the first, which stands for them all."""
    owner = trials[0][0].design.owner_id
    if running().filter(version__design__owner=owner).count() >= MOST_FOR_ONE_PERSON:
        raise Refusal("You have a playtest running. Wait for it, or cancel it.")
    if running().count() >= MOST_AT_ONCE:
        raise Refusal(f"This site runs at most {MOST_AT_ONCE} playtests at once. Try again soon.")
    made: list[Playtest] = []
    for position, (version, trial) in enumerate(trials):
        playtest = version.playtests.create(
            options=trial.options,
            players=trial.players,
            seed=trial.seed,
            rotates=trial.rotates,
            label=trial.label,
            games=games,
            position=position,
            first=made[0] if made else None,
        )
        made.append(playtest)
    return made[0]


def stalled() -> list[tuple[UUID, int | None]]:
    """Those that may have lost their task, as in a restart, each with the games it has played."""
    waiting = running().filter(moved_at__lt=timezone.now() - PATIENCE)
    return [(pk, played(pk)) for pk in waiting.values_list("pk", flat=True)]


def played(playtest_id: UUID) -> int | None:
    each = [playtest.played for playtest in _still_running(playtest_id).only("tally")]
    return sum(each) if each else None


def cancel(playtest: Playtest) -> None:
    _still_running(playtest.first_id or playtest.pk).update(state=Playtest.State.CANCELLED)


def discard(playtest: Playtest) -> None:
    """For one that no worker was told of, which would otherwise block the next."""
    playtest.delete()


def play_a_batch(playtest_id: UUID) -> bool:
    """Whether there is more to play. In a comparison, the one that is furthest behind goes on."""
    rows = _still_running(playtest_id)
    if not (compared := list(rows.select_related("version"))):
        return False
    playtest = min(compared, key=lambda each: each.played)
    try:
        batch, playtest.replays = heavy.PLAYTESTS.run(
            batches.play_on,
            playtest.trial,
            playtest.played,
            playtest.games,
            playtest.replays,
            seconds=SECONDS_FOR_ONE_GAME,
            cancelled=lambda: not rows.exists(),
        )
    except heavy.Cancelled:
        return False
    except (ModelError, NotAllowed, heavy.TooHeavy) as error:
        problem = f"{error} ({playtest.label})" if playtest.label else str(error)
        rows.update(state=Playtest.State.FAILED, problem=problem)
        return False
    playtest.tally = Counter(playtest.tally)
    playtest.tally.update(batch)
    is_done = all(each.played >= each.games for each in compared)
    state = Playtest.State.DONE if is_done else Playtest.State.RUNNING
    with transaction.atomic():
        rows.filter(pk=playtest.pk).update(tally=playtest.tally, replays=playtest.replays)
        return bool(rows.update(state=state, moved_at=timezone.now())) and not is_done


def _still_running(playtest_id: UUID) -> QuerySet[Playtest]:
    return with_those_compared(playtest_id).filter(state=Playtest.State.RUNNING)

"""The actions of a playtest. It goes batch by batch, so that several take turns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from chronicles.live.presses import Refusal
from tabletwin.games import heavy
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.language.problems import ModelError
from tabletwin.games.workshop import batches
from tabletwin.games.workshop.models import Playtest, Version

MOST_AT_ONCE = 4
MOST_FOR_ONE_PERSON = 1
SECONDS_FOR_ONE_GAME = 180
PATIENCE = timedelta(seconds=20)


def running() -> QuerySet[Playtest]:
    lately = timezone.now() - Playtest.LAPSES_AFTER
    return Playtest.objects.filter(state=Playtest.State.RUNNING, moved_at__gt=lately)


@transaction.atomic
def start(
    version: Version, options: Mapping[str, Any], players: Sequence[str], games: int
) -> Playtest:
    if (
        running().filter(version__design__owner=version.design.owner_id).count()
        >= MOST_FOR_ONE_PERSON
    ):
        raise Refusal("You have a playtest running. Wait for it, or cancel it.")
    if running().count() >= MOST_AT_ONCE:
        raise Refusal(f"This site runs at most {MOST_AT_ONCE} playtests at once. Try again soon.")
    return version.playtests.create(options=options, players=players, games=games)


def stalled() -> list[tuple[UUID, int]]:
    """Those that may have lost their task, as in a restart, each with the games it has played."""
    waiting = running().filter(moved_at__lt=timezone.now() - PATIENCE)
    return [(playtest.pk, playtest.played) for playtest in waiting.only("tally")]


def played(playtest_id: UUID) -> int | None:
    playtest = _still_running(playtest_id).only("tally").first()
    return playtest.played if playtest else None


def cancel(playtest: Playtest) -> None:
    _still_running(playtest.pk).update(state=Playtest.State.CANCELLED)


def discard(playtest: Playtest) -> None:
    """For one that no worker was told of, which would otherwise block the next."""
    playtest.delete()


def play_a_batch(playtest_id: UUID) -> bool:
    """Whether there is more to play."""
    row = _still_running(playtest_id)
    if not (playtest := row.select_related("version").first()):
        return False
    try:
        batch = heavy.PLAYTESTS.run(
            batches.play,
            playtest.version.source,
            playtest.options,
            playtest.players,
            playtest.games - playtest.played,
            seconds=SECONDS_FOR_ONE_GAME,
            cancelled=lambda: not row.exists(),
        )
    except heavy.Cancelled:
        return False
    except (ModelError, NotAllowed, heavy.TooHeavy) as error:
        row.update(state=Playtest.State.FAILED, problem=str(error))
        return False
    tally = Counter(playtest.tally)
    tally.update(batch)
    is_done = tally["games"] >= playtest.games
    state = Playtest.State.DONE if is_done else Playtest.State.RUNNING
    return bool(row.update(tally=tally, state=state, moved_at=timezone.now())) and not is_done


def _still_running(playtest_id: UUID) -> QuerySet[Playtest]:
    return Playtest.objects.filter(pk=playtest_id, state=Playtest.State.RUNNING)

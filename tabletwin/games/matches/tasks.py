"""Each task makes one move and the next joins the end of the queue, so tables take turns."""

import logging
import random
from uuid import UUID

from celery import shared_task
from django.db import OperationalError

from tabletwin.games import heavy
from tabletwin.games.computer.search import STRENGTHS
from tabletwin.games.language.problems import ModelError
from tabletwin.games.matches import actions
from tabletwin.games.matches.models import Match
from tabletwin.games.matches.positions import position_of
from tabletwin.games.matches.thinking import think

logger = logging.getLogger(__name__)

SPARE_SECONDS = 10  # For a child to start and to replay the match.


@shared_task
def make_move(table_id: str, turn: str) -> None:
    match = Match.objects.filter(table=UUID(table_id), turn=turn, table__paused_at=None).first()
    if match and (seat := actions.computer_to_move(match)) is not None:
        actions.move_for_computer(UUID(table_id), UUID(turn), seat, _chosen(match, seat))


@shared_task
def resume_moves() -> None:
    try:
        actions.resume_moves()
    except OperationalError as error:
        logger.warning("Computer moves were not resumed this time: %s", error)


def _chosen(match: Match, seat: int) -> str:
    keys = [choice.key for choice in position_of(match).choices(seat) if not choice.reason]
    if len(keys) == 1:
        return keys[0]
    strength = match.seats[seat]
    seconds = STRENGTHS[strength].seconds + SPARE_SECONDS
    try:
        return heavy.MOVES.run(think, match.source, match.record, seat, strength, seconds=seconds)
    except (heavy.TooHeavy, ModelError) as error:
        logger.warning("The computer moved at random: %s", error)
        return random.choice(keys)

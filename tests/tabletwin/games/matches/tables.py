"""Matches on the cast's table."""

from random import Random

from tabletwin.games.loading import shipped_source
from tabletwin.games.matches import actions
from tabletwin.games.matches.models import Match
from tabletwin.games.matches.positions import position_of


def current(cast):
    return Match.objects.get(table=cast.table)


def set_up(cast, game, *holders, source=None, **options):
    """Each holder is one of the cast, or the computer's strength."""
    Match.objects.filter(table=cast.table).delete()
    match = actions.open_match(cast.table, source or shipped_source(game), game)
    for option, value in options.items():
        actions.choose_option(match, cast.storyteller.member, option, value, 0)
    match.seats = [each if isinstance(each, str) else str(each.member.pk) for each in holders]
    match.save()
    return match


def started(cast, game, *holders, **options):
    actions.start(set_up(cast, game, *holders, **options))
    return current(cast)


def move_of(cast, seat, key):
    match = current(cast)
    return {"match": match, "turn": match.turn, "seat": seat, "move": key}


def play(cast, person, *keys):
    for key in keys:
        seat = position_of(current(cast)).waiting[0]
        person.presses("match.move", **move_of(cast, seat, key))


def random_positions(position, seed=0):
    chance = Random(seed)
    while position.waiting:
        yield position
        seat = position.waiting[0]
        keys = [choice.key for choice in position.choices(seat) if not choice.reason]
        position = position.play(seat, chance.choice(keys), chance)
    yield position

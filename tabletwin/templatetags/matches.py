"""The start page lies below the games, so it learns of matches through its template."""

from collections.abc import Iterable

from django import template

from chronicles.members.models import Member, User
from tabletwin.games.matches.queries import Standing, standings

register = template.Library()


@register.simple_tag
def with_matches(seats: Iterable[Member], user: User) -> list[tuple[Member, Standing | None]]:
    """Tables where it is this person's move come first."""
    found = standings(user)
    pairs = [(seat, found.get(seat.chronicle_id)) for seat in seats]
    return sorted(pairs, key=lambda pair: not (pair[1] and pair[1].is_their_move))

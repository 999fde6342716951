"""A person's matches, for the pages outside their tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.urls import reverse

from chronicles.members.models import Member, User
from tabletwin.games.matches.models import KeptMatch, Match
from tabletwin.games.matches.positions import position_of


@dataclass(frozen=True)
class Standing:
    """A match, as it stands for one member of its table."""

    match: Match
    is_playing: bool
    is_their_move: bool


@dataclass(frozen=True)
class WayBack:
    """To an unfinished match. The address of one that is kept takes a POST, which picks it up."""

    address: str
    is_kept: bool = False


def awaited_in(match: Match) -> Sequence[int]:
    if match.awaited is not None:
        return list(match.awaited)
    return position_of(match).waiting if match.record else ()


def standings(user: User) -> dict[UUID, Standing]:
    """By table, with those that wait for this person first."""
    members = dict(Member.objects.filter(user=user).values_list("chronicle", "pk"))
    matches = Match.objects.filter(table__in=members).defer("record", "source")
    found = []
    for match in matches.order_by("-table__chronicle__created_at"):
        own, awaited = match.seats_of(members[match.table_id]), awaited_in(match)
        found.append(Standing(match, bool(own and awaited), not set(own).isdisjoint(awaited)))
    found.sort(key=lambda each: not each.is_their_move)
    return {each.match.table_id: each for each in found}


def to_resume(user: User) -> dict[str, WayBack]:
    """By the key of each game of which this person has an unfinished match."""
    ways: dict[str, WayBack] = {}
    for table_id, standing in standings(user).items():
        if standing.is_playing:
            ways.setdefault(standing.match.key, WayBack(reverse("table", args=[table_id])))
    told = Member.objects.filter(user=user, role=Member.Role.STORYTELLER).values("chronicle")
    for kept in KeptMatch.objects.filter(table__in=told).only("key", "table"):
        address = reverse("match-resume", args=[kept.table_id, kept.pk])
        ways.setdefault(kept.key, WayBack(address, is_kept=True))
    return ways

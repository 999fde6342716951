"""The games that somebody may read and play: the shipped ones, the shared ones and their own."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from chronicles.members.models import User
from tabletwin.games.loading import load, shipped_names, shipped_source
from tabletwin.games.reading.genres import genres_of
from tabletwin.games.workshop.inspection import Summary, seats_of, summarise
from tabletwin.games.workshop.models import Design


@dataclass(frozen=True)
class Listed:
    key: str
    source: str
    summary: Summary
    design: Design | None = None

    @property
    def name(self) -> str:
        return self.summary["name"]

    @property
    def seats(self) -> list[int]:
        return self.summary.get("seats") or seats_of(load(self.source))

    @property
    def genres(self) -> list[str]:
        return self.summary["genres"] if "genres" in self.summary else genres_of(load(self.source))

    @property
    def digest(self) -> str:
        """It changes with the model, so that a browser may keep the picture."""
        return sha256(self.source.encode()).hexdigest()[:12]


def available(user: User | AnonymousUser) -> list[Listed]:
    shipped = sorted(map(_shipped, shipped_names()), key=lambda game: game.name)
    return [*shipped, *sorted(map(_listed, _designs(user)), key=lambda game: game.name)]


def find(user: User | AnonymousUser, key: str) -> Listed | None:
    if key in shipped_names():
        return _shipped(key)
    try:
        design = _designs(user).filter(pk=UUID(key)).first()
    except ValueError:
        return None
    return _listed(design) if design else None


def _designs(user: User | AnonymousUser) -> QuerySet[Design]:
    if not user.is_authenticated:
        return Design.objects.none()
    shared = Q(is_shared=True, published__isnull=False)
    designs = Design.objects.filter(shared | Q(owner=user, playable__isnull=False))
    return designs.select_related("playable", "published", "owner")


@cache
def _shipped(name: str) -> Listed:
    source = shipped_source(name)
    return Listed(name, source, summarise(load(source)))


def _listed(design: Design) -> Listed:
    """Once it is shared, its owner's library shows what everybody's does."""
    version = design.published if design.is_shared and design.published else design.playable
    assert version
    assert version.summary
    return Listed(str(design.pk), version.source, version.summary, design)

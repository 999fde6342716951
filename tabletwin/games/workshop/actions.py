from django.db import transaction

from chronicles.live.presses import Refusal
from chronicles.members.models import User
from tabletwin.games import heavy
from tabletwin.games.language.parsing import decode
from tabletwin.games.language.problems import START, ModelError, Problem
from tabletwin.games.workshop.inspection import Inspection, inspect
from tabletwin.games.workshop.models import NAME_LENGTH, Design, Version

MOST_DESIGNS = 200
VERSIONS_KEPT = 500
SECONDS_TO_CHECK = 10


class SavedElsewhere(Refusal):
    def __init__(self, newest: Version) -> None:
        super().__init__(f"{newest} was saved from another tab since this one was opened.")
        self.newest = newest


def as_text(source: str | bytes) -> str:
    """Refuses only what cannot be kept as a draft."""
    try:
        text = decode(source)
    except ModelError as error:
        raise Refusal(f"{error.problems[0].message} {error.problems[0].hint}") from None
    if "\0" in text:
        raise Refusal("That is not a text file.")
    return text


def check(source: str) -> Inspection:
    try:
        return heavy.CHECKS.run(inspect, source, seconds=SECONDS_TO_CHECK)
    except heavy.TooHeavy as error:
        return Inspection((Problem(START, str(error), "Make the model smaller."),))


def create(owner: User, source: str | bytes) -> Design:
    if Design.objects.filter(owner=owner).count() >= MOST_DESIGNS:
        raise Refusal(f"A workshop holds at most {MOST_DESIGNS} games. Delete one first.")
    found = check(text := as_text(source))
    with transaction.atomic():
        design = Design.objects.create(owner=owner, name="Untitled")
        _add_version(design, 1, text, found)
    return design


def save(design: Design, source: str, *, after: int) -> Version:
    """`after` is the version that the text was edited from. One with errors is saved too."""
    found = check(text := as_text(source))
    with transaction.atomic():
        design = Design.objects.select_for_update().get(pk=design.pk)
        newest = design.versions.latest("number")
        if newest.source == text:
            return newest
        if newest.number != after:
            raise SavedElsewhere(newest)
        return _add_version(design, newest.number + 1, text, found)


def share(design: Design, *, shared: bool) -> None:
    """Sharing publishes the last version that was saved without errors."""
    if shared and not design.playable_id:
        raise Refusal("Save a version without errors first.")
    design.is_shared, design.published = shared, design.playable if shared else None
    design.save(update_fields=["is_shared", "published"])


def publish(design: Design, version: Version) -> None:
    if not version.summary:
        raise Refusal(f"{version} has errors. Mend them first.")
    design.is_shared, design.published = True, version
    design.save(update_fields=["is_shared", "published"])


def delete(design: Design) -> None:
    design.delete()


def _add_version(design: Design, number: int, text: str, found: Inspection) -> Version:
    version = design.versions.create(number=number, source=text, summary=found.summary)
    if found.summary:
        design.name, design.playable = found.summary["name"][:NAME_LENGTH], version
        design.save(update_fields=["name", "playable"])
    in_use = [pk for pk in (design.playable_id, design.published_id) if pk]
    design.versions.filter(number__lte=number - VERSIONS_KEPT).exclude(pk__in=in_use).delete()
    return version

from collections.abc import Mapping
from typing import Any

from chronicles.counters.models import COUNTERS, REQUESTS, VALUES, ChangeRequest, Counter
from chronicles.live.limits import ensure_room
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Member

MOST_COUNTERS = 200


def create(counter: Counter) -> None:
    ensure_room(Counter.objects.filter(table=counter.table_id), MOST_COUNTERS)
    counter.save(force_insert=True)
    announce(counter.table_id, COUNTERS)


def edit(counter: Counter, fields: Mapping[str, Any]) -> None:
    """New limits pull the value inside them, which can be undone."""
    limits = (counter.shown_as, counter.lowest, counter.highest)
    for name, value in fields.items():
        setattr(counter, name, value)
    if counter.objection_to(counter.value):
        counter.previous_value = counter.value
        counter.previous_shown_as, counter.previous_lowest, counter.previous_highest = limits
        counter.value = min(max(counter.value, counter.floor), counter.ceiling)
    elif counter.previous_value is not None:
        if not counter.objection_to(counter.previous_value):
            counter.previous_shown_as = ""
        elif not counter.previous_shown_as:
            counter.previous_value = None
    counter.save()
    announce(counter.table_id, COUNTERS)


def set_value(counter: Counter, value: int, *, field: str | None = None) -> None:
    if objection := counter.objection_to(value):
        raise Refusal(objection, field=field)
    if value != counter.value:
        _store(counter, value, previous=counter.value)


def step(counter: Counter, by: int, member: Member) -> None:
    if not (member.is_storyteller or counter.who_changes == Counter.Changes.PLAYERS):
        raise Refusal(f"Only the storyteller changes {counter}.")
    set_value(counter, counter.value + by)


def undo(counter: Counter, *, seen: int) -> None:
    """`seen` is the value that the presser meant to take back."""
    if counter.previous_value is None:
        raise Refusal("There is no change to undo.")
    if seen != counter.value:
        raise Refusal(f"{counter} has just changed again, so nothing was undone.")
    if counter.previous_shown_as:
        counter.shown_as = counter.previous_shown_as
        counter.lowest, counter.highest = counter.previous_lowest, counter.previous_highest
        announce(counter.table_id, COUNTERS)
    if objection := counter.objection_to(counter.previous_value):
        raise Refusal(objection)
    _store(counter, counter.previous_value, previous=None)


def pin(counter: Counter, *, pinned: bool) -> None:
    counter.pinned = pinned
    counter.save(update_fields=["pinned"])
    announce(counter.table_id, COUNTERS)


def delete(counter: Counter) -> None:
    counter.delete()
    announce(counter.table_id, COUNTERS)


def ask(counter: Counter, member: Member, by: int, reason: str = "") -> ChangeRequest:
    """A new request replaces the old under a new id, so a stale Accept cannot grant it unread."""
    if counter.who_changes != Counter.Changes.PLAYERS_ASK:
        raise Refusal(f"{counter} takes no requests.")
    if objection := counter.objection_to(counter.value + by):
        raise Refusal(objection, field="amount")
    counter.requests.filter(member=member).delete()
    announce(counter.table_id, REQUESTS)
    return counter.requests.create(table_id=counter.table_id, member=member, by=by, reason=reason)


def accept(request: ChangeRequest) -> None:
    set_value(request.counter, request.counter.value + request.by)
    _answer(request, ChangeRequest.State.ACCEPTED)


def decline(request: ChangeRequest) -> None:
    _answer(request, ChangeRequest.State.DECLINED)


def dismiss(request: ChangeRequest) -> None:
    request.delete()
    announce(request.table_id, REQUESTS)


def _store(counter: Counter, value: int, *, previous: int | None) -> None:
    changed = ["value", "previous_value"]
    if counter.previous_shown_as:
        changed += ["previous_shown_as", "shown_as", "lowest", "highest"]
    counter.value, counter.previous_value, counter.previous_shown_as = value, previous, ""
    counter.save(update_fields=changed)
    announce(counter.table_id, VALUES)


def _answer(request: ChangeRequest, state: ChangeRequest.State) -> None:
    request.state = state
    request.save(update_fields=["state"])
    announce(request.table_id, REQUESTS)

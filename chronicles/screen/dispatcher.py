"""The one way in for a press, whether it came over the socket or by POST."""

import logging
import time
from dataclasses import dataclass, field
from uuid import UUID

from django.db import InterfaceError, OperationalError, transaction
from django.http import QueryDict

from chronicles.live import pacing, tools
from chronicles.live.presses import Refusal, pressed_by
from chronicles.live.publishing import announcing_together
from chronicles.live.viewers import Viewer, Who
from chronicles.receipts import actions as receipts
from chronicles.receipts.models import Receipt
from chronicles.screen.admission import seated
from chronicles.tables.actions import lock

logger = logging.getLogger(__name__)

NOT_SEATED = "You no longer have a seat at this table."
NEVER_ARRIVED = "That did not reach the table. Try again."
NOT_YOURS = {
    Who.STORYTELLERS: "Only the storyteller can do that.",
    Who.PLAYERS: "Only a player can do that.",
}


@dataclass(frozen=True)
class Reply:
    """For the presser alone. `errors` go beside the fields that they name."""

    ok: bool
    message: str = ""
    errors: dict[str, list[str]] = field(default_factory=dict)


TOO_FAST = Reply(False, "That was too many presses at once. Wait a moment.")


_posting = pacing.Pacer()


def dispatch_posted(table_id: UUID, user_id: int, data: QueryDict) -> Reply:
    """A POST has no connection to count in, so it is counted by user.

    A press with a pace of its own is not counted at all: for a signal, that would be a trace.
    """
    press = tools.presses().get(data.get("press", ""))
    if (press and press.pace) or _posting.allows(str(user_id), pacing.USUAL, time.monotonic()):
        return dispatch(table_id, user_id, data)
    return TOO_FAST


def dispatch(table_id: UUID, user_id: int, data: QueryDict) -> Reply:
    try:
        with announcing_together(), transaction.atomic():
            return _press(table_id, user_id, data)
    except Refusal as refusal:
        if refusal.field:
            return Reply(False, errors={refusal.field: [refusal.message]})
        return Reply(False, refusal.message)
    except (OperationalError, InterfaceError) as error:
        logger.error("A press could not be saved: %s", error)
        return Reply(False, "The server could not save that: its database is away or full.")
    except Exception:
        logger.exception("A press failed.")
        return Reply(False, "Something went wrong on the server. Nothing changed.")


def _press(table_id: UUID, user_id: int, data: QueryDict) -> Reply:
    # The member is read under the lock, so a press cannot slip past their removal.
    table, member = lock(table_id), next(iter(seated(table_id, user_id)), None)
    if not (table and member):
        raise Refusal(NOT_SEATED)
    once = data.get("once", "")
    if once and (receipt := receipts.find(table_id, once)):
        return _reply_of(receipt)
    if not (press := tools.presses().get(data.get("press", ""))):
        raise Refusal("This table has no such press. Reload the page.")
    if not press.who.includes(is_storyteller=member.is_storyteller):
        raise Refusal(NOT_YOURS[press.who])
    form = press.form(data, table=table, member=member)
    if not form.is_valid():
        return Reply(False, errors={name: list(errors) for name, errors in form.errors.items()})
    with pressed_by(Viewer(member.is_storyteller, member_id=member.pk)):
        message = press.act(form) or ""
    if once:
        receipts.keep(table_id, once, message)
    return Reply(True, message)


@transaction.atomic
def outcome(table_id: UUID, once: str) -> Reply:
    """What became of a press whose reply was lost. One that has not landed now never will."""
    lock(table_id)
    return _reply_of(receipts.settle(table_id, once))


def _reply_of(receipt: Receipt) -> Reply:
    return Reply(True, receipt.message) if receipt.has_landed else Reply(False, NEVER_ARRIVED)

"""Who is told of signals: the table's screens, then settings.TABLETWIN_SIGNAL_OBSERVERS."""

import logging
from collections.abc import Iterable
from functools import cache
from typing import Literal, Protocol
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from chronicles.live.publishing import announce
from safety.signals.models import SIGNALS, Payload, Signal

logger = logging.getLogger(__name__)

SCREENS = f"{__name__}.Screens"


class SignalObserver(Protocol):
    def raised(self, signal: Payload) -> None: ...

    def seen(self, signal: Payload) -> None: ...


class Screens:
    """Has the banner drawn again. Each screen gets only what its viewer may see."""

    def raised(self, signal: Payload) -> None:
        announce(UUID(signal["table"]), SIGNALS)

    seen = raised


def tell(event: Literal["raised", "seen"], signals: Iterable[Signal]) -> None:
    """Once the transaction commits, so that no observer can lose a signal or invent one."""
    payloads = [signal.payload() for signal in signals]

    def tell_each() -> None:
        for path in [SCREENS, *settings.TABLETWIN_SIGNAL_OBSERVERS]:
            for payload in payloads:
                try:
                    getattr(_observer(path), event)(dict(payload))
                except Exception:
                    logger.exception("The observer %s failed. The signal is kept.", path)

    transaction.on_commit(tell_each)


@cache
def _observer(path: str) -> SignalObserver:
    observer: SignalObserver = import_string(path)()
    return observer

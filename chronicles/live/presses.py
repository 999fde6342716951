"""A press is a named thing that somebody at the table can do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.forms import BaseForm

from chronicles.live.pacing import Pace
from chronicles.live.viewers import Viewer, Who

FormT = TypeVar("FormT", bound=BaseForm)
Act = Callable[[FormT], str | None]

# Whose press is being carried out. A sheet's history names them, whichever action writes to it.
presser: ContextVar[Viewer | None] = ContextVar("presser", default=None)


@contextmanager
def pressed_by(viewer: Viewer) -> Iterator[None]:
    token = presser.set(viewer)
    try:
        yield
    finally:
        presser.reset(token)


class Refusal(Exception):
    """Why something cannot be done, in words for the person who tried. Nothing is saved."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


@dataclass(frozen=True)
class Press(Generic[FormT]):
    name: str
    form: type[FormT]
    act: Act[FormT]
    who: Who
    dialog: str | None
    pace: Pace | None


def press(
    name: str,
    form: type[FormT],
    *,
    who: Who = Who.STORYTELLERS,
    dialog: str | None = None,
    pace: Pace | None = None,
) -> Callable[[Act[FormT]], Press[FormT]]:
    """Make a press of a function that takes the valid form and calls one action.

    What the function returns is shown to the presser as a confirmation. `dialog` names the
    template that asks for the form's fields, if they are not on a panel. With a `pace` of its
    own it is counted apart, so no flood of other presses can hold back its first use.
    """
    return lambda act: Press(name, form, act, who, dialog, pace)

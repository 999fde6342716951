"""A command is typed into the table's message box, as in `/roll 3d6`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

LONGEST = 64_000

_TYPED = re.compile(r"([/!][a-z][a-z-]*)(.*)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Command:
    """`run` gets the message's form and the text after the name, and acts as a press does.

    Anybody at the table can type one, so its action checks who they are.
    """

    names: tuple[str, ...]
    usage: str
    does: str
    run: Callable[[Any, str], str | None]


def split(text: str) -> tuple[str, str] | None:
    """The name and the rest of a command, or None for an ordinary message."""
    typed = _TYPED.fullmatch(text)
    return (typed[1].lower(), typed[2].strip()) if typed else None

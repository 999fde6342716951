"""What is wrong with a model, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, NamedTuple


class Position(NamedTuple):
    """A line and a column, both counted from 1."""

    line: int
    column: int


START = Position(1, 1)


@dataclass(frozen=True)
class Problem:
    at: Position
    message: str
    hint: str = ""
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return f"line {self.at.line}, column {self.at.column}: {self.message} {self.hint}".strip()


class ModelError(Exception):
    """A model that cannot be played."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Fault(ModelError):
    """A model that went wrong during play."""


def error(at: Position, message: str, hint: str = "") -> ModelError:
    return ModelError(Problem(at, message, hint))


def fault(at: Position, message: str, hint: str = "") -> Fault:
    return Fault(Problem(at, message, hint))


def quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f"“{shown}…”" if len(text) > 60 else f"“{shown}”"


def suggestion(word: str, known: Iterable[str]) -> str:
    """A hint for a word that is not among the known ones."""
    names = list(known)
    folded = {name.casefold(): name for name in names[:500]}
    if close := get_close_matches(word[:60].casefold(), folded, n=1):
        return f"Did you mean {quoted(folded[close[0]])}?"
    if not names:
        return "The model declares none."
    return f"Choose from: {', '.join(names[:30])}{'…' if len(names) > 30 else '.'}"

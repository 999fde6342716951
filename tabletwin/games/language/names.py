"""What each name in a model stands for, while it is being read."""

import keyword
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tabletwin.games.language import limits
from tabletwin.games.language.document import Entry, check_name
from tabletwin.games.language.expressions import Type, Variable
from tabletwin.games.language.model import Named
from tabletwin.games.language.problems import ModelError, Position, Problem, error, quoted

RESERVED = ("me", "players", "others", "nobody", "true", "false")


@dataclass
class Names:
    declared: dict[str, Named] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    properties: dict[str, Type] = field(default_factory=dict)
    ranks: dict[str, set[int]] = field(default_factory=dict)  # What each can count as.
    texts: dict[tuple[Type, str], list[str]] = field(default_factory=dict)  # Of each property.
    subflows: dict[str, tuple[Variable, ...]] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    errors: list[Problem] = field(default_factory=list)
    size: int = 0  # Of all expressions so far, with their terms written out.
    deepest: int = 0
    of_places: dict[str, Type] = field(default_factory=dict)  # The properties of named places.
    sights: dict[str, Entry] = field(default_factory=dict)  # To read once the terms are known.

    def declare(self, thing: Named) -> None:
        self._check_free(thing.name, thing.at)
        self.declared[thing.name] = thing

    def bind(
        self, name: str, kind: Type, at: Position, label: str = "", *, can_be_set: bool = False
    ) -> Variable:
        self._check_free(check_name(name, at), at)
        self.variables[name] = Variable(name, label or name.replace("_", " "), kind, can_be_set)
        return self.variables[name]

    def _check_free(self, name: str, at: Position) -> None:
        if name in RESERVED or keyword.iskeyword(name):
            raise error(at, f"{quoted(name)} is a word of the language.", "Choose another name.")
        if other := self.declared.get(name):
            message = f"{quoted(name)} already names something on line {other.at.line}."
            raise error(at, message, "Choose another name.")

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = dict(self.variables)
        try:
            yield
        finally:
            self.variables = outer

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        """Reads on after a mistake, so that an author sees several at once."""
        try:
            yield
        except ModelError as found:
            self.errors.extend(found.problems)
            if len(self.errors) >= limits.ERRORS or self.size > limits.PROGRAM_SIZE:
                self.stop_at_errors()

    def stop_at_errors(self) -> None:
        if self.errors:
            in_order = sorted(dict.fromkeys(self.errors), key=lambda problem: problem.at)
            self.errors = in_order[: limits.ERRORS]
            raise ModelError(*self.errors)

"""A forgiving view of parsed JSON, which knows where it is and what of it has been read."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from typing import Any

from chronicles.sheets.names import key
from chronicles.sheets.schema import BadSheet

Trail = tuple[str | int, ...]

_BREAK = re.compile(
    r"<[bh]r\s*/?>|</(?:p|div|li|h\d|tr|dd|caption|blockquote|section)>", re.IGNORECASE
)
_CELL_END = re.compile(r"(?:</p>\s*)?</(?:t[dh]|dt)>\s*", re.IGNORECASE)
# Foundry's link to one of its documents, with the words that are shown for it.
_LINK = re.compile(r"@[A-Za-z]{1,30}\[[^\[\]]*\](?:\{([^{}]*)\})?")
_TAG = re.compile(r"</?[a-z!][^<>]*>", re.IGNORECASE)
_YES = {"true", "yes", "y", "1", "x", "on", "ja", "oui", "wahr", "vrai"}


def whole_number(written: object, place: str) -> int:
    text = str(written).strip().removeprefix("'")
    if dots := re.fullmatch(r"([•●]*)[○◦]*", text.replace(" ", "")):
        return len(dots[1])
    if found := re.fullmatch(r"([+-]?\d{1,9})(?:[.,]0{1,2})?(?:[eE]\+?0+)?", text):
        return int(found[1])
    raise BadSheet(f"{place} is “{text[:40]}”, which is not a whole number.")


@dataclass(frozen=True)
class Node:
    value: Any
    place: str = ""
    trail: Trail = ()
    used: set[Trail] = field(default_factory=set, compare=False)  # Shared by a document's nodes.

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __getitem__(self, path: str) -> "Node":
        """Follow a dotted path, in any letter case. What is not there is an empty node."""
        node = self
        for step in path.split("."):
            node = node._children.get(key(step), Node(None, f"{node.place}.{step}".lstrip(".")))
        return node

    @cached_property
    def _children(self) -> dict[str, "Node"]:
        return {key(name): node for name, node in self.items()}

    def items(self) -> list[tuple[str, "Node"]]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return [(name, self._child(value, f".{name}", name)) for name, value in pairs]

    def each(self) -> list["Node"]:
        if isinstance(self.value, list):
            return [self._child(value, f"[{i}]", i) for i, value in enumerate(self.value)]
        return [node for _, node in self.items()]

    def _child(self, value: Any, suffix: str, step: str | int) -> "Node":
        return Node(value, (self.place + suffix).lstrip("."), (*self.trail, step), self.used)

    def use(self) -> "Node":
        """Count it, with all that it holds, as read or as already named among what is left out."""
        if self.value is not None:
            self.used.add(self.trail)
        return self

    def number(self, *within: str) -> int | None:
        """This number or, of an object, that of the first of these keys that it has."""
        if isinstance(self.value, dict):
            return next((self[name].number() for name in within if self[name]), None)
        return whole_number(self.use().value, self.place) if self else None

    def text(self) -> str:
        return str(self.use().value).strip() if isinstance(self.value, str | int | float) else ""

    def prose(self) -> str:
        """The words of a field that holds HTML."""
        html = _LINK.sub(lambda link: link[1] or "(a link)", self.text())
        words = unescape(_TAG.sub("", _BREAK.sub("\n", _CELL_END.sub(" ", html))))
        return "\n".join(line.rstrip() for line in words.strip().split("\n"))

    def flag(self, usual: bool = False) -> bool:
        return self.text().lower() in _YES if self else usual

"""A forgiving view of parsed JSON, which knows where it is when something is wrong."""

import re
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from typing import Any

from chronicles.sheets.names import key
from chronicles.sheets.schema import BadSheet

_BREAK = re.compile(r"<br\s*/?>|</(?:p|div|li|h\d)>", re.IGNORECASE)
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
        return [(name, Node(value, f"{self.place}.{name}".lstrip("."))) for name, value in pairs]

    def each(self) -> list["Node"]:
        if isinstance(self.value, list):
            return [Node(value, f"{self.place}[{i}]") for i, value in enumerate(self.value)]
        return [node for _, node in self.items()]

    def number(self, *within: str) -> int | None:
        """This number or, of an object, that of the first of these keys that it has."""
        if isinstance(self.value, dict):
            return next((self[name].number() for name in within if self[name]), None)
        return whole_number(self.value, self.place) if self else None

    def text(self) -> str:
        return str(self.value).strip() if isinstance(self.value, str | int | float) else ""

    def prose(self) -> str:
        """The words of a field that holds HTML."""
        return unescape(_TAG.sub("", _BREAK.sub("\n", self.text()))).strip()

    def flag(self, usual: bool = False) -> bool:
        return self.text().lower() in _YES if self else usual

"""A model's text as nested entries that remember where they stood.

Every value stays text until the reader knows what it should be: a card called `no` keeps its name.
"""

import re
from dataclasses import dataclass

from tabletwin.games.language import limits
from tabletwin.games.language.problems import Position, error, quoted, suggestion

QUOTING = 'Put quotes around text that holds a comma, a colon, a bracket or a #: "like, this".'
TRUTHS = {"true": True, "false": False, "yes": True, "no": False}
NAME = re.compile(r"[^\W\d_]\w{0,39}")


@dataclass(frozen=True)
class Entry:
    value: "str | list[Entry] | dict[str, Entry]"
    at: Position
    key_at: Position
    is_quoted: bool = False

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise error(self.at, "Expected one value here, not a list or named parts.", QUOTING)
        if not self.value.strip():
            raise error(self.key_at, "A value is missing here.", "Write it after the colon.")
        return " ".join(self.value.split())

    def is_number(self) -> bool:
        return isinstance(self.value, str) and bool(re.fullmatch(r"-?[0-9]{1,12}", self.value))

    def number(self, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
        if not self.is_number() or not least <= int(self.text()) <= most:
            hint = f"Use a whole number from {least:,} to {most:,}."
            raise error(self.at, f"{quoted(self.text())} will not do here.", hint)
        return int(self.text())

    def span(self, longest: int) -> range:
        """The numbers of “{from: 2, to: 10}”."""
        parts = self.parts("from to")
        first = parts["from"].number()
        return range(first, parts["to"].number(first, first + longest - 1) + 1)

    def word(self, *allowed: str) -> str:
        if (word := self.text()) not in allowed:
            raise error(self.at, f"{quoted(word)} is not known here.", suggestion(word, allowed))
        return word

    def is_truth(self) -> bool:
        return self.text().lower() in TRUTHS

    def truth(self) -> bool:
        return TRUTHS[self.text().lower() if self.is_truth() else self.word(*TRUTHS)]

    def items(self) -> "list[Entry]":
        """A list's items. One item may stand without its dash."""
        if self.value == "":
            raise error(self.key_at, "A list is missing here.", "Start each item with a dash.")
        return self.value if isinstance(self.value, list) else [self]

    def mapping(self) -> "dict[str, Entry]":
        if not isinstance(self.value, dict):
            raise error(self.at, "Expected named parts here.", "Write each as “name: value”.")
        return self.value

    def named(self) -> "dict[str, Entry]":
        """Parts whose names the author chose."""
        for name, entry in self.mapping().items():
            check_name(name, entry.key_at)
        return self.mapping()

    def parts(self, required: str = "", optional: str = "") -> "Parts":
        """Parts whose names the language gives, each list separated by spaces."""
        found, known = self.mapping(), f"{required} {optional}".split()
        for key, entry in found.items():
            if key not in known:
                hint = QUOTING if entry.value == "" else suggestion(key, known)
                raise error(entry.key_at, f"{quoted(key)} does not belong here.", hint)
        for key in required.split():
            if key not in found:
                raise error(self.at, f"{quoted(key)} is missing.", f"Add “{key}: …” here.")
        return Parts(found)

    def kind(self, kinds: "list[str]", what: str) -> str:
        """The first of this entry's keys that says what it is."""
        if not isinstance(self.value, dict) or not self.value:
            raise error(
                self.at, f"Expected {what} here.", f"Start with one of: {', '.join(kinds)}."
            )
        for key in self.value:
            if key in kinds:
                return key
        first = next(iter(self.value))
        raise error(self.at, f"{quoted(first)} is not {what}.", suggestion(first, kinds))


class Parts(dict[str, Entry]):
    def text(self, key: str, default: str = "") -> str:
        return self[key].text() if key in self else default

    def label(self, name: str) -> str:
        return self.text("label", name.replace("_", " "))

    def title(self, name: str) -> str:
        """A label that stands alone, as on a button."""
        return self.text("label", name.replace("_", " ").capitalize())

    def truth(self, key: str) -> bool:
        return key in self and self[key].truth()

    def word(self, key: str, default: str, *others: str) -> str:
        return self[key].word(default, *others) if key in self else default

    def named(self, key: str) -> dict[str, Entry]:
        return self[key].named() if key in self else {}

    def listed(self, key: str) -> list[Entry]:
        return self[key].items() if key in self else []


def check_name(name: str, at: Position) -> str:
    if not NAME.fullmatch(name):
        hint = "Use up to 40 letters, digits and _, a letter first. A “label” may say anything."
        raise error(at, f"{quoted(name)} cannot be a name.", hint)
    return name

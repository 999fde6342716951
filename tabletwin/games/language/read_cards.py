"""Reads `cards` and `lists`."""

from itertools import count, product

from . import limits
from .document import Entry, Parts
from .expressions import Type
from .model import Card, CardSet
from .names import Names
from .problems import error, quoted


class CardReader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.indexes = count()
        self.total = 0
        self.taken: set[str] = set()
        self.effects: dict[Card, Entry] = {}

    def read(self, name: str, entry: Entry, *, is_list: bool) -> CardSet:
        if entry.kind(["kinds", "ranks"], "“kinds” or “ranks”") == "kinds":
            parts = entry.parts("kinds", "label")
            cards = [self.kind(name, *each) for each in parts.named("kinds").items()]
        else:
            parts = entry.parts("ranks", "label suits copies")
            cards = self.ranked(name, parts)
        if not cards:
            raise error(entry.at, f"{quoted(name)} has nothing in it.", "Add a kind or a rank.")
        ranks, suits = (tuple(e.text() for e in parts.listed(key)) for key in ("ranks", "suits"))
        found = CardSet(entry.key_at, name, parts.label(name), tuple(cards), is_list, ranks, suits)
        self.names.declare(found)
        return found

    def copies(self, parts: Parts, kinds: int, entry: Entry) -> int:
        copies = parts["copies"].number(1, limits.CARDS) if "copies" in parts else 1
        self.total += copies * kinds
        if self.total > limits.CARDS:
            raise error(entry.at, f"There are more than {limits.CARDS:,} cards.", "Use fewer.")
        return copies

    def ranked(self, back: str, parts: Parts) -> list[Card]:
        ranks = parts.listed("ranks")
        suits = [suit.text() for suit in parts.listed("suits")] or [""]
        copies = self.copies(parts, len(ranks) * len(suits), parts["ranks"])
        self.note("rank", Type.NUMBER, parts["ranks"])
        self.note("suit", Type.TEXT, parts["ranks"])
        values = [0]
        for rank in ranks:
            values.append(rank.number() if rank.is_number() else values[-1] + 1)
        cards: dict[str, Card] = {}
        for (rank, value), suit in product(zip(ranks, values[1:], strict=True), suits):
            name = f"{rank.text()}{' of ' if len(suit) > 2 else ''}{suit}"
            if name in cards:
                raise error(rank.at, f"{quoted(name)} is given twice.", "Use “copies”.")
            properties: dict[str, int | str] = {"rank": value, "suit": suit}
            index = next(self.indexes)
            cards[name] = Card(
                rank.at,
                self.stored(name, back),
                name,
                index,
                back,
                copies,
                "",
                rank.text(),
                properties,
            )
        return list(cards.values())

    def stored(self, name: str, back: str) -> str:
        """A match stores cards by name, so two sets may not share one."""
        while name in self.taken:
            name = f"{back}.{name}"
        self.taken.add(name)
        return name

    def kind(self, back: str, name: str, entry: Entry) -> Card:
        parts = Parts(entry.mapping() if entry.value else {})
        properties = {
            key: self.property(key, value)
            for key, value in (entry.named() if entry.value else {}).items()
            if key not in ("label", "text", "copies", "effect")
        }
        copies, index = self.copies(parts, 1, entry), next(self.indexes)
        label = parts.text("label", name.replace("_", " ").capitalize())
        card = Card(
            entry.key_at, name, label, index, back, copies, parts.text("text"), "", properties
        )
        if self.stored(name, back) != name:
            raise error(entry.key_at, f"There is already a card {quoted(name)}.", "Rename it.")
        self.names.declare(card)
        if "effect" in parts:
            self.effects[card] = parts["effect"]
        return card

    def property(self, name: str, entry: Entry) -> int | str:
        if entry.is_number():
            self.note(name, Type.NUMBER, entry)
            return entry.number()
        if entry.text() in ("true", "false", "yes", "no"):
            self.note(name, Type.TRUTH, entry)
            return entry.truth()
        self.note(name, Type.TEXT, entry)
        return entry.text()

    def note(self, name: str, kind: Type, entry: Entry) -> None:
        if (usual := {"rank": Type.NUMBER, "suit": Type.TEXT}.get(name, kind)) is not kind:
            raise error(entry.at, f"A {name} is {usual}.", "Call this property something else.")
        if (earlier := self.names.properties.setdefault(name, kind)) is not kind:
            message = f"{quoted(name)} is {kind} here, but {earlier} on another card."
            raise error(entry.at, message, "Use the same kind of value on every card.")

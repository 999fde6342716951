"""Reads `cards` and `lists`."""

from dataclasses import replace
from itertools import count, product

from tabletwin.games.language import limits
from tabletwin.games.language.document import Entry, Parts
from tabletwin.games.language.expressions import Type
from tabletwin.games.language.model import Card, CardSet
from tabletwin.games.language.names import Names
from tabletwin.games.language.problems import error, quoted, suggestion


class CardReader:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.indexes = count()
        self.total = 0
        self.taken: set[str] = set()
        self.effects: dict[Card, Entry] = {}

    def read(self, name: str, entry: Entry, *, is_list: bool) -> CardSet:
        extras: dict[str, dict[str, int | str]] = {}
        if entry.kind(["kinds", "ranks"], "“kinds” or “ranks”") == "kinds":
            parts = entry.parts("kinds", "label")
            cards = [self.kind(name, *each) for each in parts.named("kinds").items()]
        else:
            parts = entry.parts("ranks", "label suits copies properties")
            cards = self.ranked(name, parts)
            extras = {n: self.extra(n, e, cards) for n, e in parts.named("properties").items()}
            cards = [_with_extras(card, extras) for card in cards]
        if not cards:
            raise error(entry.at, f"{quoted(name)} has nothing in it.", "Add a kind or a rank.")
        ranks = tuple(dict.fromkeys(card.rank_label for card in cards if card.rank_label))
        suits = tuple(suit.text() for suit in parts.listed("suits"))
        label = parts.label(name)
        found = CardSet(entry.key_at, name, label, tuple(cards), is_list, ranks, suits, extras)
        self.names.declare(found)
        return found

    def copies(self, parts: Parts, kinds: int, entry: Entry) -> int:
        copies = parts["copies"].number(1, limits.CARDS) if "copies" in parts else 1
        self.total += copies * kinds
        if self.total > limits.CARDS:
            raise error(entry.at, f"There are more than {limits.CARDS:,} cards.", "Use fewer.")
        return copies

    def ranked(self, back: str, parts: Parts) -> list[Card]:
        ranks = _ranks(parts["ranks"])
        suits = [suit.text() for suit in parts.listed("suits")] or [""]
        copies = {
            rank.text(): self.copies(_for_rank(parts, rank, ranks), len(suits), parts["ranks"])
            for rank in ranks
        }
        self.note("rank", Type.NUMBER, parts["ranks"])
        self.note("suit", Type.TEXT, parts["ranks"])
        self.names.texts.setdefault((Type.CARD, "suit"), []).extend(filter(None, suits))
        values = [0]
        for rank in ranks:
            values.append(rank.number() if rank.is_number() else values[-1] + 1)
            self.names.ranks.setdefault(rank.text(), set()).add(values[-1])
        cards: dict[str, Card] = {}
        for suit, (rank, value) in product(suits, zip(ranks, values[1:], strict=True)):
            label = f"{rank.text()}{' of ' if len(suit) > 2 else ''}{suit}"
            if label in cards:
                raise error(rank.at, f"{quoted(label)} is given twice.", "Use “copies”.")
            cards[label] = Card(
                at=rank.at,
                name=self.stored(label, back),
                label=label,
                index=next(self.indexes),
                back=back,
                copies=copies[rank.text()],
                rank_label=rank.text(),
                properties={"rank": value, "suit": suit},
            )
        return list(cards.values())

    def extra(self, name: str, entry: Entry, cards: list[Card]) -> dict[str, int | str]:
        """A property of ranked cards, as in “points: {♥: 1, Q♠: 13}”."""
        if name in ("rank", "suit") or len(self.names.properties) >= limits.COMPONENTS:
            message = f"{quoted(name)} cannot be one more property."
            raise error(entry.key_at, message, "Choose another name, or use fewer.")
        known = dict.fromkeys(key for card in cards for key in _keys(card) if key)
        for key, value in entry.mapping().items():
            if key not in known:
                message = f"{quoted(key)} is no rank, suit or card of this set."
                raise error(value.key_at, message, suggestion(key, known))
        return {key: self.property(name, value) for key, value in entry.mapping().items()}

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
        label, text = parts.title(name), parts.text("text")
        card = Card(entry.key_at, name, label, index, back, copies, text, properties=properties)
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
        if entry.is_truth():
            self.note(name, Type.TRUTH, entry)
            return entry.truth()
        self.note(name, Type.TEXT, entry)
        self.names.texts.setdefault((Type.CARD, name), []).append(entry.text())
        return entry.text()

    def note(self, name: str, kind: Type, entry: Entry) -> None:
        if (usual := {"rank": Type.NUMBER, "suit": Type.TEXT}.get(name, kind)) is not kind:
            raise error(entry.at, f"A {name} is {usual}.", "Call this property something else.")
        if (earlier := self.names.properties.setdefault(name, kind)) is not kind:
            message = f"{quoted(name)} is {kind} here, but {earlier} on another card."
            raise error(entry.at, message, "Use the same kind of value on every card.")


def _ranks(entry: Entry) -> list[Entry]:
    """With each “{from: 2, to: 10}” written out."""
    ranks: list[Entry] = []
    for item in entry.items():
        if isinstance(item.value, dict):
            ranks += [Entry(str(n), item.at, item.at) for n in item.span(limits.CARDS)]
        else:
            ranks.append(item)
        if len(ranks) > limits.CARDS:
            raise error(entry.at, f"There are more than {limits.CARDS:,} cards.", "Use fewer.")
    return ranks


def _for_rank(parts: Parts, rank: Entry, ranks: list[Entry]) -> Parts:
    """`copies` is one number, or a number for each rank that has more than one."""
    if "copies" not in parts or not isinstance(by_rank := parts["copies"].value, dict):
        return parts
    for name, entry in by_rank.items() if rank is ranks[0] else ():
        Entry(name, entry.key_at, entry.key_at).word(*(each.text() for each in ranks))
    return Parts({"copies": by_rank[rank.text()]} if rank.text() in by_rank else {})


def _keys(card: Card) -> tuple[str, ...]:
    """What a property may be given by. A later one overrides an earlier."""
    return str(card.properties["suit"]), card.rank_label, card.label


def _with_extras(card: Card, extras: dict[str, dict[str, int | str]]) -> Card:
    own = {name: by[key] for name, by in extras.items() for key in _keys(card) if key in by}
    return replace(card, properties={**card.properties, **own})

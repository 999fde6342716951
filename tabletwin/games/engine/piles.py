"""Piles of cards, and who knows which.

A pile takes four slots: its cards from the bottom up, who knows each, and the two ends of its
shuffled stretch. That stretch has no order: chance picks from it at the draw, so no future
exists that could leak. Cards put on top or underneath lie outside it.

Above the bits of those who know a card are its clues: a bit for each kind that it cannot be.
"""

from operator import attrgetter

from tabletwin.games.engine.state import State
from tabletwin.games.language.model import Card

KNOWN, LOW, HIGH = 1, 2, 3
CLUES = 16  # The first of those bits.
in_order = attrgetter("index")


def take(s: State, pile: int, position: int) -> int:
    """Removes a card, and says who knew it."""
    cards, known = [*s[pile]], [*s[pile + KNOWN]]
    del cards[position]
    knowers: int = known.pop(position)
    s[pile], s[pile + KNOWN] = tuple(cards), tuple(known)
    if position < s[pile + HIGH]:
        s[pile + HIGH] -= 1
        if position < s[pile + LOW]:
            s[pile + LOW] -= 1
    return knowers


def put(s: State, pile: int, card: Card, knowers: int, *, bottom: bool = False) -> None:
    if bottom:
        s[pile], s[pile + KNOWN] = (card, *s[pile]), (knowers, *s[pile + KNOWN])
        s[pile + LOW] += 1
        s[pile + HIGH] += 1
    else:
        s[pile] += (card,)
        s[pile + KNOWN] += (knowers,)


def find(s: State, pile: int, card: Card, *, ordered: bool) -> int | None:
    """Of several copies, the top one; in a hand the best known, which gives least away."""
    positions = [position for position, other in enumerate(s[pile]) if other is card]
    if ordered or len(positions) < 2:
        return positions[-1] if positions else None
    return max(positions, key=lambda p: (s[pile + KNOWN][p] & 0xFFFF).bit_count())


def forget(s: State, pile: int, keepers: int) -> None:
    """Whoever did not see which card left no longer knows which stayed."""
    s[pile + KNOWN] = tuple([knowers & keepers for knowers in s[pile + KNOWN]])


def show(s: State, pile: int, position: int, viewers: int) -> None:
    known = s[pile + KNOWN]
    s[pile + KNOWN] = (*known[:position], known[position] | viewers, *known[position + 1 :])


def shuffle(s: State, pile: int) -> None:
    count = len(s[pile])
    s[pile : pile + 4] = tuple(sorted(s[pile], key=in_order)), (0,) * count, 0, count


def empty(s: State, pile: int) -> None:
    s[pile : pile + 4] = (), (), 0, 0


def fix_next(s: State, pile: int, card: Card) -> None:
    """Settles which card is the top one of the shuffled stretch."""
    cards, high = s[pile], s[pile + HIGH]
    position = cards.index(card, s[pile + LOW])
    s[pile] = (*cards[:position], *cards[position + 1 : high], card, *cards[high:])
    s[pile + HIGH] = high - 1


def is_shuffled_at(s: State, pile: int, position: int) -> bool:
    low: int = s[pile + LOW]
    high: int = s[pile + HIGH]
    return low <= position < high and high - low > 1


def as_seen(s: State, pile: int, viewer: int, *, ordered: bool) -> list[tuple[Card, bool]]:
    """A hidden pile's cards with whether the viewer knows each, in an order that tells nothing."""
    pairs = zip(s[pile], s[pile + KNOWN], strict=True)
    cards = [(card, bool(knowers & viewer)) for card, knowers in pairs]
    if not ordered:
        cards.sort(key=lambda each: (each[0].back, not each[1], each[0].index))
    return cards


def could_be(kind: Card, knowers: int) -> bool:
    return not knowers >> CLUES + kind.index & 1

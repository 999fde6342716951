"""The poker hands that a game's cards and deals can make."""

from collections import Counter
from collections.abc import Iterator

from tabletwin.games.engine.poker import ACE
from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language import model as m
from tabletwin.games.reading import english as en
from tabletwin.games.reading.shapes import number_in

POKER_HAND = 5


def most_in_a_poker_hand(model: m.Model) -> int:
    """Five, unless the model plainly never deals that many to the piles that make a hand."""
    calls = [call for call in model.every(x.Call) if call.function.name.startswith("poker_")]
    sizes = []
    for call in calls:
        parts = list(m.walk(call.arguments))
        if not all(isinstance(part, x.Place | x.Operation | x.Me) for part in parts):
            return POKER_HAND
        sizes.append(sum(_most_in(p.component, model) for p in parts if isinstance(p, x.Place)))
    return min(max(sizes, default=POKER_HAND), POKER_HAND)


def _most_in(pile: m.Component, model: m.Model) -> int:
    once = set(_played_once((*model.setup, *model.flow), None))
    dealt = [
        node
        for node in model.parts
        if isinstance(node, flow.Draw | flow.Move | flow.Take) and node.target.component is pile
    ]
    counts = [number_in(n.count) if n in once and isinstance(n, flow.Draw) else None for n in dealt]
    if not isinstance(pile, m.Pile) or pile.cards or pile.refill or None in counts:
        return POKER_HAND
    return sum(filter(None, counts))


def _played_once(nodes: flow.Block, loop: flow.Loop | None) -> Iterator[flow.Node]:
    """Draws that fill a pile once at most. In a loop, that is under a test of its pass's number."""
    for node in nodes:
        match node:
            case flow.Branch(
                condition=x.Operation(
                    operator="==", left=x.Local(variable=counted), right=x.Constant()
                )
            ) if loop:
                yield from _played_once(node.then if counted is loop.variable else (), None)
            case _ if loop:
                pass
            case flow.Loop(over=None):
                yield from _played_once(node.body, node)
            case flow.Step(who=x.Players()):
                draws = (each for each in node.body if isinstance(each, flow.Draw))
                yield from (draw for draw in draws if isinstance(draw.target.owner, x.Me))
            case flow.Step(who=None) | flow.Sequence():
                yield from _played_once(node.body, None)
            case flow.Draw():
                yield node


def poker_hands(model: m.Model) -> Iterator[tuple[str, str]]:
    """From best to worst, leaving out those that the cards cannot make."""
    cards = [c for each in model.card_sets.values() for c in each.cards for _ in range(c.copies)]
    ranks = Counter(card.properties.get("rank") for card in cards)
    suits = Counter(card.properties.get("suit") for card in cards if card.properties.get("suit"))
    alike, in_a_row = max(ranks.values(), default=0), len(ranks) >= 5
    in_a_suit = max(suits.values(), default=0) >= 5
    size = most_in_a_poker_hand(model)
    pairs = sum(count >= 2 for count in ranks.values()) if size >= 4 else 0
    alike, in_a_row, in_a_suit = min(alike, size), in_a_row and size == 5, in_a_suit and size == 5
    aces = ". An ace is high or low" if ACE in ranks else ""
    hands = [
        ("Straight flush", "A straight in one suit", in_a_row and in_a_suit),
        ("Four of a kind", "Four cards of one rank", alike >= 4),
        (
            "Full house",
            "Three of one rank and two of another",
            alike >= 3 and pairs > 1 and size == 5,
        ),
        ("Flush", "Five cards of one suit", in_a_suit),
        ("Straight", f"Five ranks in a row{aces}", in_a_row),
        ("Three of a kind", "Three cards of one rank", alike >= 3),
        ("Two pairs", "Two of one rank and two of another", pairs > 1),
        ("One pair", "Two cards of one rank", alike >= 2),
        ("High card", "Any other hand", True),
    ]
    return ((name, en.sentence(text)) for name, text, is_possible in hands if is_possible)

"""What a seat has been told, as facts to hold an imagined past against."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from tabletwin.games.engine.dealing import Drawing
from tabletwin.games.engine.decisions import AtOnce, Decision
from tabletwin.games.engine.events import Logged, Spot
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.offers import Move
from tabletwin.games.engine.pieces import Die
from tabletwin.games.engine.state import LOG, POINT, State, advance
from tabletwin.games.engine.views import mask_of
from tabletwin.games.language.expressions import Type, Variable
from tabletwin.games.language.flow import Node
from tabletwin.games.language.model import Board, Card, Dice, Pile


class Fact(NamedTuple):
    """An event, or one card of one: the log joins cards that go the same way."""

    kind: str
    node: Node
    seat: int | None
    source: Spot | None
    target: Spot | None
    values: tuple[Any, ...]


def facts_in(log: Iterable[Logged], viewer: int) -> list[Fact]:
    facts = []
    for e, knowers, audience in log:
        if not audience & viewer:
            continue
        values = e.values
        if knowers:
            pairs = zip(values, knowers, strict=True)
            values = tuple([value if mask & viewer else None for value, mask in pairs])
        for each in [(card,) for card in values] if e.kind == "moved" else [values]:
            facts.append(Fact(e.kind, e.node, e.seat, e.source, e.target, each))
    return facts


def refill_of(deck: Spot, piles: Iterable[Spot]) -> Spot | None:
    """The pile that is shuffled in when a deck runs out."""
    name, item = getattr(deck.component, "refill", ""), deck.component.item
    named = (spot for spot in piles if spot.component.name == name)
    own = (spot for spot in named if spot.owner in (None, deck.owner))
    return next((spot for spot in own if spot.component.item in (None, item)), None)


def says_more_than_the_table(match: Match) -> bool:
    """Whether the past may rule out some deal of the unseen cards, or roll of hidden dice."""
    layout, table = match.game.layout, match.game.model.table
    hidden = [each for each in table.values() if each.seen_by != "everyone"]
    if layout.has_telling_needs or any(not isinstance(each, Pile | Dice) for each in hidden):
        return True
    rolled, is_shuffled = set(), False
    for event, _, _ in reversed(match.log):
        is_shuffled |= event.kind == "shuffled"
        if event.kind == "rolled" and event.target:
            rolled.add(event.target.component.name)
        for name in event.values if event.kind == "consulted" else ():
            if not (name in rolled if isinstance(table.get(name), Dice) else is_shuffled):
                return True
    return False


class Evidence:
    """All that it holds is known to the seat: what it was told, and its own moves."""

    def __init__(self, match: Match, seat: int) -> None:
        self.layout, self.viewer = match.game.layout, mask_of([seat])
        self.facts = facts_in(match.log, self.viewer)
        self.own_moves = [key for mover, key in match.moves if mover == seat]
        self.hideable = [
            address
            for address, (component, _) in self.layout.spots.items()
            if component.seen_by != "everyone" and not isinstance(component, Pile | Board)
        ]
        self.in_sight = self._in_sight(match.state.copy())

    def outcome_of(self, before: State, move: Any) -> tuple[State, list[Fact]]:
        """The state after a move, and what the seat would be told of it."""
        s = before.copy()
        s[LOG] = log = list[Logged]()
        advance(s, move)
        s[LOG] = None
        return s, facts_in(log, self.viewer)

    def agrees(self, told: int, facts: list[Fact]) -> bool:
        return facts == self.facts[told : told + len(facts)]

    def announced(self, s: State, told: int) -> Move | None:
        """The move of a waiting decision, if the seat was told all of it."""
        point = s[POINT]
        if told >= len(self.facts) or not isinstance(point, Decision) or isinstance(point, AtOnce):
            return None
        fact = self.facts[told]
        offer = next((each for each in point.offers if each.action is fact.node), None)
        if not offer or fact.kind != "chose" or fact.seat != s[point.me]:
            return None
        values = [
            self._card_played(choose.variable, told) if value is None else value
            for choose, value in zip(offer.action.choose, fact.values, strict=True)
        ]
        return None if None in values else (offer, *values)

    def _card_played(self, chosen: Variable, told: int) -> Card | None:
        """A card that was chosen unseen, but that the same action then moved or showed."""
        for fact in islice(self.facts, told + 1, None) if chosen.type is Type.CARD else ():
            if fact.kind == "chose":
                break
            if getattr(getattr(fact.node, "what", None), "variable", None) is chosen:
                card: Card | None = fact.values[0]
                return card
        return None

    def looks_like_now(self, s: State) -> bool:
        """Something may come into sight or go out of it without an event."""
        return self._in_sight(s) == self.in_sight

    def _in_sight(self, s: State) -> dict[int, Any]:
        return {
            address: s[address]
            for address in self.hideable
            if (self.layout.sight(s, address) | s[address + 1]) & self.viewer
        }

    def is_plain_to_see(self, s: State, told: int) -> bool:
        """Whether the seat was shown how the waiting die or card fell."""
        point = s[POINT]
        if isinstance(point, Die):
            return self._face(point, s, told) is not None
        coming = self.facts[told : told + 1] if isinstance(point, Drawing) else ()
        return any(fact.kind == "moved" and fact.values[0] for fact in coming)

    def narrowed(self, s: State, told: int, moves: Sequence[Any]) -> Sequence[Any]:
        """The moves that fit best with the facts still to come. It only spares the search work."""
        point = s[POINT]
        if isinstance(point, Die):
            face = self._face(point, s, told)
            return moves if face is None else [face]
        if isinstance(point, Drawing):
            return self._cards(point, s, told, moves) or moves
        if isinstance(point, Decision) and not point.secret:
            actions = {offer.action for offer in point.offers}
            coming = (f for f in self.facts[told:] if f.node in actions and f.seat == s[point.me])
            if fact := next((each for each in coming if each.kind == "chose"), None):
                return [move for move in moves if _is_told_by(move, fact)]
        return moves

    def _face(self, die: Die, s: State, told: int) -> int | None:
        spot = self.layout.spots[die.dice(s)] if die.dice else None
        place, rolls = s[die.dice(s)].index(0) if die.dice else 0, 0
        for fact in self.facts[told:]:
            rolls += (is_roll := fact.kind == "rolled" and fact.target == spot)
            if rolls > 1:
                break
            is_shown = is_roll or (fact.kind == "revealed" and spot and fact.source == spot)
            if is_shown and any(fact.values[place : place + 1]):
                return int(fact.values[place])
        return None

    def _cards(self, draw: Drawing, s: State, told: int, cards: Sequence[Card]) -> list[Card]:
        """One that its pile is later seen to hold, or else one that is seen nowhere else."""
        if (
            told < len(self.facts)
            and (drawn := self.facts[told]).kind == "moved"
            and drawn.values[0]
        ):
            return [card for card in cards if card is drawn.values[0]][:1]
        source, target = (self.layout.spots[s[draw.left + end]] for end in (1, 2))
        spare = Counter(cards)
        for card, spot in self._still_to_deal(s, told, source):
            if spot == target and spare[card] > 0:
                return [card]
            spare[card] -= 1
        return list(spare.elements())

    def _still_to_deal(self, s: State, told: int, deck: Spot) -> Iterator[tuple[Card, Spot]]:
        """Cards that are seen in a pile before the deck is next shuffled, but are not there yet."""
        held: dict[Spot, Counter[Card]] = {deck: Counter()}
        for fact in self.facts[told:]:
            if fact.kind == "shuffled" and fact.target == deck:
                return
            if fact.kind not in ("moved", "revealed", "peeked") or not fact.source:
                continue
            for card in (each for each in fact.values if isinstance(each, Card)):
                for spot in {fact.source, fact.target or deck} - held.keys():
                    held[spot] = Counter(s[self.layout.addresses[spot]])
                if held[fact.source][card] <= 0:
                    yield card, fact.source
                    held[fact.source][card] += 1
                if fact.target:
                    held[fact.source][card] -= 1
                    held[fact.target][card] += 1


def _is_told_by(move: tuple[Any, ...], fact: Fact) -> bool:
    pairs = zip(move[1:], fact.values, strict=False)
    return move[0].action is fact.node and all(told is None or told == own for own, told in pairs)

"""A match's events and its result, in words."""

from collections.abc import Sequence
from typing import Any

from tabletwin.games.engine.boards import Square
from tabletwin.games.engine.events import Event, Spot
from tabletwin.games.engine.results import Outcome
from tabletwin.games.engine.table import family_label, item_label
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Type
from tabletwin.games.language.model import (
    Board,
    Card,
    Counter,
    Figures,
    Flag,
    Marker,
    Model,
    Note,
    Reaction,
    Sheet,
)
from tabletwin.games.reading.english import Noun, a, capital, is_plural, listed


def verdict(outcome: Outcome, model: Model, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in outcome.winners]
    if len(names) == 1 and outcome.scores and model.result.rule in ("highest", "lowest"):
        return f"{names[0]} scores {outcome.scores[0]}"
    if not winners:
        is_lost = model.result.rule == "together" or len(names) == 1
        return "The game is lost" if is_lost else "It is a draw"
    if len(winners) == len(names) > 1:
        return "Everyone wins"
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"


def value_of(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return " ".join(map(value_of, value)) or "none"
    return str(getattr(value, "label", value))


def word_for(value: Any, kind: Type, names: Sequence[str]) -> str:
    if value is None:
        return "nobody" if kind is Type.PLAYER else "nothing"
    if kind is Type.PLAYERS:
        return listed(word_for(seat, Type.PLAYER, names) for seat in value) or "nobody"
    return names[value] if kind is Type.PLAYER else value_of(value)


def arguments(action: flow.Action, values: Sequence[Any], names: Sequence[str]) -> str:
    """What was chosen, leaving out what the reader may not know."""
    words = []
    for choose, value in zip(action.choose, values, strict=False):
        if value is not None:
            variable, word = choose.variable, word_for(value, choose.variable.type, names)
            is_one_of_several = len(values) > 1 and variable.type is Type.NUMBER
            words.append(f"{variable.label}: {word}" if choose.some or is_one_of_several else word)
    return ", ".join(words)


def is_bare_value(event: Event) -> bool:
    """Whether it says one expression, with no sentence around it."""
    parts = event.node.parts if isinstance(event.node, flow.Say) else ()
    return len(parts) == 1 and not isinstance(parts[0], str)


def common_to(kinds: Sequence[Card]) -> str:
    """The one suit or rank of some cards, or else their names."""
    suits, ranks = {k.properties.get("suit") for k in kinds}, {k.rank_label for k in kinds}
    said = [
        f"{lead}{min(map(str, values))}"
        for lead, values in (("", suits), ("of rank ", ranks))
        if len(values) == 1 and all(values)
    ]
    if said:
        return " and ".join(said)
    return listed((kind.label for kind in kinds), "or") or "anything"


class Narrator:
    """Has a method for each kind of event. One that says nothing gives no line."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def line(self, event: Event) -> str:
        text: str = getattr(self, f"_{event.kind}")(event, event.node)
        return text

    def _who(self, seat: int | None) -> str:
        return "The game" if seat is None else self.names[seat]

    def _place(self, spot: Spot | None, article: str = "the") -> str:
        assert spot
        whose = article if spot.owner is None else f"{self.names[spot.owner]}’s"
        return f"{whose} {spot.component.label}"

    def _cards(self, cards: Sequence[Any]) -> str:
        known = [value_of(card) for card in cards if card is not None]
        hidden = len(cards) - len(known)
        unknown = "a card" if hidden == 1 else f"{hidden} cards"
        return listed([*known, unknown] if hidden else known)

    def _began(self, event: Event, loop: flow.Loop) -> str:
        if event.seat is not None and loop.over and loop.over.type is Type.PLAYERS:
            return ""
        if loop.over and loop.over.type is Type.FIGURES:
            return ""
        if isinstance(loop, flow.Campaign):
            return f"Scenario {event.values[0]}"
        return f"{loop.unit.capitalize()} {event.values[0]}" if loop.unit else ""

    def _chose(self, event: Event, action: flow.Action) -> str:
        chosen = arguments(action, event.values, self.names)
        details = f" ({chosen})" if chosen else ""
        return f"{self._who(event.seat)} chooses “{action.label}”{details}."

    def _committed(self, event: Event, step: flow.Step) -> str:
        return f"{self._who(event.seat)} has chosen in secret."

    def _threw(self, event: Event, outcome: flow.Outcome) -> str:
        return f"{self._who(event.seat)}’s result: {outcome.label}."

    def _reacted(self, event: Event, reaction: Reaction) -> str:
        return f"{reaction.label}."

    def _resolved(self, event: Event, node: flow.Node) -> str:
        card = event.values[0]
        return f"{capital(card.label)}. {card.text}"

    def _said(self, event: Event, say: flow.Say) -> str:
        text = "".join(
            part if isinstance(part, str) else word_for(value, part.type, self.names)
            for part, value in zip(say.parts, event.values, strict=True)
        )
        return f"{self._who(event.seat)} announces: {text}." if is_bare_value(event) else text

    def _changed(self, event: Event, node: flow.Node) -> str:
        assert event.target
        (component, owner), (before, after) = event.target, event.values
        if not component.shown or (isinstance(component, Flag | Note) and not after):
            return ""
        if isinstance(component.item, Square) and (component.sign or component.kind == "counter"):
            return ""  # The board shows it, and one move may change a dozen.
        if isinstance(component, Flag) and component.item is not None:
            item = capital(item_label(component.item))
            return f"{item} is {family_label(component)}" + (
                "." if owner is None else f" ({self.names[owner]})."
            )
        if isinstance(component, Marker):
            holder = "Nobody" if after is None else self.names[after]
            return f"{holder} is now {self._place(event.target)}."
        if isinstance(component, Flag):
            own = f"{self._who(owner)} is {component.label}."
            return f"{capital(component.label)}." if owner is None else own
        counter = Noun(self._place(event.target, "The"), is_plural(component.label))
        if isinstance(component, Note):
            return counter.does("be", f"now {after}.")
        is_pawn = isinstance(component, Counter) and component.track
        verb = "move" if is_pawn else "rise" if after > before else "fall"
        return counter.does(verb, f"from {before} to {after}.")

    def _paid(self, event: Event, node: flow.Node) -> str:
        amount = event.values[0]
        route = f"from {self._place(event.source)} to {self._place(event.target)}"
        return f"{amount} {'goes' if amount == 1 else 'go'} {route}."

    def _rolled(self, event: Event, node: flow.Node) -> str:
        faces = "in secret" if None in event.values else value_of(event.values)
        return f"{self._who(event.seat)} rolls {faces}." if event.values else ""

    def _moved(self, event: Event, node: flow.Node) -> str:
        if not (cards := self._cards(event.values)):
            return ""
        route = f"from {self._place(event.source)} to {self._place(event.target)}"
        verb = "goes" if len(event.values) == 1 else "go"
        return f"{capital(cards)} {verb} {route}."

    def _peeked(self, event: Event, node: flow.Node) -> str:
        cards = self._cards(event.values) or "nothing"
        return f"{self._who(event.seat)} looks at {cards} on {self._place(event.source)}."

    def _shuffled(self, event: Event, node: flow.Node) -> str:
        return f"{self._place(event.target, 'The')} is shuffled."

    def _revealed(self, event: Event, node: flow.Node) -> str:
        what = self._place(event.source, "The") if event.source else "The card"
        to = (
            "" if event.to is None else f" to {listed(self.names[s] for s in event.to) or 'nobody'}"
        )
        if None in event.values and event.to is not None:
            return f"{what} is shown{to}."
        return f"{what} shows {self._shown(event) or 'nothing'}{to}."

    def _shown(self, event: Event) -> str:
        match event.source and event.source.component:
            case Board(piece=piece):
                held = (f"{a(piece)} on {q.label}" for q, seat in event.values if seat is not None)
                return listed(held) or f"nothing on {listed(q.label for q, _ in event.values[:6])}"
            case Marker():
                return word_for(event.values[0], Type.PLAYER, self.names)
            case Figures() | Sheet():
                return listed(map(value_of, filter(None, event.values)))
        return self._cards(event.values)

    def _told(self, event: Event, node: flow.Node) -> str:
        places, kinds = event.values
        cards = Noun(
            f"card {places[0]}" if len(places) == 1 else f"cards {listed(places)}", len(places) > 1
        )
        said = (cards if places else Noun("no card")).does("be", common_to(kinds))
        return f"In {self._place(event.source)}, {said}."

    def _figure(self, event: Event) -> str:
        figure = event.values[0]
        if figure.owner is None:
            return capital(figure.label)
        return f"{self.names[figure.owner]}’s {figure.label}"

    def _entered(self, event: Event, node: flow.Node) -> str:
        return f"{self._figure(event)} appears at {event.values[1].label}."

    def _walked(self, event: Event, node: flow.Node) -> str:
        return (
            f"{self._figure(event)} goes from {event.values[1].label} to {event.values[2].label}."
        )

    def _left(self, event: Event, node: flow.Node) -> str:
        return f"{self._figure(event)} leaves the map."

    def _cancelled(self, event: Event, node: flow.Node) -> str:
        return f"“{event.values[0]}” does not happen."

    def _renewed(self, event: Event, node: flow.Node) -> str:
        return "The table is laid for the next scenario."

    def _placed(self, event: Event, put: flow.Put) -> str:
        square = event.values[0].label
        if event.seat is None:
            return f"{capital(event.values[0].grid.plan.space)} {square} is cleared."
        assert event.target
        board = event.target.component
        assert isinstance(board, Board)
        piece = put.kind.replace("_", " ") or board.piece
        return f"{self._who(event.seat)}’s {piece} is put on {square}."

    def _stepped(self, event: Event, node: flow.Node) -> str:
        source, target = event.values
        return f"{self._who(event.seat)}’s piece goes from {source.label} to {target.label}."

    def _wrote(self, event: Event, node: flow.Node) -> str:
        box, points = event.values
        return f"{box.label} on {self._place(event.target)}: {points}."

"""What is noted of one game that is played move by move."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tabletwin.games.computer.playtest import action_names
from tabletwin.games.engine.events import Event
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.state import LOG, POINT, State
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Place, Setting
from tabletwin.games.language.model import Card, Counter, written_out
from tabletwin.games.reading.english import capital, listed
from tabletwin.games.workshop.reports.endings import Endings, scenario_label
from tabletwin.games.workshop.reports.tallies import Details

MOST_ROUNDS = 40


class Group(NamedTuple):
    """Players who have something in common, such as a hero or a card that they held."""

    kind: str
    title: str
    label: str


class Subject:
    """A compiled game, with what every study of it needs."""

    def __init__(self, game: Game) -> None:
        self.game, self.endings, self.names = game, Endings(game), action_names(game.model)
        self.counters = [
            (address, component.name, owner)
            for address, (component, owner) in game.layout.spots.items()
            if isinstance(component, Counter) and component.shown and component.item is None
        ]
        self.has_rounds = any(loop.unit == "round" for loop in game.model.every(flow.Loop))
        self.is_one_side = game.seats == 1 or game.model.result.rule == "together"
        parts = written_out(game.model.result.team)
        self.has_fixed_teams = not any(isinstance(part, Place | Setting) for part in parts)


class Study:
    def __init__(self, subject: Subject, details: Details) -> None:
        self.subject, self.details = subject, details
        self.groups: dict[Group, set[int]] = defaultdict(set)
        self._read, self._scenario, self._round, self._turns = 0, "", 0, 0

    def watch(self, s: State, moves: Sequence[Any], move: Any) -> None:
        self._count_rounds(s)
        if (point := s[POINT]).by_chance:
            return
        names = self.subject.names
        for action in dict.fromkeys(each[0].action for each in moves):
            if action in names:
                self.details["open", names[action]] += 1
        if name := names.get(move[0].action):
            self.details["taken", name] += 1
            self.groups[Group("action", "", name)].add(s[point.me])

    def finish(self, s: State) -> None:
        game, events = self.subject.game, [logged.event for logged in s[LOG]]
        self.details[("studied",)] += 1
        for scenario, ending in self.subject.endings.of(s, events):
            self.details["ending", scenario, *ending] += 1
        for card, seat in self._cards(events):
            if not (cards := game.model.card_sets[card.back]).is_list:
                self.groups[Group("card", cards.label, capital(card.label))].add(seat)
        if game.model.result.team:
            sides = game.judge.sides(s.copy())
            for seat, side in enumerate(sides):
                seats = [n for n, each in enumerate(sides) if each == side]
                label = _team_label(side, seats if self.subject.has_fixed_teams else ())
                self.groups[Group("team", "team", label)].add(seat)

    def _cards(self, events: Sequence[Event]) -> Iterator[tuple[Card, int]]:
        """Each card that a seat got or resolved. Where all are one side, the table's count too."""
        for event in events:
            if event.kind not in ("moved", "resolved"):
                continue
            seat = event.target.owner if event.target else event.seat
            if seat is not None or (self.subject.is_one_side and event.kind == "resolved"):
                yield from ((card, seat or 0) for card in event.values if isinstance(card, Card))

    def _count_rounds(self, s: State) -> None:
        """Counters are read at a round's first move. Without rounds, a turn for each is one."""
        subject, before = self.subject, (self._scenario, self._round)
        for event, _, _ in s[LOG][self._read :]:
            if event.kind != "began":
                continue
            if isinstance(event.node, flow.Campaign):
                self._scenario = scenario_label(subject.game.model, event)
                self._round = self._turns = 0
            elif event.node.unit == "round":
                self._round += 1
            elif event.node.unit == "turn" and not subject.has_rounds:
                self._round = self._turns // subject.game.seats + 1
                self._turns += 1
        self._read, now = len(s[LOG]), (self._scenario, self._round)
        if now != before and 0 < self._round <= MOST_ROUNDS and subject.counters:
            self.details["reached", *now] += 1
            for address, name, owner in subject.counters:
                self.details["counter", name, owner, *now] += s[address]


def _team_label(side: object, fixed_seats: Sequence[int]) -> str:
    """A number tells a reader nothing, so such a team goes by its seats if they never change."""
    if isinstance(side, Card):
        return capital(side.label)
    if isinstance(side, str) and side:
        return capital(side)
    if fixed_seats:
        return f"Player{'s' if fixed_seats[1:] else ''} {listed(n + 1 for n in fixed_seats)}"
    return f"Those whose team is {side}"

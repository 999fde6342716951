"""A match: a game, and the moves made in it by name."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from typing import Any, NamedTuple

from tabletwin.games.engine import views
from tabletwin.games.engine.decisions import AtOnce, Seated, Throw
from tabletwin.games.engine.events import Event, Logged
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.results import Outcome
from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.engine.state import LOG, POINT, State, advance, too_long
from tabletwin.games.language import limits
from tabletwin.games.language.model import Model
from tabletwin.games.language.problems import quoted

FORMAT = 1
REMEMBERED = 16  # Undo goes back so many decisions without a replay.

Record = tuple[int | None, str]  # The seat, or None for chance; and the move's key.


class _Earlier(NamedTuple):
    """The state before a decision, and how many moves and log entries led to it."""

    moves: int
    logged: int
    state: State


@dataclass(frozen=True)
class Match:
    """It never changes: `play` gives a new one, so a fault leaves the match as it was.

    A match always waits for a seat, or is over. Chance is settled on the way.
    """

    game: Game
    state: State
    moves: tuple[Record, ...] = ()
    log: tuple[Logged, ...] = ()
    earlier: tuple[_Earlier, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def start(cls, game: Game, random: Random | None = None) -> "Match":
        return cls(game, game.start(), (), game.opening)._settled(random or SystemRandom())

    @classmethod
    def replay(cls, game: Game, moves: Sequence[Sequence[Any]]) -> "Match":
        """The match that these moves lead to. Raises NotAllowed if they do not fit."""
        match = cls(game, game.start(), (), game.opening)._after(moves)
        if not match._is_settled():
            raise NotAllowed("The log stops in the middle of a roll or a draw.")
        return match

    @classmethod
    def load(cls, model: Model, stored: Mapping[str, Any]) -> "Match":
        if stored.get("format") != FORMAT:
            raise NotAllowed("This match was stored by a newer Tabletwin.")
        return cls.replay(Game(model, stored["options"]), stored["moves"])

    def caught_up(self, stored: Mapping[str, Any]) -> "Match":
        """Like `load` for this model, but it makes only the new moves if this is the same match."""
        moves = [(seat, key) for seat, key in stored["moves"]]
        is_same = (stored.get("format"), stored["options"]) == (FORMAT, self.game.options)
        if is_same and tuple(moves[: len(self.moves)]) == self.moves:
            return self._after(moves[len(self.moves) :])
        return Match.load(self.game.model, stored)

    def dump(self) -> dict[str, Any]:
        """All that `load` needs besides the model, as JSON can hold it. It tells every secret."""
        return {
            "format": FORMAT,
            "options": self.game.options,
            "moves": list(map(list, self.moves)),
        }

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move: one, several at once, or none at the end."""
        point: Seated | None = self.state[POINT]
        return point.waiting(self.state) if point else ()

    @property
    def outcome(self) -> Outcome | None:
        return None if self.waiting else self.game.judge.outcome(self.state.copy())

    def view(self, seats: Collection[int] = ()) -> views.View:
        """What one person with these seats sees. With none, an onlooker."""
        return views.view(self.game, self.state, seats)

    def events(self, seats: Collection[int] = ()) -> list[Event]:
        viewer = views.mask_of(seats)
        return [event for logged in self.log if (event := logged.told_to(viewer))]

    def choices(self, seat: int) -> list[views.Choice]:
        return views.choices(self.state, seat) if seat in self.waiting else []

    def play(self, seat: int, key: str, random: Random | None = None) -> "Match":
        """Raises NotAllowed for a choice that is not open, and Fault if the model goes wrong."""
        return self._after([(seat, key)])._settled(random or SystemRandom())

    def history(self) -> Iterator["Match"]:
        """The match as it stood before each decision, and as it stands now."""
        match, done = Match(self.game, self.game.start(), (), self.game.opening), 0
        for count, (seat, _) in enumerate(self.moves):
            if seat is not None:
                match, done = match._after(self.moves[done:count]), count
                yield match
        yield self

    def undone(self, seats: Collection[int], computers: Collection[int] = ()) -> "Match | None":
        """The match before these seats' last move, if it has met no chance and shown nothing since.

        Where nothing is hidden, the computers' replies give nothing away and are taken back too.
        """
        kept = len(self.moves)
        while kept and self.moves[kept - 1][0] in computers and not self.game.layout.has_secrets:
            kept -= 1
        if not kept or self.moves[kept - 1][0] not in seats:
            return None
        before = self._back_to(kept - 1)
        point = before.state[POINT]
        is_last_of_several = isinstance(point, AtOnce) and len(before.waiting) == 1
        if is_last_of_several and any(p not in seats for p, _ in before.state[point.chosen]):
            return None
        news = [logged.event for logged in self.log[len(before.log) :]]
        by_the_odds = any(event.kind == "threw" and event.seat in computers for event in news)
        return None if by_the_odds or any(map(_shows, news)) else before

    def _back_to(self, moves: int) -> "Match":
        for place, then in enumerate(self.earlier):
            if then.moves == moves:
                log, earlier = self.log[: then.logged], self.earlier[:place]
                return Match(self.game, then.state, self.moves[:moves], log, earlier)
        return Match.replay(self.game, self.moves[:moves])

    def _is_settled(self) -> bool:
        return self.state[POINT] is None or isinstance(self.state[POINT], Seated)

    def _after(self, moves: Sequence[Sequence[Any]]) -> "Match":
        s, earlier = self._opened(), deque(self.earlier, REMEMBERED)
        for count, (seat, key) in enumerate(moves, len(self.moves)):
            if seat is not None:
                earlier.append(_Earlier(count, len(s[LOG]), [*s[:LOG], None, *s[LOG + 1 :]]))
            advance(s, _move(s, seat, key))
        match = self._closed(s, [(seat, key) for seat, key in moves])
        return replace(match, earlier=tuple(earlier))

    def _settled(self, random: Random) -> "Match":
        s, moves = self._opened(), []
        while (point := s[POINT]) and not isinstance(point, Seated):
            move = random.choice(point.moves(s))
            moves.append((None, point.key(move)))
            advance(s, move)
        if len(self.moves) + len(moves) > limits.MOVES or len(s[LOG]) > limits.EVENTS:
            raise too_long(point.node.at if point else self.game.model.flow[0].at)
        match = self._closed(s, moves)
        # A fault in what is offered or shown next belongs to this move, not to a later reader.
        match.view(range(self.game.seats))
        for seat in match.waiting:
            point.turn_to(trial := match.state.copy(), seat)
            point.moves(trial)
        return match

    def _opened(self) -> State:
        s = self.state.copy()
        s[LOG] = list(self.log)
        return s

    def _closed(self, s: State, moves: Sequence[Record]) -> "Match":
        log, s[LOG] = tuple(s[LOG]), None
        return replace(self, state=s, moves=(*self.moves, *moves), log=log)


def _shows(event: Event) -> bool:
    if event.kind == "moved" and event.source and event.target:
        source, target = event.source.component.seen_by, event.target.component.seen_by
        stays_own = source == target == "owner" and event.source.owner == event.target.owner
        return source != "everyone" and target != "nobody" and not stays_own
    return event.kind in ("revealed", "peeked", "shuffled", "consulted", "told", "renewed")


def _move(s: State, seat: int | None, key: str) -> Any:
    point = s[POINT]
    if point is None:
        raise NotAllowed("The match is over.")
    if seat not in (point.waiting(s) if isinstance(point, Seated) else (None,)):
        raise NotAllowed("It is not this seat's move.")
    if seat is not None:
        point.turn_to(s, seat)
    for move in point.outcomes if isinstance(point, Throw) else point.moves(s):
        if point.key(move) == key:
            return move
    raise NotAllowed(_why_not(key, [] if seat is None else views.choices(s, seat)))


def _why_not(key: str, choices: list[views.Choice]) -> str:
    name = key.partition(" ")[0]
    alike = [choice for choice in choices if choice.action.name == name]
    for choice in alike:
        if choice.key in (key, name):
            return f"{choice.action.label}: {choice.reason}."
    if amount := views.how_many(alike):
        return f"{alike[0].action.label}: choose {amount}."
    return f"{quoted(key)} is not possible now."

"""What setting up takes, in the things that a person does with their hands."""

from dataclasses import replace
from itertools import count
from random import Random

from tabletwin.games.engine.events import Event
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.scope import Layout
from tabletwin.games.engine.setup import Options
from tabletwin.games.language import limits
from tabletwin.games.language.expressions import Type
from tabletwin.games.language.model import Board, Figures, Flag, Model, Note, Pile, Result
from tabletwin.games.language.problems import fault

ONE_BY_ONE = ("shuffled", "rolled", "placed", "stepped", "wrote", "entered", "walked", "left")


def handling_steps(model: Model, options: Options | None = None) -> int:
    """A deck is put out once however thick it is, and dealing is one step for each hand."""
    game = Game(replace(model, flow=(), result=Result(model.result.at, "none")), options)
    chance = Random(0)
    match = Match.start(game, chance)
    decisions = count(1)
    while match.waiting:
        if next(decisions) > limits.SETUP_DECISIONS:
            message = f"The setup takes more than {limits.SETUP_DECISIONS} decisions."
            raise fault(
                model.setup[0].at, message, "Make sure that it ends, or move it to the flow."
            )
        seat = match.waiting[0]
        choice = chance.choice([each for each in match.choices(seat) if not each.reason])
        match = match.play(seat, choice.key, chance)
    putting_out = sum(_putting_out(address, game.layout) for address in game.layout.spots)
    putting_out += sum(type(c) is Figures and not c.start for c in model.table.values())
    steps = {_step(number, logged.event) for number, logged in enumerate(match.log)}
    return putting_out + len(steps - {None})


def _putting_out(address: int, layout: Layout) -> int:
    """Figures that start in their box are put out together, which the caller counts."""
    component, start = layout.spots[address].component, layout.start[address]
    if isinstance(component, Pile):
        return 1 + component.shuffled if component.cards and (start or not component.per) else 0
    if isinstance(component, Board):
        return 1 + int(start.bit_count())
    if component.per and component.per.variable.type is Type.FIGURE:
        return 0
    return bool(start) if component.per or isinstance(component, Flag | Note | Figures) else 1


def _step(number: int, event: Event) -> object:
    """Events that one motion covers give the same value."""
    if event.kind in ("moved", "paid", "changed"):
        return event.source, event.target
    return number if event.kind in ONE_BY_ONE else None

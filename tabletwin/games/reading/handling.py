"""What setting up takes, in the things that a person does with their hands."""

from dataclasses import replace
from itertools import count
from random import Random

from tabletwin.games.engine.events import Event
from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.engine.setup import Options
from tabletwin.games.language import limits
from tabletwin.games.language.model import Component, Flag, Model, Note, Pile, Result
from tabletwin.games.language.problems import fault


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
    putting_out = sum(
        _putting_out(c) * (game.seats if c.per_player else 1) for c in model.table.values()
    )
    steps = {_step(number, logged.event) for number, logged in enumerate(match.log)}
    return putting_out + len(steps - {None})


def _putting_out(component: Component) -> int:
    if isinstance(component, Pile):
        return 1 + component.shuffled if component.cards else 0
    return bool(component.start) if isinstance(component, Flag | Note) else 1


def _step(number: int, event: Event) -> object:
    """Events that one motion covers give the same value."""
    if event.kind in ("moved", "paid", "changed"):
        return event.source, event.target
    return number if event.kind in ("shuffled", "rolled", "placed", "stepped", "wrote") else None

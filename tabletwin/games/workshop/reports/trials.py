"""What a playtest plays: a model with its options and its players, and how they take the seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, permutations, product
from random import Random
from typing import Any

from tabletwin.games.engine.setup import NotAllowed, Setup
from tabletwin.games.language.model import Model, Option
from tabletwin.games.language.problems import quoted, suggestion
from tabletwin.games.loading import load
from tabletwin.games.reading.english import capital

MOST_LINEUPS = 60  # Each is compiled by itself.
MOST_COMPARED = 12
SPREAD = 6  # So many values of a long option are swept, unless some are named.


@dataclass(frozen=True)
class Trial:
    source: str | bytes
    options: Mapping[str, Any]
    players: Sequence[str]  # One for each seat, or one for all.
    seed: int
    rotates: bool = False
    label: str = ""  # What sets it apart from those that it is compared with.

    @property
    def model(self) -> Model:
        return load(self.source)

    def setup(self) -> Setup:
        """Raises NotAllowed for options that the model refuses."""
        setup = Setup(self.model, self.options)
        if objections := setup.objections():
            raise NotAllowed(f"These options do not go together: {objections[0]}.")
        return setup

    def lineups(self) -> list[Mapping[str, Any]]:
        """The options of successive games. They differ only in what is chosen by player."""
        setup, random = self.setup(), Random(self.seed)
        deals = {
            name: _rotations(setup.options[name])
            if name in self.options
            else _deals(option, setup.seats, random)
            for name, option in self.model.options.items()
            if option.per_player and self.rotates
        }
        lineups = (
            setup.options | {name: each[number % len(each)] for name, each in deals.items()}
            for number in range(max(map(len, deals.values()), default=0))
        )
        allowed = [each for each in lineups if not Setup(self.model, each).objections()]
        return [*allowed] or [setup.options]


def swept(trial: Trial, name: str, values: Sequence[str] = ()) -> list[Trial]:
    """A trial for each value. With none named, those that the other options rule out are left."""
    options = trial.model.options
    if name not in options:
        raise NotAllowed(f"There is no option {quoted(name)}. {suggestion(name, options)}")
    if (option := options[name]).per_player:
        hint = "Rotate the seats, and the report has the results of each value."
        raise NotAllowed(f"{quoted(name)} is chosen by each player. {hint}")
    if len(values) > MOST_COMPARED:
        raise NotAllowed(f"A sweep takes at most {MOST_COMPARED} values.")
    trials = []
    for value in dict.fromkeys(values or _spread(option)):
        changed = replace(trial, options={**trial.options, name: value})
        try:
            chosen = changed.setup().chosen[name][0]
        except NotAllowed:
            if values:
                raise
            continue
        trials.append(replace(changed, label=f"{capital(option.label)}: {chosen.label}"))
    if len(trials) < 2:
        raise NotAllowed(f"A sweep needs two values of {quoted(name)} that can be played.")
    return trials


def _spread(option: Option) -> list[str]:
    names = list(option.by_name)
    if len(names) <= MOST_COMPARED:
        return names
    return [names[step * (len(names) - 1) // (SPREAD - 1)] for step in range(SPREAD)]


def _rotations(names: Sequence[str]) -> list[list[str]]:
    return [[*names[first:], *names[:first]] for first in range(len(names))]


def _deals(option: Option, seats: int, random: Random) -> list[list[str]]:
    """Every way to give each seat a value, or else a sample of them."""
    names = list(option.by_name)
    ways = permutations(names, seats) if option.unique else product(names, repeat=seats)
    deals = [list(way) for way in islice(ways, MOST_LINEUPS + 1)]
    if len(deals) > MOST_LINEUPS:
        draw = random.sample if option.unique else random.choices
        return [draw(names, k=seats) for _ in range(MOST_LINEUPS)]
    random.shuffle(deals)
    return deals

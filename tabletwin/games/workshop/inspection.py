"""All that the workshop wants to know of a model's text. It runs in a child process."""

from dataclasses import dataclass
from typing import NotRequired, TypedDict

from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.language.model import Model
from tabletwin.games.language.problems import START, ModelError, Problem
from tabletwin.games.loading import load, warnings_of
from tabletwin.games.reading.flowchart import flowchart
from tabletwin.games.reading.genres import genres_of
from tabletwin.games.reading.handling import handling_steps
from tabletwin.games.reading.outline import outline
from tabletwin.games.reading.rulebook import Rulebook, players_of, rulebook

PANE = 640  # The width beside the editor.


class Summary(TypedDict):
    name: str
    about: str
    players: str
    handling_steps: int
    # The first release stored neither of these.
    seats: NotRequired[list[int]]
    genres: NotRequired[list[str]]


@dataclass(frozen=True)
class Inspection:
    problems: tuple[Problem, ...]
    summary: Summary | None = None
    rules: Rulebook | None = None
    flowchart: str = ""


def seats_of(model: Model) -> list[int]:
    return [int(value.name) for value in model.players.values]


def summarise(model: Model) -> Summary:
    steps = handling_steps(model)
    return Summary(
        name=model.name,
        about=model.about,
        players=players_of(model),
        handling_steps=steps,
        seats=seats_of(model),
        genres=genres_of(model),
    )


def inspect(source: str) -> Inspection:
    try:
        model = load(source)
        return Inspection(
            warnings_of(model),
            summarise(model),
            rulebook(model),
            flowchart(outline(model), widest=PANE),
        )
    except ModelError as error:
        return Inspection(error.problems)
    except NotAllowed as error:
        return Inspection((Problem(START, str(error)),))

"""All that the workshop wants to know of a model's text. It runs in a child process."""

from dataclasses import dataclass
from typing import TypedDict

from tabletwin.games.engine.setup import NotAllowed
from tabletwin.games.language.model import Model
from tabletwin.games.language.problems import START, ModelError, Problem
from tabletwin.games.loading import load
from tabletwin.games.reading.flowchart import flowchart
from tabletwin.games.reading.handling import handling_steps
from tabletwin.games.reading.outline import outline
from tabletwin.games.reading.rulebook import Rulebook, players_of, rulebook


class Summary(TypedDict):
    name: str
    about: str
    players: str
    handling_steps: int


@dataclass(frozen=True)
class Inspection:
    problems: tuple[Problem, ...]
    summary: Summary | None = None
    rules: Rulebook | None = None
    flowchart: str = ""


def summarise(model: Model) -> Summary:
    steps = handling_steps(model)
    return Summary(
        name=model.name, about=model.about, players=players_of(model), handling_steps=steps
    )


def inspect(source: str) -> Inspection:
    try:
        model = load(source)
        return Inspection(
            model.warnings, summarise(model), rulebook(model), flowchart(outline(model))
        )
    except ModelError as error:
        return Inspection(error.problems)
    except NotAllowed as error:
        return Inspection((Problem(START, str(error)),))

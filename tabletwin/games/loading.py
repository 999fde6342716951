"""From a model's text to a model that can be played."""

from functools import lru_cache
from pathlib import Path

from tabletwin.games.engine.game import Game
from tabletwin.games.engine.setup import NotAllowed, Setup
from tabletwin.games.language.model import Model
from tabletwin.games.language.problems import ModelError, Problem, error
from tabletwin.games.language.reader import read
from tabletwin.games.reading.proofreading import proofread

SHIPPED = Path(__file__).parent / "shipped"


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.yaml"))


def shipped_source(name: str) -> str:
    if name not in shipped_names():
        raise KeyError(name)
    return (SHIPPED / f"{name}.yaml").read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def load(source: str | bytes) -> Model:
    """The model, read and compiled with its default options. Raises ModelError."""
    model = read(source)
    try:
        Game(model)
    except NotAllowed:
        message = f"The default options are not allowed: {Setup(model).objections()[0]}."
        raise error(model.players.at, message, "Give the options other defaults.") from None
    return model


def warnings_of(model: Model) -> tuple[Problem, ...]:
    """Of likely mistakes, and of sentences that will read badly in its rules."""
    return tuple(sorted((*model.warnings, *proofread(model)), key=lambda problem: problem.at))


def check(source: str | bytes) -> tuple[Problem, ...]:
    """A model's errors or, if it has none, its warnings."""
    try:
        return warnings_of(load(source))
    except ModelError as found:
        return found.problems

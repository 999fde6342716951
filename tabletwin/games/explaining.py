"""A model's rules and flowchart from its text, without Django, so that a child can make them."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from urllib.parse import urlencode

from tabletwin.games.language.model import Model
from tabletwin.games.loading import load
from tabletwin.games.reading.flowchart import flowchart, foldable, sheets
from tabletwin.games.reading.folding import Folds
from tabletwin.games.reading.layout import LAPTOP, USUAL_WIDTH
from tabletwin.games.reading.outline import outline
from tabletwin.games.reading.pictures import picture
from tabletwin.games.reading.rulebook import Rulebook, rulebook


@dataclass(frozen=True)
class Edition:
    """A model's text and, for a match, the options that were agreed, as JSON."""

    source: str
    agreed: str = "null"


@dataclass(frozen=True)
class Folding:
    """The overview, or the whole less some subflows; with the `flipped` parts the other way."""

    is_whole: bool = False
    folded: frozenset[str] = frozenset()
    flipped: frozenset[str] = frozenset()

    def link(self, key: str) -> str:
        whole = ["1"] if self.is_whole else []
        query = {"all": whole, "fold": sorted(self.folded), "flip": sorted(self.flipped ^ {key})}
        return f"?{urlencode(query, doseq=True)}"


@dataclass(frozen=True)
class Charts:
    wide: str
    narrow: str
    sheets: list[str]


def rules_of(game: Edition | Model) -> Rulebook:
    return rulebook(_model(game))


def picture_of(game: Edition | Model) -> str:
    return picture(_model(game))


def file_of(game: Edition | Model, folded: frozenset[str]) -> str:
    return flowchart(_folds(game).outline, folded)


def charts_of(game: Edition | Model, folding: Folding) -> Charts:
    folds = _folds(game)
    opened = folds.everything(folding.folded) if folding.is_whole else _overview(game)
    shown = folds.showing(opened ^ folding.flipped)
    wide, narrow = (foldable(shown, folding.link, width) for width in (LAPTOP, USUAL_WIDTH))
    return Charts(wide, narrow, sheets(shown))


def _model(game: Edition | Model) -> Model:
    if isinstance(game, Model):
        return game
    return replace(load(game.source), agreed=json.loads(game.agreed))


@lru_cache(maxsize=32)
def _folds(game: Edition | Model) -> Folds:
    return Folds(outline(_model(game)))


@lru_cache(maxsize=32)
def _overview(game: Edition | Model) -> frozenset[str]:
    return _folds(game).overview()

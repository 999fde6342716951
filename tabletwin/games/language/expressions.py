"""Checked expressions. Every name is resolved and every node knows its type."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from tabletwin.games.language.problems import Position

if TYPE_CHECKING:
    from tabletwin.games.language.functions import Function
    from tabletwin.games.language.model import Area, Card, CardSet, Component, Option, Term


class Type(StrEnum):
    """Each value is the type's name in an error message."""

    NUMBER = "a number"
    TRUTH = "a condition"
    TEXT = "a text"
    PLAYER = "a player"
    CARD = "a card"
    SQUARE = "a square"
    BOX = "a box"
    NUMBERS = "a list of numbers"
    TRUTHS = "a list of conditions"
    TEXTS = "a list of texts"
    PLAYERS = "a list of players"
    CARDS = "a list of cards"
    SQUARES = "a list of squares"
    BOXES = "a list of boxes"
    BOARD = "a board"
    SHEET = "a score sheet"
    FIGURE = "a figure"
    FIGURES = "a list of figures"


LIST_OF = {
    Type.NUMBER: Type.NUMBERS,
    Type.TRUTH: Type.TRUTHS,
    Type.TEXT: Type.TEXTS,
    Type.PLAYER: Type.PLAYERS,
    Type.CARD: Type.CARDS,
    Type.SQUARE: Type.SQUARES,
    Type.BOX: Type.BOXES,
    Type.FIGURE: Type.FIGURES,
}
ITEM_OF = {many: one for one, many in LIST_OF.items()}


@dataclass(frozen=True, eq=False)
class Variable:
    """A name given by `as`, `choose`, `with`, `for` or `let`."""

    name: str
    label: str
    type: Type
    can_be_set: bool = False


@dataclass(frozen=True, eq=False)
class Expression:
    at: Position
    type: Type


@dataclass(frozen=True, eq=False)
class Constant(Expression):
    """A number, a truth, a text, a named card, or None for `nobody`."""

    value: int | str | Card | None


@dataclass(frozen=True, eq=False)
class Rank(Constant):
    """A number that is compared with a card's rank, and is called “Q” on the cards."""

    label: str


@dataclass(frozen=True, eq=False)
class Me(Expression):
    """The player in turn, or the one who acts."""


@dataclass(frozen=True, eq=False)
class Players(Expression):
    """Everyone in seat order, or `others`: all but `me`, from the left of `me`."""

    others: bool


@dataclass(frozen=True, eq=False)
class Local(Expression):
    variable: Variable


@dataclass(frozen=True, eq=False)
class Place(Expression):
    """A component, with whose it is if each player has one, and which if it is `per` an item."""

    component: Component
    owner: Expression | None
    item: Expression | None = None


@dataclass(frozen=True, eq=False)
class Region(Expression):
    """A named place or area of a map."""

    area: Area
    owner: Expression | None


@dataclass(frozen=True, eq=False)
class Setting(Expression):
    option: Option
    owner: Expression | None


@dataclass(frozen=True, eq=False)
class Meaning(Expression):
    """A term. With an owner, `me` in its definition is that player."""

    term: Term
    owner: Expression | None
    arguments: tuple[Expression, ...] = ()


@dataclass(frozen=True, eq=False)
class Listing(Expression):
    """One of each card in a set, or every item of a list."""

    cards: CardSet


@dataclass(frozen=True, eq=False)
class Property(Expression):
    """A property of a card, a square or a figure, or a player's `seat`."""

    of: Expression
    name: str


@dataclass(frozen=True, eq=False)
class Not(Expression):
    operand: Expression


@dataclass(frozen=True, eq=False)
class Operation(Expression):
    """`+ - * // %`, `== != < <= > >=`, `in`, `not in`, `and` or `or`."""

    operator: str
    left: Expression
    right: Expression


@dataclass(frozen=True, eq=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True, eq=False)
class Items(Expression):
    items: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Each(Expression):
    """`value for variable in source if condition`."""

    value: Expression
    variable: Variable
    source: Expression
    condition: Expression | None
    is_nested: bool = False  # The value is a further “for”, and their items make one list.


@dataclass(frozen=True, eq=False)
class Call(Expression):
    function: Function
    arguments: tuple[Expression, ...]

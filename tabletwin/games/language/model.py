"""A checked model. Everything in it is frozen, compared by identity, and knows its line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import ClassVar

from .expressions import Expression, Type, Variable
from .flow import Block, Limit, Need, Node, Unit
from .problems import Position, Problem


@dataclass(frozen=True, eq=False)
class Named:
    at: Position
    name: str
    label: str


@dataclass(frozen=True, eq=False)
class Card(Named):
    """A kind of card, or an item of a list. Copies of a card are the same object."""

    index: int
    back: str  # The name of its set.
    copies: int = 1
    text: str = ""
    rank_label: str = ""
    properties: Mapping[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class CardSet(Named):
    cards: tuple[Card, ...]
    is_list: bool  # A list names things that are no cards, such as heroes.
    ranks: tuple[str, ...] = ()
    suits: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Component(Named):
    per_player: bool
    seen_by: str  # everyone, owner or nobody
    kind: ClassVar[str]
    type: ClassVar[Type]


@dataclass(frozen=True, eq=False)
class Counter(Component):
    start: Expression
    least: Expression | None
    most: Expression | None
    kind = "counter"
    type = Type.NUMBER


@dataclass(frozen=True, eq=False)
class Flag(Component):
    """Its label completes “you are …”, or for the table's own flag stands alone."""

    start: bool
    kind = "flag"
    type = Type.TRUTH


@dataclass(frozen=True, eq=False)
class Marker(Component):
    """Held by one player or by nobody. Its label names the holder: “dealer”."""

    start: Expression
    kind = "marker"
    type = Type.PLAYER


@dataclass(frozen=True, eq=False)
class Pile(Component):
    cards: CardSet | None  # What it holds at the start.
    variable: Variable  # `card`, in `only`.
    only: Expression | None
    shuffled: bool
    refill: str  # The pile that is shuffled to make a new one, if any.
    stacked: bool  # Drawn as a stack, not spread out.
    kind = "pile"
    type = Type.CARDS


@dataclass(frozen=True, eq=False)
class Dice(Component):
    count: int
    sides: int
    kind = "dice"
    type = Type.NUMBERS


@dataclass(frozen=True, eq=False)
class Board(Component):
    """Column 1 is on the left and row 1 at the bottom. A square holds one player's piece."""

    columns: int
    rows: int
    piece: str
    marks: tuple[str, ...]  # What each seat's piece looks like. Discs, if there are none.
    kind = "board"
    type = Type.BOARD


@dataclass(frozen=True, eq=False)
class Box(Named):
    index: int
    worth: Expression


@dataclass(frozen=True, eq=False)
class Bonus(Named):
    boxes: tuple[Box, ...]
    at_least: int
    worth: int


@dataclass(frozen=True, eq=False)
class Sheet(Component):
    boxes: tuple[Box, ...]
    bonuses: tuple[Bonus, ...]
    kind = "sheet"
    type = Type.SHEET


@dataclass(frozen=True, eq=False)
class Value:
    """One answer to an option."""

    name: str
    label: str
    value: int | str | Card


@dataclass(frozen=True, eq=False)
class Option(Named):
    type: Type
    per_player: bool
    unique: bool
    values: tuple[Value, ...]
    default: Value


@dataclass(frozen=True, eq=False)
class Term(Named):
    """An expression with a name, so that the rules can say it once."""

    meaning: Expression


@dataclass(frozen=True, eq=False)
class Subflow(Named):
    parameters: tuple[Variable, ...]
    body: Block


@dataclass(frozen=True, eq=False)
class Reaction(Node):
    label: str
    trigger: str  # after, rises, falls, starts or ends
    subject: str  # The name of an action or a subflow, of a counter, or of a unit.
    condition: Expression | None
    limit: Limit | None
    body: Block


@dataclass(frozen=True, eq=False)
class Result:
    at: Position
    rule: str  # highest, lowest, wins or together; or none, when only `win` steps decide
    measure: Expression | None = None
    ties: Expression | None = None
    score: Expression | None = None
    team: Expression | None = None
    stakes: bool = False
    estimate: Expression | None = None
    look_ahead: Unit = "turn"


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    about: str
    players: Option  # Also among the options, if it has more than one value.
    options: Mapping[str, Option]
    exclusions: tuple[Need, ...]
    card_sets: Mapping[str, CardSet]
    effects: Mapping[Card, Block]
    table: Mapping[str, Component]
    terms: Mapping[str, Term]
    setup: Block
    flow: Block
    subflows: Mapping[str, Subflow]
    reactions: tuple[Reaction, ...]
    result: Result
    warnings: tuple[Problem, ...] = ()


def walk(part: object) -> Iterator[object]:
    """The nodes, actions and expressions within a part of a model, in reading order.

    What an expression merely names, such as a component or a term, is not entered.
    """
    if isinstance(part, tuple):
        for item in part:
            yield from walk(item)
    elif is_dataclass(part):
        yield part
        for member in fields(part):
            inner = getattr(part, member.name)
            if not isinstance(inner, Named | Position):
                yield from walk(inner)

"""A checked model. Everything in it is frozen, compared by identity, and knows its line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import Any, ClassVar, TypeVar

from tabletwin.games.language.expressions import (
    Call,
    Expression,
    Me,
    Meaning,
    Players,
    Type,
    Variable,
)
from tabletwin.games.language.flow import Block, Limit, Need, Node, Unit
from tabletwin.games.language.plans import Plan, Spaces
from tabletwin.games.language.problems import Position, Problem

T = TypeVar("T")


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
    # For each further property, its value by rank, by suit or by a card's name.
    properties: Mapping[str, Mapping[str, int | str]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Per(Named):
    """What a component is repeated for: a list, a range, or the board or figures of this name."""

    variable: Variable  # `item`, in its starting value.
    items: tuple[Card | int | str, ...] = ()
    is_owned: bool = False  # Each item belongs to a player.


@dataclass(frozen=True, eq=False)
class Component(Named):
    """One that is `per` something lies on the table as a copy for each `item`."""

    per_player: bool
    seen_by: str  # everyone, owner, others, nobody, or some: those in the model's `sights`
    shown: bool  # Bookkeeping is no secret, but is left off the screen and out of the log.
    per: Per | None = field(default=None, kw_only=True)
    item: Any = field(default=None, kw_only=True)
    text: str = field(default="", kw_only=True)
    sign: str = field(default="", kw_only=True)  # What stands for it on a space.
    kind: ClassVar[str]
    type: ClassVar[Type]

    @property
    def is_owned(self) -> bool:
        return self.per_player or bool(self.per and self.per.is_owned)


@dataclass(frozen=True, eq=False)
class Counter(Component):
    start: Expression
    least: Expression | None
    most: Expression | None
    track: str  # The row of spaces on which it is a pawn, if any.
    kind = "counter"
    type = Type.NUMBER


@dataclass(frozen=True, eq=False)
class Note(Component):
    """A text to remember, such as the suit that was led."""

    start: str
    kind = "note"
    type = Type.TEXT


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
    keep: int = 0  # So many cards stay on top of the pile that refills it.
    kind = "pile"
    type = Type.CARDS

    @property
    def is_hand(self) -> bool:
        """Some players see it and others do not."""
        return self.seen_by not in ("everyone", "nobody")


@dataclass(frozen=True, eq=False)
class Dice(Component):
    count: int
    sides: int
    number: Expression | None = None  # In place of `count`, where options settle it.
    kind = "dice"
    type = Type.NUMBERS


@dataclass(frozen=True, eq=False)
class Board(Component):
    """Column 1 is on the left and row 1 at the bottom. A square holds one player's piece.

    `columns` and `rows` are 0 unless it is a grid whose size is written as numbers.
    """

    columns: int
    rows: int
    piece: str
    marks: tuple[str, ...]  # What each seat's piece looks like. Discs, if there are none.
    kinds: Mapping[str, str]  # The kinds of piece, if they differ, each with its sign.
    plan: Plan = field(default_factory=Plan)
    kind = "board"
    type = Type.BOARD


@dataclass(frozen=True, eq=False)
class Area(Named):
    """A name for one space or several, or for each seat's own."""

    board: str
    spaces: tuple[Spaces, ...]  # One for the table, or one for each seat.
    per_player: bool
    type: Type


@dataclass(frozen=True, eq=False)
class Figures(Component):
    """A figure for each copy of each kind in a list. As a value, those that are on a map."""

    kinds: Expression
    on: str  # The name of their map, if the model says.
    start: Expression | None  # The space where they start, if they do not start in the box.
    kind = "figures"
    type = Type.FIGURES


@dataclass(frozen=True, eq=False)
class OneFigure(Figures):
    type = Type.FIGURE


def square_name(column: int, row: int) -> str:
    """a1 is at the bottom left."""
    return f"{ascii_lowercase[(column - 1) % 26]}{row}"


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

    @cached_property
    def by_name(self) -> dict[str, Value]:
        return {value.name: value for value in self.values}


@dataclass(frozen=True, eq=False)
class Term(Named):
    """An expression with a name, so that the rules can say it once."""

    meaning: Expression
    size: int  # In parts, with the terms that it uses written out.
    depth: int
    parameters: tuple[Variable, ...] = ()
    text: str = ""


@dataclass(frozen=True, eq=False)
class Subflow(Named):
    parameters: tuple[Variable, ...]
    body: Block
    text: str = ""


@dataclass(frozen=True, eq=False)
class Reaction(Node):
    label: str
    trigger: str  # before, after, rises, falls, starts or ends
    subject: str  # The name of an action or a subflow, of a counter, or of a unit.
    condition: Expression | None
    limit: Limit | None
    body: Block
    chosen: tuple[Variable, ...] = ()  # What its action chose, or its subflow was given.
    variable: Variable | None = None  # The item whose counter changed, or the figure in turn.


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
    text: str = ""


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
    areas: Mapping[str, Area] = field(default_factory=dict)
    sights: Mapping[str, Expression] = field(default_factory=dict)  # By component: who sees it.
    agreed: Mapping[str, Any] | None = None  # In the rules of a match, its options by name.

    @cached_property
    def parts(self) -> tuple[object, ...]:
        """Every node and expression that play can meet."""
        named = (*self.subflows.values(), *self.effects.values(), *self.terms.values())
        sheets = tuple(each for each in self.table.values() if isinstance(each, Sheet))
        return tuple(walk((self.setup, self.flow, named, sheets, self.reactions, self.result)))

    @property
    def most_players(self) -> int:
        return int(self.players.values[-1].name)

    def every(self, kind: type[T]) -> list[T]:
        return [part for part in self.parts if isinstance(part, kind)]

    @cached_property
    def boards(self) -> tuple[Board, ...]:
        return tuple(each for each in self.table.values() if isinstance(each, Board))

    @cached_property
    def functions_used(self) -> frozenset[str]:
        return frozenset(call.function.name for call in self.every(Call))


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


def written_out(part: object) -> Iterator[object]:
    """Like `walk`, but it also goes through each term that is used, once."""
    waiting, entered = [part], set()
    while waiting:
        for each in walk(waiting.pop()):
            yield each
            if isinstance(each, Meaning) and each.term not in entered:
                entered.add(each.term)
                waiting.append(each.term.meaning)


def speaks_of_me(expression: Expression) -> bool:
    """Whether it depends on who `me` is. A term with an owner has a `me` of its own."""
    for part in walk(expression):
        if isinstance(part, Me) or (isinstance(part, Players) and part.others):
            return True
        if isinstance(part, Meaning) and not part.owner and speaks_of_me(part.term.meaning):
            return True
    return False

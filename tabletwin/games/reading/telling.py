"""What the rules leave unsaid: bookkeeping, and whatever an author's own text stands for."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from tabletwin.games.language import expressions as x
from tabletwin.games.language import flow
from tabletwin.games.language.model import Model, Sheet, Term, walk
from tabletwin.games.language.problems import Position
from tabletwin.games.reading.marks import Mark, marks_of

BLOCKS = ("body", "then", "otherwise", "actions", "outcomes", "if_stuck", "between")


def holds_a_decision(node: flow.Node, model: Model) -> bool:
    return not {Mark.CHOICE, Mark.SKILL, Mark.WINDOW}.isdisjoint(marks_of(node, model))


def stands_for_all(node: flow.Node) -> bool:
    """A text that ends with a colon, or a branch's, only opens what is inside."""
    return bool(node.text) and not node.text.endswith(":") and not isinstance(node, flow.Branch)


def is_retold(run: flow.Run, model: Model) -> bool:
    """Whether its text stands for the whole of its subflow."""
    return stands_for_all(run) and not holds_a_decision(run, model)


def left_to_tell(node: flow.Node, block: flow.Block, model: Model) -> flow.Block:
    """A text stands for what happens by itself inside its node. Decisions are still told,
    and so are the subflows that hold some, though not what they are given.
    """
    if not stands_for_all(node) or block is getattr(node, "if_stuck", None):
        return block

    def mentioned(run: flow.Run) -> flow.Run:
        """Unless it comes last, “go through” would put it out of order."""
        see = f"See “{model.subflows[run.subflow].label}”."
        return replace(run, arguments=(), text=run.text or ("" if run is block[-1] else see))

    told = (each for each in block if holds_a_decision(each, model))
    return tuple(mentioned(each) if isinstance(each, flow.Run) else each for each in told)


@dataclass(frozen=True)
class Spoken:
    """What the generated sentences of the rules speak of."""

    components: dict[str, Position]  # Each with the place of the first sentence that does.
    terms: set[Term]
    subflows: set[str]
    functions: set[str]


@lru_cache(maxsize=64)
def spoken(model: Model) -> Spoken:
    return _Listener(model).listen()


def is_bookkeeping(name: str, model: Model) -> bool:
    """A component that is kept off the screen stays out of the rules, unless a rule hangs on it."""
    return not model.table[name].shown and name not in spoken(model).components


class _Listener:
    def __init__(self, model: Model) -> None:
        self.model, self.found = model, Spoken({}, set(), set(), set())
        self.changes: list[flow.Set] = []  # Of bookkeeping: told only once a rule hangs on it.

    def listen(self) -> Spoken:
        model, result = self.model, self.model.result
        for block in (model.setup, model.flow, model.reactions):
            self.block(block)
        for card, effect in model.effects.items():
            self.block(tuple(n for n in effect if not card.text or holds_a_decision(n, model)))
        sheets = tuple(each.boxes for each in model.table.values() if isinstance(each, Sheet))
        self.hear((sheets, tuple(model.sights.values())))
        if not result.text:
            self.hear((result.measure, result.ties, result.score, result.team))
        while due := [c for c in self.changes if c.target.component.name in self.found.components]:
            self.changes = [change for change in self.changes if change not in due]
            self.hear(tuple(due))
        return self.found

    def block(self, nodes: flow.Block) -> None:
        for node in nodes:
            if isinstance(node, flow.Set) and not (node.text or node.target.component.shown):
                self.changes.append(node)
                continue
            if not node.text:
                self.hear(tuple(_own_parts(node)))
            if isinstance(node, flow.Run) and is_retold(node, self.model):
                continue
            if isinstance(node, flow.Run) and node.subflow not in self.found.subflows:
                self.found.subflows.add(node.subflow)
                self.block(self.model.subflows[node.subflow].body)
            for name in BLOCKS:
                self.block(left_to_tell(node, getattr(node, name, None) or (), self.model))

    def hear(self, parts: object) -> None:
        for part in walk(parts):
            if isinstance(part, x.Place):
                self.found.components.setdefault(part.component.name, part.at)
            elif isinstance(part, x.Call):
                self.found.functions.add(part.function.name)
            elif isinstance(part, x.Meaning) and part.term not in self.found.terms:
                self.found.terms.add(part.term)
                self.hear(None if part.term.text else part.term.meaning)


def _own_parts(node: flow.Node) -> Iterator[object]:
    if not isinstance(node, flow.Outcome):  # Odds are the computer's business.
        yield from (getattr(node, each.name) for each in fields(node) if each.name not in BLOCKS)

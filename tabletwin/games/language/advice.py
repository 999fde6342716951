"""Warnings: what a model may do, but its author hardly meant."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Constant, Expression
from tabletwin.games.language.model import Model, walk
from tabletwin.games.language.problems import Position, Problem, quoted


def advise(model: Model, used: set[str], text: str) -> tuple[Problem, ...]:
    roots = (model.setup, model.flow, *model.effects.values(), *(r.body for r in model.reactions))
    parts = model.parts
    found = [*_unused(model, used, roots), *_cut_short(text)]
    inner = [getattr(part, name, ()) for part in parts for name in ("body", "then", "otherwise")]
    for block in (*roots, *inner):
        if isinstance(block, tuple):
            found.extend(_unreachable(block))
    for cards in model.card_sets.values():
        if spans := [rank for rank in cards.ranks if re.fullmatch(r"\d+ ?(to|-|\.\.) ?\d+", rank)]:
            message = f"{quoted(spans[0])} is the name of one rank."
            found.append(_warning(cards.at, message, "For a range, write “{from: 2, to: 10}”."))
    for part in parts:
        found.extend(_pointless(part, model))
    if model.result.rule == "none" and not model.every(flow.Win):
        found.append(_warning(model.result.at, "Nobody can win.", "Add a “result” or a “win”."))
    return tuple(sorted(found, key=lambda problem: problem.at))


def _warning(at: Position, message: str, hint: str) -> Problem:
    return Problem(at, message, hint, "warning")


def _unused(model: Model, used: set[str], roots: tuple[flow.Block, ...]) -> Iterator[Problem]:
    for section in (model.table, model.options, model.card_sets, model.terms):
        for thing in section.values():
            if thing.name not in used and thing is not model.players:
                yield _warning(
                    thing.at, f"{quoted(thing.name)} is never used.", "Use or remove it."
                )
    unplayed, blocks = dict(model.subflows), list(roots)
    while blocks:
        for part in walk(blocks.pop()):
            if isinstance(part, flow.Run) and part.subflow in unplayed:
                blocks.append(unplayed.pop(part.subflow).body)
    for name, subflow in unplayed.items():
        hint = f"Play it with “subflow: {name}”, or remove it."
        yield _warning(subflow.at, f"The subflow {quoted(name)} is never reached.", hint)


def _cut_short(text: str) -> Iterator[Problem]:
    for number, line in enumerate(text.split("\n"), 1):
        if found := re.match(r"""[^#"']*\w #(?=\w)""", line):
            hint = "Put the text in quotes, or a space after the # of a comment."
            yield _warning(Position(number, found.end()), "The rest of this line is ignored.", hint)


def _is(expression: Expression | None, value: bool) -> bool:
    return isinstance(expression, Constant) and expression.value is value


def _endless(loop: flow.Loop) -> bool:
    if loop.times or (not _is(loop.until, False) if loop.until else loop.over):
        return False
    exits = flow.Stop | flow.Win | flow.Run | flow.Resolve
    return not any(
        isinstance(part, exits) or (isinstance(part, flow.End) and part.unit != loop.unit)
        for part in walk(loop.body)
    )


def _leaves(node: flow.Node) -> bool:
    """Whether play never goes on to what follows this node."""
    if isinstance(node, flow.Branch):
        return any(map(_leaves, node.then)) and any(map(_leaves, node.otherwise))
    if isinstance(node, flow.Step) and node.actions and not (node.only or node.hides_actor):
        stuck = [] if node.if_stuck is None else [node.if_stuck]
        return all(any(map(_leaves, way)) for way in (*(a.body for a in node.actions), *stuck))
    if isinstance(node, flow.Sequence):
        return any(map(_leaves, node.body))
    return isinstance(node, flow.End | flow.Stop | flow.Win | flow.Cancel)


def _unreachable(block: flow.Block) -> Iterator[Problem]:
    for node, following in pairwise(block):
        if _leaves(node):
            hint = f"Play never comes back from line {node.at.line}. Move it up, or remove it."
            yield _warning(following.at, "This step is unreachable.", hint)
            return


def _pointless(part: object, model: Model) -> Iterator[Problem]:
    if isinstance(part, flow.Branch):
        for value, block in ((False, part.then), (True, part.otherwise)):
            if block and _is(part.condition, value):
                hint = f"The condition on line {part.at.line} never changes."
                yield _warning(block[0].at, "This step is unreachable.", hint)
    if isinstance(part, flow.Loop) and _endless(part) and not model.reactions:
        hint = "Give it “until” or “times”, or “stop” it from inside."
        yield _warning(part.at, "This loop never ends, so what follows is unreachable.", hint)

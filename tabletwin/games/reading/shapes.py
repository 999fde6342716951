"""Questions about an expression's shape, on which its wording depends."""

import re
from collections.abc import Callable
from itertools import pairwise

from tabletwin.games.language import expressions as x
from tabletwin.games.language.expressions import Expression, Type, Variable
from tabletwin.games.language.model import (
    Dice,
    Pile,
    speaks_of_me,
    walk,
)
from tabletwin.games.reading import english as en

PLAIN_LABEL = re.compile(r"([^{}]+?)(?: of \{\w+\})?")


def number_in(expression: Expression | None) -> int | None:
    match expression:
        case x.Constant(type=Type.NUMBER, value=int(number)):
            return number
    return None


def called(expression: Expression, name: str) -> tuple[Expression, ...]:
    """The arguments, if this is a call of that function."""
    match expression:
        case x.Call(function=function, arguments=arguments) if function.name == name:
            return arguments
    return ()


def reads(expression: Expression, *variables: Variable) -> bool:
    return any(
        isinstance(part, x.Local) and part.variable in variables for part in walk(expression)
    )


def operator_of(e: Expression) -> str:
    return e.operator if isinstance(e, x.Operation) else ""


def runs_on(e: Expression) -> bool:
    """Whether its words end in a way that whatever follows could be taken to belong to."""
    for part in walk(e):
        if isinstance(part, x.Each) and (part.condition or not _is_plain(part)):
            return True
        last = part.arguments[-1:] if isinstance(part, x.Call | x.Meaning) else ()
        if last and last[0].type is Type.NUMBER and getattr(part, "type", None) is Type.NUMBER:
            return True
        if isinstance(part, Expression) and any(
            number_in(number) is None for number in called(part, "square")[1:]
        ):
            return True
    return False


def _is_plain(each: x.Each) -> bool:
    return isinstance(each.value, x.Local) or bool(measured_in(each))


def is_one_die(e: Expression) -> bool:
    return isinstance(e, x.Place) and isinstance(e.component, Dice) and e.component.count == 1


def is_one_card(e: Expression) -> bool:
    """A pile that is called a card, such as the “shared card”, is spoken of as that card."""
    pile = e.component if isinstance(e, x.Place) else None
    return isinstance(pile, Pile) and en.head_of(pile.label) == "card"


def strays(e: Expression, is_about_it: Callable[[Expression], bool], joined: bool = False) -> bool:
    """Whether a filter ends in a condition on something else, which would seem to stand alone."""
    match e:
        case x.Not(operand=operand):
            return strays(operand, is_about_it, joined)
        case x.Operation(operator="and" | "or", right=last):
            return strays(last, is_about_it, joined=True)
        case x.Meaning(term=term, arguments=()) if not term.text:
            return strays(term.meaning, speaks_of_me if is_about_it(e) else is_about_it, joined)
    return joined and not is_about_it(e)


def is_interrupted(variable: Variable, condition: Expression) -> bool:
    """Whether a clause about another of its kind comes before one that would call it “it”."""
    first_named = [
        next((part.variable for part in walk(clause) if isinstance(part, x.Local)), None)
        for clause in _clauses(condition)
    ]
    return any(
        before and before is not variable and before.type is variable.type and after is variable
        for before, after in pairwise(first_named)
    )


def _clauses(e: Expression) -> list[Expression]:
    if isinstance(e, x.Not):
        return _clauses(e.operand)
    if isinstance(e, x.Operation) and e.operator in ("and", "or"):
        return [*_clauses(e.left), *_clauses(e.right)]
    return [e]


def ends_open(e: Expression, is_sum: bool) -> bool:
    """In a row of sums only the last term counts, since the others are closed already."""
    while is_sum and isinstance(e, x.Operation) and e.operator in "+-":
        e = e.right
    return runs_on(e)


def measured_in(each: x.Each) -> str:
    """“score”, in “p.score for p in players”."""
    match each.value:
        case x.Place(component=named, owner=x.Local() as of, item=None) if (
            of.variable is each.variable
        ):
            return named.label
        case x.Place(component=named, owner=None, item=x.Local() as of) if (
            of.variable is each.variable and of.type not in (Type.NUMBER, Type.TEXT)
        ):
            return named.label
        case x.Meaning(owner=x.Local() as of, arguments=()) if of.variable is each.variable:
            return each.value.term.label
        case x.Meaning(type=Type.NUMBER, owner=None, arguments=(x.Local() as of,), term=term) if (
            of.variable is each.variable and (head := PLAIN_LABEL.fullmatch(term.label))
        ):
            return head[1]
        case x.Property(name=name, of=x.Local() as of) if of.variable is each.variable:
            return name.replace("_", " ")
    return ""

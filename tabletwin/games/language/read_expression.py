"""Reads an expression with Python's parser, which runs nothing, and keeps a short list of nodes."""

import ast
import re
import warnings
from collections.abc import Callable
from typing import Any

from tabletwin.games.language import expressions as x
from tabletwin.games.language import limits, meanings
from tabletwin.games.language.document import QUOTING, Entry
from tabletwin.games.language.expressions import ITEM_OF, Expression, Type
from tabletwin.games.language.functions import BY_NAME
from tabletwin.games.language.meanings import expect, list_of, listing
from tabletwin.games.language.model import Term
from tabletwin.games.language.names import Names
from tabletwin.games.language.problems import ModelError, Position, error, quoted, suggestion

ARITHMETIC: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
COMPARISONS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.Is: "==",
    ast.NotEq: "!=",
    ast.IsNot: "!=",
    ast.In: "in",
    ast.NotIn: "not in",
}
WITH_PARTS = (Type.PLAYER, Type.CARD, Type.SQUARE, Type.FIGURE)
ALLOWED = "Use whole numbers, names, + - * // %, comparisons, and, or, not, and the functions."


def read_expression(entry: Entry, names: Names, *wanted: Type) -> Expression:
    if isinstance(entry.value, list):
        items = [_item(item, names) for item in entry.value]
        return expect(listing(entry.at, items), *wanted)
    reader = Reader(entry, names)
    return reader.read(reader.parse("eval").body, *wanted)


def _item(entry: Entry, names: Names) -> Expression:
    """YAML takes the quotes off a list's items, so ["red", "black"] is told by having had them."""
    text = entry.value
    if isinstance(text, str) and not re.search(r"""[()'"]""", text):
        is_text = entry.is_quoted or not re.search(r"[\w\[\]]", text)
        if is_text and not entry.is_number():
            return x.Constant(entry.at, Type.TEXT, entry.text())
    return read_expression(entry, names)


def read_assignment(entry: Entry, names: Names) -> tuple[Expression, str, Expression]:
    reader = Reader(entry, names)
    match reader.parse("exec").body:
        case [ast.Assign(targets=[target], value=value)]:
            operator = "="
        case [ast.AugAssign(target=target, op=ast.Add() | ast.Sub() as sign, value=value)]:
            operator = f"{ARITHMETIC[type(sign)]}="
        case _:
            raise error(
                entry.at, "This sets nothing.", "Write “pot = 0”, “pot += 1” or “pot -= 1”."
            )
    if (place := reader.read(target)).type in ITEM_OF and not isinstance(place, x.Local):
        hint = "Cards change with “draw” and “move”, and dice with “roll” and its “count”."
        raise error(place.at, f"{place.type.capitalize()} cannot be set.", hint)
    if operator != "=":
        expect(place, Type.NUMBER)
    return place, operator, reader.read(value, place.type)


def read_naming(entry: Entry, names: Names) -> tuple[str, Expression]:
    """The two sides of “total = …”."""
    name, is_named, meaning = (text := entry.text()).partition("=")
    if not is_named or meaning.startswith("="):
        raise error(entry.at, "This names nothing.", "Write “let: total = a + b”.")
    at = Position(entry.at.line, entry.at.column + len(text) - len(meaning.lstrip()))
    return name.strip(), read_expression(Entry(meaning, at, at), names)


def optional(parts: dict[str, Entry], key: str, names: Names, *wanted: Type) -> Expression | None:
    return read_expression(parts[key], names, *wanted) if key in parts else None


class Reader:
    def __init__(self, entry: Entry, names: Names) -> None:
        self.text, self.start, self.names, self.depth = entry.text(), entry.at, names, 0

    def parse(self, mode: str) -> Any:
        if len(self.text) > limits.EXPRESSION_LENGTH:
            message = f"This expression is longer than {limits.EXPRESSION_LENGTH} characters."
            raise error(self.start, message, "Name its parts under “terms”.")
        if mode == "eval" and " for " in self.text:
            # In brackets, a bare “p for p in players” reads as it does inside a call.
            self.text = f"({self.text})"
            self.start = Position(self.start.line, self.start.column - 1)
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text, mode=mode)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as bad:
            column = self.start.column + max((getattr(bad, "offset", 0) or 0) - 1, 0)
            hint = QUOTING if self.text.count("(") > self.text.count(")") else ALLOWED
            if mode == "eval" and re.search(r"[^=!<>]=[^=]", self.text):
                hint = "Compare with ==, not =."
            if re.search("[“”\u2018’]", self.text):
                hint = 'Use straight quotes: "like these".'
            at = Position(self.start.line, column)
            raise error(at, f"{quoted(self.text)} cannot be read as an expression.", hint) from None

    def read(self, node: ast.expr, *wanted: Type) -> Expression:
        before = self.text.encode()[: node.col_offset].decode(errors="ignore")
        at = Position(self.start.line, self.start.column + len(before))
        self.depth += 1
        if self.depth > limits.EXPRESSION_DEPTH:
            raise self.too_deep()
        if type(node) not in READERS:
            raise error(at, "An expression cannot do this.", ALLOWED)
        found = READERS[type(node)](self, node, at)
        self.measure(found)
        self.depth -= 1
        return expect(found, *wanted)

    def measure(self, found: Expression) -> None:
        """Even a term that is never played is written out in the rules."""
        names, term = self.names, found.term if isinstance(found, x.Meaning) else None
        names.size += term.size if term else 1
        depth = self.depth + (term.depth if term else 0)
        names.deepest = max(names.deepest, depth)
        if names.size > limits.PROGRAM_SIZE or depth > limits.PROGRAM_DEPTH:
            message = "The model's expressions are too large with their terms written out."
            raise error(found.at, message, "Use fewer, or nest the terms less deeply.")

    def too_deep(self) -> ModelError:
        message = f"This expression is nested more than {limits.EXPRESSION_DEPTH} deep."
        return error(self.start, message, "Name its parts under “terms”.")

    def constant(self, node: ast.Constant, at: Position) -> Expression:
        if isinstance(node.value, bool):
            return x.Constant(at, Type.TRUTH, node.value)
        if isinstance(node.value, str) and node.value.isprintable():
            return x.Constant(at, Type.TEXT, node.value)
        if isinstance(node.value, int) and node.value <= limits.NUMBER:
            return x.Constant(at, Type.NUMBER, node.value)
        raise error(
            at, "This value is not allowed.", f"Use whole numbers within ±{limits.NUMBER:,}."
        )

    def name(self, node: ast.Name, at: Position) -> Expression:
        return meanings.named(node.id, at, self.names)

    def attribute(self, node: ast.Attribute, at: Position) -> Expression:
        of = self.read(node.value, *WITH_PARTS)
        return meanings.part_of(of, node.attr, at, self.names)

    def subscript(self, node: ast.Subscript, at: Position) -> Expression:
        item, found = self.read(node.slice), None
        if isinstance(whole := node.value, ast.Name):
            found = meanings.named(whole.id, at, self.names, item)
        elif isinstance(whole, ast.Attribute):
            owner = self.read(whole.value, Type.PLAYER)
            found = meanings.part_of(owner, whole.attr, at, self.names, item)
        if not (isinstance(found, x.Place) and found.item):
            hint = "Only a component that is “per” something takes them. Use “first” or “last”."
            raise error(at, "Square brackets cannot pick from this.", hint)
        return found

    def unary(self, node: ast.UnaryOp, at: Position) -> Expression:
        if isinstance(node.op, ast.Not):
            return x.Not(at, Type.TRUTH, self.read(node.operand, Type.TRUTH))
        if not isinstance(node.op, ast.USub):
            raise error(at, "This sign is not allowed.", ALLOWED)
        number = self.read(node.operand, Type.NUMBER)
        if isinstance(number, x.Constant) and isinstance(number.value, int):
            return x.Constant(at, Type.NUMBER, -number.value)
        return x.Operation(at, Type.NUMBER, "-", x.Constant(at, Type.NUMBER, 0), number)

    def binary(self, node: ast.BinOp, at: Position) -> Expression:
        if type(node.op) not in ARITHMETIC:
            hint = "Divide with //, which rounds down." if type(node.op) is ast.Div else ALLOWED
            raise error(at, "This operator is not allowed.", hint)
        left = self.read(node.left)
        if not (isinstance(node.op, ast.Add) and left.type in ITEM_OF):
            expect(left, Type.NUMBER)
        right = self.read(node.right, left.type)
        return x.Operation(at, left.type, ARITHMETIC[type(node.op)], left, right)

    def logic(self, node: ast.BoolOp, at: Position) -> Expression:
        parts = [self.read(value, Type.TRUTH) for value in node.values]
        return self.joined("and" if isinstance(node.op, ast.And) else "or", parts, at)

    def joined(self, operator: str, parts: list[Expression], at: Position) -> Expression:
        if self.depth + len(parts) > limits.EXPRESSION_DEPTH + 1:
            raise self.too_deep()
        whole = parts[0]
        for part in parts[1:]:
            whole = x.Operation(at, Type.TRUTH, operator, whole, part)
        return whole

    def compare(self, node: ast.Compare, at: Position) -> Expression:
        if len(node.ops) > 1:
            raise error(at, "Compare two things at a time.", "Write “1 < a and a < 5”.")
        left, right = self.read(node.left), self.read(node.comparators[0])
        return meanings.comparison(left, COMPARISONS[type(node.ops[0])], right, at, self.names)

    def conditional(self, node: ast.IfExp, at: Position) -> Expression:
        condition, then = self.read(node.test, Type.TRUTH), self.read(node.body)
        if then.type in (Type.BOARD, Type.SHEET):
            raise error(at, f"{then.type.capitalize()} must be named outright.", "Use a branch.")
        return x.Conditional(at, then.type, condition, then, self.read(node.orelse, then.type))

    def items(self, node: ast.List, at: Position) -> Expression:
        return listing(at, [self.read(item) for item in node.elts])

    def each(self, node: ast.GeneratorExp, at: Position) -> Expression:
        return self.clauses(node.generators, node.elt, at)

    def clauses(self, clauses: list[ast.comprehension], item: ast.expr, at: Position) -> Expression:
        clause, *more = clauses
        if clause.is_async or not isinstance(clause.target, ast.Name):
            hint = "Write “p.score for p in players if p.score > 0”."
            raise error(at, "Give each “for” one name.", hint)
        source = self.read(clause.iter, *ITEM_OF)
        self.depth += bool(more)
        with self.names.scope():
            variable = self.names.bind(clause.target.id, ITEM_OF[source.type], at)
            tests = [self.read(test, Type.TRUTH) for test in clause.ifs]
            condition = self.joined("and", tests, at) if tests else None
            value = self.clauses(more, item, at) if more else self.read(item)
        self.depth -= bool(more)
        kind = value.type if more else list_of(value)
        return x.Each(at, kind, value, variable, source, condition, is_nested=bool(more))

    def call(self, node: ast.Call, at: Position) -> Expression:
        called = node.func
        name = called.id if isinstance(called, ast.Name) else ast.unparse(called)[:60]
        term = self.names.declared.get(called.attr if isinstance(called, ast.Attribute) else name)
        if isinstance(term, Term) and term.parameters and not node.keywords:
            owner = (
                self.read(called.value, Type.PLAYER) if isinstance(called, ast.Attribute) else None
            )
            return meanings.term(term, owner, tuple(map(self.read, node.args)), at, self.names)
        if name not in BY_NAME:
            terms = [
                n for n, each in self.names.declared.items() if getattr(each, "parameters", ())
            ]
            hint = "Use “count”." if name == "len" else suggestion(name, [*BY_NAME, *terms])
            raise error(at, f"There is no function {quoted(name)}.", hint)
        if node.keywords:
            raise error(at, "An argument has no name.", "Give the values alone, in order.")
        return meanings.call(name, tuple(self.read(argument) for argument in node.args), at)


READERS: dict[type, Callable[[Reader, Any, Position], Expression]] = {
    ast.Constant: Reader.constant,
    ast.Name: Reader.name,
    ast.Attribute: Reader.attribute,
    ast.Subscript: Reader.subscript,
    ast.UnaryOp: Reader.unary,
    ast.BinOp: Reader.binary,
    ast.BoolOp: Reader.logic,
    ast.Compare: Reader.compare,
    ast.IfExp: Reader.conditional,
    ast.List: Reader.items,
    ast.Tuple: Reader.items,
    ast.GeneratorExp: Reader.each,
    ast.ListComp: Reader.each,
    ast.Call: Reader.call,
}

"""Reads an expression with Python's parser, which runs nothing, and keeps a short list of nodes."""

import ast
import re
import warnings
from collections.abc import Callable
from typing import Any

from . import expressions as x
from . import limits
from .document import QUOTING, Entry
from .expressions import ITEM_OF, LIST_OF, Expression, Type
from .functions import BY_NAME
from .model import Card, CardSet, Component, Named, Option, Term
from .names import RESERVED, Names
from .problems import ModelError, Position, error, quoted, suggestion

ARITHMETIC: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
ORDER: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
EQUALITY: dict[type, str] = {ast.Eq: "==", ast.NotEq: "!=", ast.Is: "==", ast.IsNot: "!="}
SQUARE = {"column": Type.NUMBER, "row": Type.NUMBER, "owner": Type.PLAYER}
ALLOWED = "Use whole numbers, names, + - * // %, comparisons, and, or, not, and the functions."


def read_expression(entry: Entry, names: Names, *wanted: Type) -> Expression:
    if isinstance(entry.value, list):
        items = [read_expression(item, names) for item in entry.value]
        return expect(_items(entry.at, items), *wanted)
    reader = Reader(entry, names)
    return reader.read(reader.parse("eval").body, *wanted)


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
    place = reader.read(target, *(() if operator == "=" else (Type.NUMBER,)))
    return place, operator, reader.read(value, place.type)


def expect(found: Expression, *wanted: Type) -> Expression:
    if wanted and found.type not in wanted:
        needed = "a list" if len(wanted) > 3 else " or ".join(wanted)
        hint = "Compare it, as in “pot > 0”." if Type.TRUTH in wanted else "Check what it names."
        raise error(found.at, f"This is {found.type}, but {needed} is needed.", hint)
    return found


def _list_of(item: Expression) -> Type:
    if item.type not in LIST_OF:
        raise error(item.at, f"A list cannot hold {item.type}.", "Join lists with +.")
    return LIST_OF[item.type]


def _is_face_down(found: Expression) -> bool:
    return isinstance(found, x.Place) and found.component.seen_by == "nobody"


def _items(at: Position, items: list[Expression]) -> Expression:
    if not items:
        raise error(at, "This list is empty.", "Give it at least one item.")
    return x.Items(at, _list_of(items[0]), tuple(expect(item, items[0].type) for item in items))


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
            at = Position(self.start.line, column)
            raise error(at, f"{quoted(self.text)} cannot be read as an expression.", hint) from None

    def read(self, node: ast.expr, *wanted: Type) -> Expression:
        before = self.text.encode()[: node.col_offset].decode(errors="ignore")
        at = Position(self.start.line, self.start.column + len(before))
        self.depth += 1
        self.names.size += 1
        if self.names.size > limits.PROGRAM_SIZE:
            raise error(at, "The model's expressions are too large together.", "Use terms.")
        if self.depth > limits.EXPRESSION_DEPTH:
            raise self.too_deep()
        if type(node) not in READERS:
            raise error(at, "An expression cannot do this.", ALLOWED)
        found = READERS[type(node)](self, node, at)
        self.depth -= 1
        return expect(found, *wanted)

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
        if variable := self.names.variables.get(node.id):
            return x.Local(at, variable.type, variable)
        if thing := self.names.declared.get(node.id):
            return self.declared(thing, None, at)
        match node.id:
            case "me":
                return x.Me(at, Type.PLAYER)
            case "players" | "others":
                return x.Players(at, Type.PLAYERS, node.id == "others")
            case "nobody":
                return x.Constant(at, Type.PLAYER, None)
            case "true" | "false":
                return x.Constant(at, Type.TRUTH, node.id == "true")
        known = [*self.names.variables, *self.names.declared, *RESERVED]
        raise error(at, f"Nothing here is called {quoted(node.id)}.", suggestion(node.id, known))

    def declared(self, thing: Named, owner: Expression | None, at: Position) -> Expression:
        self.names.used.add(name := thing.name)
        if isinstance(thing, Term):
            return x.Meaning(at, thing.meaning.type, thing, owner)
        per_player = isinstance(thing, Component | Option) and thing.per_player
        if per_player and not owner:
            raise error(
                at, f"Each player has their own {quoted(name)}.", f"Say whose: “me.{name}”."
            )
        if owner and not per_player:
            raise error(at, f"{quoted(name)} belongs to no player.", f"Write just “{name}”.")
        if isinstance(thing, Component):
            return x.Place(at, thing.type, thing, owner)
        if isinstance(thing, Option):
            return x.Setting(at, thing.type, thing, owner)
        if isinstance(thing, CardSet):
            return x.Listing(at, Type.CARDS, thing)
        assert isinstance(thing, Card)
        return x.Constant(at, Type.CARD, thing)

    def attribute(self, node: ast.Attribute, at: Position) -> Expression:
        of = self.read(node.value, Type.PLAYER, Type.CARD, Type.SQUARE)
        if of.type is Type.PLAYER and (thing := self.names.declared.get(node.attr)):
            return self.declared(thing, of, at)
        known = {Type.CARD: self.names.properties, Type.SQUARE: SQUARE}.get(
            of.type, {"seat": Type.NUMBER}
        )
        if node.attr not in known:
            hint = suggestion(node.attr, self.names.declared if of.type is Type.PLAYER else known)
            raise error(at, f"{of.type.capitalize()} has no {quoted(node.attr)}.", hint)
        return x.Property(at, known[node.attr], of, node.attr)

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
        sign, left, right = type(node.ops[0]), self.read(node.left), self.read(node.comparators[0])
        if sign in ORDER:
            numbers = expect(left, Type.NUMBER), expect(right, Type.NUMBER)
            return x.Operation(at, Type.TRUTH, ORDER[sign], *numbers)
        many = _list_of(left) if left.type in LIST_OF else None
        if many is None:
            raise error(at, f"This compares {left.type}.", "Compare its count, or one item.")
        if sign not in EQUALITY:
            operator = "in" if sign is ast.In else "not in"
            return x.Operation(at, Type.TRUTH, operator, left, expect(right, many))
        if isinstance(left, x.Setting) and isinstance(right, x.Constant) and left.type is Type.TEXT:
            answers = [value.name for value in left.option.values]
            Entry(str(right.value), right.at, right.at).word(*answers)
        return x.Operation(at, Type.TRUTH, EQUALITY[sign], left, expect(right, left.type))

    def conditional(self, node: ast.IfExp, at: Position) -> Expression:
        condition, then = self.read(node.test, Type.TRUTH), self.read(node.body)
        if then.type in (Type.BOARD, Type.SHEET):
            raise error(at, f"{then.type.capitalize()} must be named outright.", "Use a branch.")
        return x.Conditional(at, then.type, condition, then, self.read(node.orelse, then.type))

    def items(self, node: ast.List, at: Position) -> Expression:
        return _items(at, [self.read(item) for item in node.elts])

    def each(self, node: ast.GeneratorExp, at: Position) -> Expression:
        clause, *more = node.generators
        if (
            more
            or len(clause.ifs) > 1
            or clause.is_async
            or not isinstance(clause.target, ast.Name)
        ):
            hint = "Write “p.score for p in players if p.score > 0”."
            raise error(at, "Use one “for” with one name, and at most one “if”.", hint)
        source = self.read(clause.iter, *ITEM_OF)
        with self.names.scope():
            variable = self.names.bind(clause.target.id, ITEM_OF[source.type], at)
            condition = self.read(clause.ifs[0], Type.TRUTH) if clause.ifs else None
            value = self.read(node.elt)
        return x.Each(at, _list_of(value), value, variable, source, condition)

    def call(self, node: ast.Call, at: Position) -> Expression:
        name = node.func.id if isinstance(node.func, ast.Name) else ast.unparse(node.func)[:60]
        if name not in BY_NAME:
            hint = "Use “count”." if name == "len" else suggestion(name, BY_NAME)
            raise error(at, f"There is no function {quoted(name)}.", hint)
        arguments = tuple(self.read(argument) for argument in node.args)
        if name in ("top", "first") and any(map(_is_face_down, arguments)):
            hint = "Use “draw” or “peek”, with “as”."
            raise error(at, "The order of a face-down pile cannot be read.", hint)
        for function in BY_NAME[name]:
            if not node.keywords and function.takes == tuple(each.type for each in arguments):
                return x.Call(at, function.gives, function, arguments)
        forms = [", ".join(function.takes) for function in BY_NAME[name]]
        takes = "a list" if len(forms) > 3 else "; or ".join(forms)
        raise error(at, f"{quoted(name)} cannot work with this.", f"It takes {takes}.")


READERS: dict[type, Callable[[Reader, Any, Position], Expression]] = {
    ast.Constant: Reader.constant,
    ast.Name: Reader.name,
    ast.Attribute: Reader.attribute,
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


def optional(parts: dict[str, Entry], key: str, names: Names, *wanted: Type) -> Expression | None:
    return read_expression(parts[key], names, *wanted) if key in parts else None

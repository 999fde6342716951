"""Makes functions of the state from templates, and writes those that call each other as one.

A template is Python that is part of this package. Its keywords give values to its names, as a
closure would: `expression("left(s) + 1", left=left)` means `lambda s: left(s) + 1`. Calls are most
of what closures cost, so the source of `left` is written in place of the call, if it too was made
here. Any other name in a template is a variable of its own.

No text of a model gets into that source. Whole numbers, True, False and None are written out, and
every other value is handed over as an object, under a name that is made of a number.
"""

import keyword
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from textwrap import dedent
from types import CodeType, FunctionType
from typing import Any, Literal, NamedTuple

from tabletwin.games.engine.piles import HIGH, KNOWN, LOW
from tabletwin.games.engine.state import EVERYONE, FUEL, LOG, POINT, Getter, Op

# Past these, a call stays a call. Python allows only 20 loops within each other.
_DEEPEST = 16
_MOST_PARTS = 400  # Templates written into one function.
_MOST_PARTS_BEFORE_A_JUMP = 120
_NUMBERS = {  # Which every template may use.
    "POINT": POINT,
    "FUEL": FUEL,
    "LOG": LOG,
    "EVERYONE": EVERYONE,
    "KNOWN": KNOWN,
    "LOW": LOW,
    "HIGH": HIGH,
}
_WRITTEN = count(1)
_BUILTINS = {each.__name__: each for each in (abs, len, max, min, range, sum, tuple)}
_KEPT = {"s", "move", *keyword.kwlist, *_BUILTINS}
_NAME = re.compile(r"(?<![.\w])([A-Za-z_]\w*)(\(s\))?")
_CALL, _JUMP = re.compile(r"(\w+)\(s\)"), re.compile(r"return (\w+)")


class Later(NamedTuple):
    """A value that is not there until the whole flow has been linked."""

    get: Callable[[], Any]


class _Recipe(NamedTuple):
    kind: Literal["expression", "statements", "routine"]
    template: str
    values: Mapping[str, Any]


def expression(template: str, /, **values: Any) -> Getter:
    return _function(_Recipe("expression", template, values))


def statements(template: str, /, **values: Any) -> Getter:
    """Lines without a `return`."""
    return _function(_Recipe("statements", template, values))


def routine(template: str, /, **values: Any) -> Op:
    """A whole function, which ends in a `return`.

    One that returns another routine means that play goes on there. It may not do so within a loop.
    """
    return _function(_Recipe("routine", template, values))


def routine_of_a_move(template: str, /, **values: Any) -> Callable[[Any, Any], Any]:
    """A routine that is given `move` after the state."""
    return _function(_Recipe("routine", template, values), "s, move")


def constant(value: Any) -> Getter:
    return expression("value", value=value)


def numbered(name: str, values: Sequence[Any]) -> dict[str, Any]:
    """Values for a template that has a part for each: `item0`, `item1` and so on."""
    return {f"{name}{number}": value for number, value in enumerate(values)}


def all_of(tests: Sequence[Getter]) -> Getter:
    values = numbered("test", tests)
    return expression(" and ".join(f"{name}(s)" for name in values) or "True", **values)


def any_of(tests: Sequence[Getter]) -> Getter:
    values = numbered("test", tests)
    return expression(" or ".join(f"{name}(s)" for name in values) or "False", **values)


def in_turn(works: Sequence[Getter]) -> Getter:
    values = numbered("work", works)
    return statements("\n".join(f"{name}(s)" for name in values) or "pass", **values)


def raising(make: Callable[..., Exception], *arguments: Any) -> Callable[[], Any]:
    """A way to raise from within an expression."""

    def fail() -> None:
        raise make(*arguments)

    return fail


def _function(recipe: _Recipe, parameters: str = "s") -> Callable[..., Any]:
    """It is written at its first call, since most are only ever written into others.

    By then other functions hold it, so it stays the same object and takes on the new code.
    """

    def first_call(*arguments: Any) -> Any:
        writer = _Writer(made)
        source = writer.source(recipe, parameters)
        names.update(writer.objects)
        # Python tunes code to the names that it runs with, so each function needs its own copy.
        # A profile tells the copies apart by name.
        name = f"{_lines_of(recipe.template)[0][1][:40]} #{next(_WRITTEN)}"
        made.__code__ = _compiled(source).replace(co_name=name)
        return made(*arguments)

    names: dict[str, Any] = {"__builtins__": _BUILTINS, "first_call": first_call}
    made = FunctionType(_compiled("def run(*given): return first_call(*given)"), names)
    vars(made)["recipe"] = recipe
    return made


@lru_cache(maxsize=2048)
def _compiled(source: str) -> CodeType:
    """The code of the one function that the source defines."""
    module = compile(source, "<game>", "exec")
    return next(each for each in module.co_consts if isinstance(each, CodeType))


@lru_cache(maxsize=1024)
def _lines_of(template: str) -> list[tuple[str, str]]:
    """Each line's indent, and the rest of it."""
    lines = dedent(template).strip().splitlines()
    return [(line.removesuffix(line.lstrip()), line.lstrip()) for line in lines]


def _value(recipe: _Recipe, name: str) -> Any:
    value = recipe.values.get(name)
    return value.get() if isinstance(value, Later) else value


def _recipe_of(value: Any, kind: str) -> _Recipe | None:
    recipe: _Recipe | None = getattr(value, "recipe", None)
    return recipe if recipe and recipe.kind == kind else None


class _Writer:
    """Writes the source of one function."""

    def __init__(self, function: FunctionType) -> None:
        self.function, self.objects = function, dict[str, Any]()
        self.parts, self.is_loop = 0, False

    def source(self, recipe: _Recipe, parameters: str) -> str:
        if recipe.kind == "expression":
            lines = [f"return {self._filled(recipe.template, recipe, 0)}"]
        else:
            lines = list(self._lines(recipe, (self.function,)))
        if self.is_loop:
            lines = ["while True:", *(f"    {line}" for line in lines)]
        return "\n    ".join([f"def run({parameters}):", *lines])

    def _lines(self, recipe: _Recipe, within: tuple[Any, ...]) -> Iterator[str]:
        part = self.parts
        for indent, line in _lines_of(recipe.template):
            is_jump = line.startswith("return")
            found = (_JUMP if is_jump else _CALL).fullmatch(line)
            named = found and _value(recipe, found[1])
            inner = _recipe_of(named, "routine" if is_jump else "statements")
            most = _MOST_PARTS_BEFORE_A_JUMP if is_jump else _MOST_PARTS
            if is_jump and named is self.function:
                self.is_loop = True
                yield f"{indent}continue"
            elif inner and named not in within and self._takes_in(inner, len(within), most):
                yield from (indent + each for each in self._lines(inner, (*within, named)))
            else:
                yield indent + self._filled(line, recipe, part)

    def _filled(self, line: str, recipe: _Recipe, part: int, depth: int = 0) -> str:
        """`part` keeps this template's variables apart from those of the others."""

        def fill(found: re.Match[str]) -> str:
            name, call = found[1], found[2] or ""
            if name in _KEPT:
                return found[0]
            if name not in recipe.values:
                return str(_NUMBERS.get(name, f"{name}_{part}"))
            value = _value(recipe, name)
            inner = _recipe_of(value, "expression") if call else None
            if inner and self._takes_in(inner, depth, _MOST_PARTS):
                return f"({self._filled(inner.template, inner, self.parts, depth + 1)})"
            return self._reference(value) + call

        return _NAME.sub(fill, line)

    def _takes_in(self, recipe: _Recipe, depth: int, most: int) -> bool:
        """Counts a template as a part of this function, if there is room for it."""
        has_room = depth < _DEEPEST and self.parts + len(_lines_of(recipe.template)) < most
        self.parts += has_room
        return has_room

    def _reference(self, value: Any) -> str:
        if value is None or type(value) in (bool, int):
            return f"({value})"
        self.objects[name := f"_{len(self.objects)}"] = value
        return name

"""Reads one key's value, however it was spelt, or says what is wrong with it."""

import json
import math
import re
from enum import IntEnum

from chronicles.dice.chance import BadRoll
from fecht.manoeuvres.rules import Declaration
from fecht.phases import pasted
from fecht.sorting import Scheme

MOST_BUTTONS = 25
SYMBOL_LENGTH = 40
TEXT_LENGTH = 500
LARGEST = 10**9

_SELECTORS = re.compile("[\ufe0e\ufe0f]")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class BadPhases(ValueError):
    """Names the phase and the field. `key` and `problem` are for a form that shows one phase."""

    def __init__(self, problem: str, *, where: str = "", key: str = "") -> None:
        place = ", ".join(filter(None, [where, key]))
        super().__init__(f"{place}: {problem}" if place else problem)
        self.problem, self.key = problem, key


def shown(value: object) -> str:
    if isinstance(value, list):
        return "an object" if isinstance(value, pasted.Pairs) else "a list"
    text = f"“{value.strip()[:40]}”" if isinstance(value, str) else json.dumps(value)[:40]
    return pasted.UNSTORABLE.sub("?", text)


def as_text(value: object, most: int = TEXT_LENGTH) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise BadPhases(f"It must be text, not {shown(value)}.")
    text = " ".join(_SELECTORS.sub("", str(value)).split())
    if len(text) > most:
        raise BadPhases(f"{shown(text)} is longer than {most} characters.")
    if not pasted.is_storable(text):
        raise BadPhases(f"{shown(text)} has a broken character.")
    return text


def _texts(value: object, most: int = TEXT_LENGTH) -> tuple[str, ...]:
    items = value if type(value) is list else [value]
    if len(items) > MOST_BUTTONS:
        raise BadPhases(f"A phase takes at most {MOST_BUTTONS} buttons of each kind.")
    return tuple("" if item is None else as_text(item, most) for item in items)


def as_symbols(value: object) -> tuple[str, ...]:
    symbols = _texts(value, SYMBOL_LENGTH)
    for number, symbol in enumerate(symbols, 1):
        if not symbol:
            raise BadPhases(f"Button {number} has no symbol.")
        if symbols.count(symbol) > 1:
            raise BadPhases(f"Two buttons have the symbol {symbol}.")
    return symbols


def as_description(value: object) -> str | tuple[str, ...]:
    return _texts(value) if type(value) is list else as_text(value) or ()


def as_manoeuvres(value: object) -> tuple[str, ...]:
    texts = _texts(value)
    for text in filter(None, texts):
        try:
            Declaration.read(text).check()
        except BadRoll as error:
            raise BadPhases(f"{shown(text)} cannot be played. {error}") from None
    return texts


def as_number(value: object) -> float:
    try:
        number = float(str(value).replace("\u2212", "-"))
    except ValueError:
        number = math.nan
    if not abs(number) <= LARGEST:
        raise BadPhases(f"It must be a number within ±{LARGEST:,}, not {shown(value)}.")
    return int(number) if number.is_integer() else number


def as_flag(value: object) -> bool:
    if (truth := _TRUTHS.get(str(value).strip().lower())) is None:
        raise BadPhases(f"It must be true or false, not {shown(value)}.")
    return truth


def as_choice(kind: type[IntEnum], value: object) -> IntEnum:
    # A switch that is simply on or off is often written so. A scheme has no “on”.
    if kind is not Scheme and str(value).strip().lower() in ("true", "false"):
        return kind(as_flag(value))
    try:
        return kind(as_number(value))  # type: ignore[arg-type]
    except ValueError:
        raise BadPhases(f"It must be from 0 to {len(kind) - 1}, not {shown(value)}.") from None

"""Reads and writes phase lists, in the keys of FechtBot's guide."""

import json
import math
import re
from collections.abc import Callable
from difflib import get_close_matches
from enum import IntEnum
from functools import lru_cache, partial
from typing import Any

from chronicles.dice.chance import BadRoll
from fecht.manoeuvres.rules import Declaration
from fecht.phases import pasted
from fecht.phases.rules import Ending, Override, Phase, Phases, Reactions
from fecht.sorting import Scheme

FORMAT = "tabletwin-phases"
VERSION = 1

MOST_PHASES = 100
MOST_BUTTONS = 25
MOST_BUTTONS_IN_ALL = 500
NAME_LENGTH = 100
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


def read(text: str) -> Phases:
    try:
        data = pasted.loads(text)
    except pasted.Unreadable as error:
        raise _at_the_break(error) from None
    return _phases(data)


def write(phases: Phases) -> str:
    """For people to copy: a key a line, and no defaults."""
    usual = keys_of(Phase())
    blocks = [
        ",\n".join(
            f'    "{key}": {json.dumps(value, ensure_ascii=False)}'
            for key, value in keys_of(phase).items()
            if value != usual[key] or key == "name"
        )
        for phase in phases
    ]
    return "[\n" + ",\n".join(f"  {{\n{block}\n  }}" for block in blocks) + "\n]"


def keys_of(phase: Phase) -> dict[str, Any]:
    keys = {key: getattr(phase, field) for key, (field, _) in SETTINGS.items()}
    for key, reactions in [("reacts", phase.public), ("dmReacts", phase.private)]:
        description = reactions.description
        keys[key] = list(reactions.symbols)
        keys[f"{key}D"] = description if isinstance(description, str) else list(description)
        keys[f"{key}M"] = list(reactions.manoeuvres)
    return {key: int(value) if isinstance(value, IntEnum) else value for key, value in keys.items()}


def to_stored(phases: Phases) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, "phases": [keys_of(each) for each in phases]}


def from_stored(stored: object) -> Phases:
    return _from_stored(json.dumps(stored))


@lru_cache(maxsize=256)
def _from_stored(text: str) -> Phases:
    return _phases(json.loads(text, object_pairs_hook=pasted.Pairs))


def phase_from(given: dict[str, Any], where: str = "") -> Phase:
    values = {}
    for key, value in given.items():
        if key not in READERS:
            raise BadPhases(_unknown(key), where=where)
        if value is not None and not (isinstance(value, str) and not value.strip()):
            try:
                values[key] = READERS[key](value)
            except BadPhases as error:
                raise BadPhases(error.problem, where=where, key=key) from None
    return Phase(
        public=_reactions(values, "reacts", where),
        private=_reactions(values, "dmReacts", where),
        **{field: values[key] for key, (field, _) in SETTINGS.items() if key in values},
    )


def check_size(phases: Phases) -> None:
    if len(phases) > MOST_PHASES:
        raise BadPhases(f"A list takes at most {MOST_PHASES} phases.")
    if sum(len(p.public.symbols + p.private.symbols) for p in phases) > MOST_BUTTONS_IN_ALL:
        raise BadPhases(f"A list takes at most {MOST_BUTTONS_IN_ALL} buttons in all.")


def _phases(data: Any) -> Phases:
    if isinstance(data, pasted.Pairs):
        data = _unwrapped(dict(data)) if "phases" in dict(data) else [data]
    if type(data) is not list:
        raise BadPhases("Give one phase in { }, or a list of them in [ ].")
    phases: Phases = ()
    for number, pairs in enumerate(data, 1):
        if not isinstance(pairs, pasted.Pairs):
            raise BadPhases(
                f"It must stand in {{ }}, not {_shown(pairs)}.", where=f"Phase {number}"
            )
        where = _where(number, dict(pairs).get("name"))
        given: dict[str, Any] = {}
        for key, value in pairs:
            if key.strip() in given and given[key.strip()] != value:
                raise BadPhases("It is given twice.", where=where, key=_shown(key))
            given[key.strip()] = value
        phases += (phase_from(given, where),)
        check_size(phases)
    return phases


def _unwrapped(stored: dict[str, Any]) -> Any:
    if stored.get("version", VERSION) not in (VERSION, str(VERSION)):
        version = _shown(stored["version"])
        raise BadPhases(f"This list has version {version}, and this Tabletwin reads {VERSION}.")
    return stored["phases"]


def _reactions(values: dict[str, Any], key: str, where: str) -> Reactions:
    found = Reactions(values.get(key, ()), values.get(f"{key}M", ()), values.get(f"{key}D", ()))
    for suffix, what, texts in [
        ("M", "manoeuvres", found.manoeuvres),
        ("D", "captions", found.captions),
    ]:
        if len(texts) > len(found.symbols):
            problem = f"It has more {what} ({len(texts)}) than {key} has buttons "
            raise BadPhases(f"{problem}({len(found.symbols)}).", where=where, key=key + suffix)
    return found


def _at_the_break(error: pasted.Unreadable) -> BadPhases:
    outside_strings = re.sub(r'("\w*"\s*:)|"(?:[^"\\]|\\.)*+"?', r"\1", error.before or "")
    if not (number := outside_strings.count("{")):
        return BadPhases(str(error))
    keys = re.findall(r'"(\w{1,40})"\s*:', outside_strings.rpartition("{")[2])
    return BadPhases(str(error), where=f"Phase {number}", key=f"after {keys[-1]}" if keys else "")


def _where(number: int, name: object) -> str:
    named = isinstance(name, str) and name.strip()
    return f"Phase {number} ({_shown(name)})" if named else f"Phase {number}"


def _unknown(key: str) -> str:
    known = {each.lower(): each for each in READERS}
    near = get_close_matches(key[:40].lower(), known, n=1, cutoff=0.7)
    hint = f"Did you mean {known[near[0]]}?" if near else f"The keys are {', '.join(READERS)}."
    return f"There is no key {_shown(key)}. {hint}"


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "an object" if isinstance(value, pasted.Pairs) else "a list"
    text = f"“{value.strip()[:40]}”" if isinstance(value, str) else json.dumps(value)[:40]
    return pasted.UNSTORABLE.sub("?", text)


def _text(value: object, most: int = TEXT_LENGTH) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise BadPhases(f"It must be text, not {_shown(value)}.")
    text = " ".join(_SELECTORS.sub("", str(value)).split())
    if len(text) > most:
        raise BadPhases(f"{_shown(text)} is longer than {most} characters.")
    if not pasted.is_storable(text):
        raise BadPhases(f"{_shown(text)} has a broken character.")
    return text


def _texts(value: object, most: int = TEXT_LENGTH) -> tuple[str, ...]:
    items = value if type(value) is list else [value]
    if len(items) > MOST_BUTTONS:
        raise BadPhases(f"A phase takes at most {MOST_BUTTONS} buttons of each kind.")
    return tuple("" if item is None else _text(item, most) for item in items)


def _symbols(value: object) -> tuple[str, ...]:
    symbols = _texts(value, SYMBOL_LENGTH)
    for number, symbol in enumerate(symbols, 1):
        if not symbol:
            raise BadPhases(f"Button {number} has no symbol.")
        if symbols.count(symbol) > 1:
            raise BadPhases(f"Two buttons have the symbol {symbol}.")
    return symbols


def _description(value: object) -> str | tuple[str, ...]:
    return _texts(value) if type(value) is list else _text(value) or ()


def _manoeuvres(value: object) -> tuple[str, ...]:
    texts = _texts(value)
    for text in filter(None, texts):
        try:
            Declaration.read(text).check()
        except BadRoll as error:
            raise BadPhases(f"{_shown(text)} cannot be played. {error}") from None
    return texts


def _number(value: object) -> float:
    try:
        number = float(str(value).replace("\u2212", "-"))
    except ValueError:
        number = math.nan
    if not abs(number) <= LARGEST:
        raise BadPhases(f"It must be a number within ±{LARGEST:,}, not {_shown(value)}.")
    return int(number) if number.is_integer() else number


def _flag(value: object) -> bool:
    if (truth := _TRUTHS.get(str(value).strip().lower())) is None:
        raise BadPhases(f"It must be true or false, not {_shown(value)}.")
    return truth


def _choice(kind: type[IntEnum], value: object) -> IntEnum:
    # A switch that is simply on or off is often written so. A scheme has no “on”.
    if kind is not Scheme and str(value).strip().lower() in ("true", "false"):
        return kind(_flag(value))
    try:
        return kind(_number(value))  # type: ignore[arg-type]
    except ValueError:
        raise BadPhases(f"It must be from 0 to {len(kind) - 1}, not {_shown(value)}.") from None


Reader = Callable[[object], Any]

SETTINGS: dict[str, tuple[str, Reader]] = {
    "name": ("name", partial(_text, most=NAME_LENGTH)),
    "reactOnly": ("react_only", partial(_choice, Ending)),
    "initVal": ("fixed_initiative", _number),
    "initTeam": ("by_side", partial(_choice, Override)),
    "initReact": ("by_reaction", partial(_choice, Override)),
    "floatUseCharInitInt": ("splits_ties", _flag),
    "initSingle": ("single_turns", _flag),
    "initIncludeZero": ("includes_zero", _flag),
    "initSort": ("turn_order", partial(_choice, Scheme)),
    "resolveSort": ("resolve_order", partial(_choice, Scheme)),
    "negativeSlots": ("negative_slots", _flag),
}
READERS: dict[str, Reader] = {
    **{key: reader for key, (_, reader) in SETTINGS.items()},
    **dict.fromkeys(["reacts", "dmReacts"], _symbols),
    **dict.fromkeys(["reactsD", "dmReactsD"], _description),
    **dict.fromkeys(["reactsM", "dmReactsM"], _manoeuvres),
}

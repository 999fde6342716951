"""A phase list to and from the JSON that people paste and copy."""

import json
import re
from typing import Any

from fecht.phases import pasted
from fecht.phases.keys import keys_of, phase_from
from fecht.phases.rules import Phase, Phases
from fecht.phases.values import BadPhases, shown

VERSION = 1

MOST_PHASES = 100
MOST_BUTTONS_IN_ALL = 500


def read(text: str) -> Phases:
    try:
        data = pasted.loads(text)
    except pasted.Unreadable as error:
        raise _at_the_break(error) from None
    return phases_in(data)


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


def check_size(phases: Phases) -> None:
    if len(phases) > MOST_PHASES:
        raise BadPhases(f"A list takes at most {MOST_PHASES} phases.")
    if sum(len(p.public.symbols + p.private.symbols) for p in phases) > MOST_BUTTONS_IN_ALL:
        raise BadPhases(f"A list takes at most {MOST_BUTTONS_IN_ALL} buttons in all.")


def phases_in(data: Any) -> Phases:
    if isinstance(data, pasted.Pairs):
        data = _unwrapped(dict(data)) if "phases" in dict(data) else [data]
    if type(data) is not list:
        raise BadPhases("Give one phase in { }, or a list of them in [ ].")
    phases: Phases = ()
    for number, pairs in enumerate(data, 1):
        if not isinstance(pairs, pasted.Pairs):
            raise BadPhases(f"It must stand in {{ }}, not {shown(pairs)}.", where=f"Phase {number}")
        where = _where(number, dict(pairs).get("name"))
        given: dict[str, Any] = {}
        for key, value in pairs:
            if key.strip() in given and given[key.strip()] != value:
                raise BadPhases("It is given twice.", where=where, key=shown(key))
            given[key.strip()] = value
        phases += (phase_from(given, where),)
        check_size(phases)
    return phases


def _unwrapped(stored: dict[str, Any]) -> Any:
    if stored.get("version", VERSION) not in (VERSION, str(VERSION)):
        version = shown(stored["version"])
        raise BadPhases(f"This list has version {version}, and this Tabletwin reads {VERSION}.")
    return stored["phases"]


def _at_the_break(error: pasted.Unreadable) -> BadPhases:
    outside_strings = re.sub(r'("\w*"\s*:)|"(?:[^"\\]|\\.)*+"?', r"\1", error.before or "")
    if not (number := outside_strings.count("{")):
        return BadPhases(str(error))
    keys = re.findall(r'"(\w{1,40})"\s*:', outside_strings.rpartition("{")[2])
    return BadPhases(str(error), where=f"Phase {number}", key=f"after {keys[-1]}" if keys else "")


def _where(number: int, name: object) -> str:
    named = isinstance(name, str) and name.strip()
    return f"Phase {number} ({shown(name)})" if named else f"Phase {number}"

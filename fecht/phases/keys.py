"""A phase to and from the keys of FechtBot's guide."""

from collections.abc import Callable
from difflib import get_close_matches
from enum import IntEnum
from functools import partial
from typing import Any

from fecht.phases import values
from fecht.phases.rules import Ending, Override, Phase, Reactions
from fecht.phases.values import BadPhases, shown
from fecht.sorting import Scheme

NAME_LENGTH = 100

Reader = Callable[[object], Any]

# Each key, with the field of a Phase that it fills.
SETTINGS: dict[str, tuple[str, Reader]] = {
    "name": ("name", partial(values.as_text, most=NAME_LENGTH)),
    "reactOnly": ("react_only", partial(values.as_choice, Ending)),
    "initVal": ("fixed_initiative", values.as_number),
    "initTeam": ("by_side", partial(values.as_choice, Override)),
    "initReact": ("by_reaction", partial(values.as_choice, Override)),
    "floatUseCharInitInt": ("splits_ties", values.as_flag),
    "initSingle": ("single_turns", values.as_flag),
    "initIncludeZero": ("includes_zero", values.as_flag),
    "initSort": ("turn_order", partial(values.as_choice, Scheme)),
    "resolveSort": ("resolve_order", partial(values.as_choice, Scheme)),
    "negativeSlots": ("negative_slots", values.as_flag),
}
READERS: dict[str, Reader] = {
    **{key: reader for key, (_, reader) in SETTINGS.items()},
    **dict.fromkeys(["reacts", "dmReacts"], values.as_symbols),
    **dict.fromkeys(["reactsD", "dmReactsD"], values.as_description),
    **dict.fromkeys(["reactsM", "dmReactsM"], values.as_manoeuvres),
}


def keys_of(phase: Phase) -> dict[str, Any]:
    keys = {key: getattr(phase, field) for key, (field, _) in SETTINGS.items()}
    for key, reactions in [("reacts", phase.public), ("dmReacts", phase.private)]:
        description = reactions.description
        keys[key] = list(reactions.symbols)
        keys[f"{key}D"] = description if isinstance(description, str) else list(description)
        keys[f"{key}M"] = list(reactions.manoeuvres)
    return {key: int(value) if isinstance(value, IntEnum) else value for key, value in keys.items()}


def phase_from(given: dict[str, Any], where: str = "") -> Phase:
    read = {}
    for key, value in given.items():
        if key not in READERS:
            raise BadPhases(_unknown(key), where=where)
        if value is not None and not (isinstance(value, str) and not value.strip()):
            try:
                read[key] = READERS[key](value)
            except BadPhases as error:
                raise BadPhases(error.problem, where=where, key=key) from None
    return Phase(
        public=_reactions(read, "reacts", where),
        private=_reactions(read, "dmReacts", where),
        **{field: read[key] for key, (field, _) in SETTINGS.items() if key in read},
    )


def _reactions(read: dict[str, Any], key: str, where: str) -> Reactions:
    found = Reactions(read.get(key, ()), read.get(f"{key}M", ()), read.get(f"{key}D", ()))
    for suffix, what, texts in [
        ("M", "manoeuvres", found.manoeuvres),
        ("D", "captions", found.captions),
    ]:
        if len(texts) > len(found.symbols):
            problem = f"It has more {what} ({len(texts)}) than {key} has buttons "
            raise BadPhases(f"{problem}({len(found.symbols)}).", where=where, key=key + suffix)
    return found


def _unknown(key: str) -> str:
    known = {each.lower(): each for each in READERS}
    near = get_close_matches(key[:40].lower(), known, n=1, cutoff=0.7)
    hint = f"Did you mean {known[near[0]]}?" if near else f"The keys are {', '.join(READERS)}."
    return f"There is no key {shown(key)}. {hint}"

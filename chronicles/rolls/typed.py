"""Reads what follows /roll, as in “dex + brawl + 1 vs 3 surge # the guard”."""

import re
from typing import Any

from chronicles.dice import grammar
from chronicles.dice.chance import BadRoll
from chronicles.rolls.rules import Intent

LABEL_LENGTH = 200

_DIFFICULTY = re.compile(r"(?:^|[\s,]+)(?:vs\.?|diff(?:iculty)?)\s*([0-9]{1,3})$", re.IGNORECASE)
# After a plus, Willpower is the trait.
_OPTION = re.compile(
    r"(?<=[\w)])(?:[\s,]+|\s*\+\s*(?=surge|blood surge|spec))(?:with\s+)?([a-z]+|blood surge)$",
    re.IGNORECASE,
)
_OPTIONS = {
    **dict.fromkeys(["surge", "blood surge"], "surge"),
    **dict.fromkeys(["specialty", "speciality", "spec"], "specialty"),
    **dict.fromkeys(["willpower", "wp"], "willpower"),
    **dict.fromkeys(["damage", "soak"], "ignores_ones"),
}


def read(typed: str) -> Intent:
    text, _, label = (" ".join(part.split()) for part in typed.partition("#"))
    if len(text) > grammar.LONGEST or len(label) > LABEL_LENGTH:
        raise BadRoll(
            f"A roll takes at most {grammar.LONGEST} characters, and its comment {LABEL_LENGTH}."
        )
    options: dict[str, Any] = {}
    while True:
        if found := _DIFFICULTY.search(text):
            options["difficulty"] = int(found[1])
        elif (found := _OPTION.search(text)) and found[1].lower() in _OPTIONS:
            options[_OPTIONS[found[1].lower()]] = True
        else:
            return Intent(text, label, **options)
        text = text[: found.start()]

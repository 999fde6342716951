"""Reads what follows /roll, as in “dex + brawl + 1 vs 3 surge # the guard”."""

import re
from contextlib import suppress
from dataclasses import replace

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
    intent = Intent(text, label=label)
    with suppress(KeyError):
        while found := _DIFFICULTY.search(intent.text) or _OPTION.search(intent.text):
            word = found[1].lower()
            change = {"difficulty": int(word)} if word.isdecimal() else {_OPTIONS[word]: True}
            intent = replace(intent, text=intent.text[: found.start()], **change)  # type: ignore[arg-type]
    return intent

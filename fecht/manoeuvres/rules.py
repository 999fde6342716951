"""How a manoeuvre and a roll are written: `Label: roll # comment`, with `\\s` and `\\h`."""

import re
from dataclasses import replace
from typing import NamedTuple

from chronicles.dice import notation
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import Result
from chronicles.rolls import typed
from chronicles.rolls.rules import Intent, every_option

LABEL_LENGTH = 120
ROLL_LENGTH = 200
COMMENT_LENGTH = 200

_COMMAND = re.compile(r"^!r(?:\s+|$)", re.IGNORECASE)


def split_flags(text: str) -> tuple[str, set[str]]:
    flags = set()
    text = text.strip()
    while text[-2:].lower() in ("\\s", "\\h"):
        flags.add(text[-1].lower())
        text = text[:-2].rstrip()
    return text, flags


def read_pool(text: str) -> Intent:
    """With a difficulty and options, as /roll takes them."""
    intent = typed.read(text)
    if any(every_option()[key].has_a_cost for key in intent.options):
        raise BadRoll("A manoeuvre spends no Willpower or Blood. Roll that one from the sheet.")
    return intent


def counted(result: Result, *, successes: bool) -> Result:
    """A roll is worth its total, unless it was asked for its successes."""
    return result if successes else replace(result, successes=None)


class Declaration(NamedTuple):
    label: str
    roll: str = ""
    comment: str = ""
    counts_successes: bool = False

    @classmethod
    def read(cls, text: str) -> "Declaration":
        text, flags = split_flags(_COMMAND.sub("", text.strip()))
        head, _, comment = text.partition("#")
        label, colon, roll = head.rpartition(":")
        if not colon:
            label, roll = roll, ""
        roll, more = split_flags(roll)
        if Intent(roll).is_notation:
            roll, words = notation.without_comment(roll)
            comment = f"{words} {comment.strip()}"
        return cls(label.strip(), roll, comment.strip(), "s" in flags | more)

    def check(self) -> None:
        """Raise BadRoll for what no fighter could declare."""
        if not (self.label or self.roll):
            raise BadRoll("A manoeuvre needs a label, as in Strike: 1d6+3.")
        for part, text, most in [
            ("label", self.label, LABEL_LENGTH),
            ("roll", self.roll, ROLL_LENGTH),
            ("comment", self.comment, COMMENT_LENGTH),
        ]:
            if len(text) > most:
                raise BadRoll(f"A manoeuvre’s {part} takes at most {most} characters.")
        if self.roll:
            notation.check(
                self.roll if Intent(self.roll).is_notation else read_pool(self.roll).text
            )

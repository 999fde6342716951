"""Reads the general notation into a tree."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedInput

from chronicles.dice.chance import BadRoll

LONGEST = 300

_SIGN = "(?:>=|<=|>|<|=)"
_TEST = rf"\s*{_SIGN}\s*-?[0-9]+"
_WORD = "(?:r[or]?|xo?|cs)"  # Reroll, explode, count successes.
_MODIFIER = "|".join(
    [
        rf"(?:{_WORD}|d?f)!=\s*-?[0-9]+",  # Only a word takes !=, since 3d6!=6 explodes on a 6.
        rf"(?:![!p]?|{_WORD})(?:{_TEST}|[0-9]+)?",
        rf"d?f(?:{_TEST}|[0-9]+)",
        "(?:k[hl]?|d[hl])[0-9]*|(?:d|min|max)[0-9]+|s[ad]?",
        _TEST,
    ]
)
# A modifier whose number follows in brackets.
_COMPUTED = rf"(?:k[hl]?|d[hl]|min|max|(?:![!p]?|{_WORD}|d?f){_SIGN}?|{_SIGN})(?=\s*\()"

GRAMMAR = rf"""
?sum: product | sum PLUS product -> operation
?product: signed | product TIMES signed -> operation
?signed: atom | PLUS signed -> sign
?atom: number | group | dice | set | NAME -> name | FUNCTION group -> call
    | CHOICE "(" sum ("," sum)* ")" -> choice
?group: "(" sum ")"
number: NUMBER
dice: [number | group] _D (SIDES | group) modifier*
set: opening member ("," member)* "}}" modifier*
opening: "{{"
member: sum
?modifier: MODIFIER | COMPUTED group -> computed

PLUS: "+" | "-"
TIMES: "*" | "/" | "%"
NUMBER: /[0-9]+(\.[0-9]+)?/
SIDES: /[0-9]+|%|f/i
_D.2: /d(?=\s*[0-9%(]|f)/i
FUNCTION.2: /(floor|ceil|round|abs)(?=\s*\()/i
CHOICE.2: /(min|max)(?=\s*\()/i
NAME: /[^\W\d_]+([ '’_]+[^\W\d_]+)*/
MODIFIER: /{_MODIFIER}/i
COMPUTED.2: /{_COMPUTED}/i

%ignore /\s+/
%ignore /\[[^\]]*\]/
"""

# What phones and word processors make of the signs.
SIGNS = str.maketrans({"\u2212": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})


# Words, with no sign or dice that would have been meant as more of the roll.
_WORDS = re.compile(r"(?:[(\"“]?[^\W\d_]{2}|[aAI] )(?!.*(?:[+*<>=]|-\s*\d|\d[dD]\d|\b[dD]\d))")


def comments_in(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text into what may be a roll and plain words, the longest roll first."""
    for space in reversed(list(re.finditer(r"(?<=[^\s,:])[\s,:]*\s", text))):
        words = text[space.end() :]
        if _WORDS.match(words):
            yield text[: space.start()], words


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr")


@lru_cache(maxsize=256)
def parse(text: str) -> Tree[Token]:
    if len(text) > LONGEST:
        raise BadRoll(f"A roll takes at most {LONGEST} characters.")
    if not (text := text.translate(SIGNS).strip()):
        raise BadRoll("Say what to roll, such as 2d6+3 or 8d10>=7.")
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if token is not None and token.type == "$END":
            raise BadRoll(f"“{text}” ends too soon. A number or a bracket is missing.") from None
        place = error.pos_in_stream or 0
        raise BadRoll(
            f"“{text}” cannot be read from “{text[place:][:20]}” on (character {place + 1})."
        ) from None

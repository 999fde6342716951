"""Reads the general notation into a tree."""

from functools import cache, lru_cache

from lark import Lark, Token, Tree, UnexpectedInput

from chronicles.dice.chance import BadRoll

LONGEST = 300

GRAMMAR = r"""
?sum: product | sum PLUS product -> operation
?product: signed | product TIMES signed -> operation
?signed: atom | PLUS signed -> sign
?atom: number | group | dice | NAME -> name | FUNCTION group -> call
?group: "(" sum ")"
number: NUMBER
dice: [number | group] _D (SIDES | group) MODIFIER*

PLUS: "+" | "-"
TIMES: "*" | "/" | "%"
NUMBER: /[0-9]+(\.[0-9]+)?/
SIDES: /[0-9]+|%|f/i
_D.2: /d(?=\s*[0-9%(]|f)/i
FUNCTION.2: /(floor|ceil|round|abs)(?=\s*\()/i
NAME: /[^\W\d_]+([ '’_]+[^\W\d_]+)*/
TEST: /\s*(>=|<=|>|<|=)\s*-?[0-9]+/
POINT: TEST | /[0-9]+/
MODIFIER: /([kK][hlHL]?|[dD][hlHL])[0-9]*|[dD][0-9]+|[sS][adAD]?/
    | /(![!pP]?|[rR][oO]?)/ POINT? | /f/i POINT | TEST

%ignore /\s+/
%ignore /\[[^\]]*\]/
"""

# What phones and word processors make of the signs.
SIGNS = str.maketrans({"\u2212": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})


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

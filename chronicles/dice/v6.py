"""The V6 playtest's pools. Its sources disagree on the success number, so a chronicle picks."""

from chronicles.dice.chance import Die, d10s
from chronicles.dice.results import Face, Result, Tone, Worth

USUAL_SUCCESS = 8


def roll(pool: int, success: int, difficulty: int | None, die: Die) -> Result:
    values = d10s(max(pool, 1), die)
    successes = sum(value >= success for value in values)
    if successes < max(difficulty or 0, 1):
        outcome, tone = "Failure", Tone.FAILURE
    else:
        outcome, tone = ("", Tone.PLAIN) if difficulty is None else ("Success", Tone.WIN)
    return Result(
        faces=tuple(Face(n, worth=Worth.SUCCESS if n >= success else Worth.MISS) for n in values),
        total=sum(values),
        successes=successes,
        outcome=outcome,
        tone=tone,
    )

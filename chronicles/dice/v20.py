"""The pools of V20 and Dark Ages."""

from chronicles.dice.chance import BadRoll, Die, d10s
from chronicles.dice.results import Face, Result, Tone, Worth

USUAL_DIFFICULTY = 6


def roll(
    pool: int,
    difficulty: int,
    die: Die,
    *,
    specialty: bool = False,
    willpower: bool = False,
    ignores_ones: bool = False,
) -> Result:
    if not 2 <= difficulty <= 10:
        raise BadRoll("A difficulty runs from 2 to 10.")

    def worth(value: int) -> Worth:
        if value >= difficulty:
            return Worth.CRITICAL if specialty and value == 10 else Worth.SUCCESS
        return Worth.BANE if value == 1 and not ignores_ones else Worth.MISS

    faces = tuple(Face(value, worth=worth(value)) for value in d10s(pool, die))
    worths = [face.worth for face in faces]
    gained = worths.count(Worth.SUCCESS) + 2 * worths.count(Worth.CRITICAL)
    successes = max(gained - worths.count(Worth.BANE), 0) + willpower
    if successes:
        outcome, tone = "Success", Tone.WIN
    elif not gained and Worth.BANE in worths:
        outcome, tone = "Botch", Tone.DIRE
    else:
        outcome, tone = "Failure", Tone.FAILURE
    total = sum(face.value for face in faces)
    return Result(faces=faces, total=total, successes=successes, outcome=outcome, tone=tone)

"""V5's pools and checks."""

from collections.abc import Sequence, Set
from dataclasses import replace

from chronicles.dice.chance import BadRoll, Die, d10s
from chronicles.dice.results import Face, Result, Tone, Worth

SUCCESS = 6
MOST_HUNGER = 5
MOST_REROLLED = 3

_UNDECIDED = "Possible "


def roll(pool: int, hunger: int, difficulty: int | None, die: Die) -> Result:
    values = d10s(max(pool, 1), die)
    regular = len(values) - hunger
    return judge([Face(n, hunger=i >= regular) for i, n in enumerate(values)], difficulty)


def reroll(faces: Sequence[Face], places: Set[int], difficulty: int | None, die: Die) -> Result:
    """Willpower's reroll of the dice at these places."""
    if not 1 <= len(places) <= MOST_REROLLED:
        raise BadRoll("Pick one, two or three dice.")
    if not places <= {place for place, face in enumerate(faces) if not face.hunger}:
        raise BadRoll("Willpower cannot reroll Hunger dice.")
    fresh = [Face(die(10), again=True) if i in places else face for i, face in enumerate(faces)]
    return judge(fresh, difficulty)


def judge(faces: Sequence[Face], difficulty: int | None) -> Result:
    pairs = sum(face.value == 10 for face in faces) // 2
    successes = sum(face.value >= SUCCESS for face in faces) + 2 * pairs
    hunger = {face.value for face in faces if face.hunger}
    win = _win(critical=pairs > 0, messy=10 in hunger)
    loss = _loss(total=successes == 0, bestial=1 in hunger)
    if successes < max(difficulty or 0, 1):
        outcome, tone = loss
    elif difficulty is not None:
        outcome, tone = win
    else:
        outcome, tone = _possible(win, loss)
    return Result(
        faces=tuple(replace(face, worth=_worth(face, paired=pairs > 0)) for face in faces),
        total=sum(face.value for face in faces),
        successes=successes,
        outcome=outcome,
        tone=tone,
    )


def decided(result: Result, *, is_won: bool) -> Result:
    """What was only possible without a difficulty, once a contest has been won or lost."""
    if not result.outcome.startswith(_UNDECIDED):
        return result
    judged = judge(result.faces, 1 if is_won else int(result.value) + 1)
    if judged.tone in (Tone.CRITICAL, Tone.DIRE):
        return replace(result, outcome=judged.outcome, tone=judged.tone)
    return replace(result, outcome="", tone=Tone.PLAIN)


def rouse(die: Die, *, with_reroll: bool = False) -> Result:
    """No success adds one Hunger."""
    values = d10s(1, die)
    if with_reroll and values[0] < SUCCESS:
        values += d10s(1, die)
    result = _check(values, "Hunger holds", "Hunger rises")
    faces = [replace(face, hunger=True, again=i > 0) for i, face in enumerate(result.faces)]
    return replace(result, faces=tuple(faces))


def remorse(humanity: int, stains: int, die: Die) -> Result:
    """No success costs one Humanity."""
    return _check(d10s(max(10 - humanity - stains, 1), die), "Humanity holds", "Humanity falls")


def frenzy(willpower: int, humanity: int, difficulty: int | None, die: Die) -> Result:
    result = roll(willpower + humanity // 3, 0, difficulty, die)
    if result.tone == Tone.FAILURE:
        return replace(result, outcome="Frenzy", tone=Tone.DIRE)
    return result if difficulty is None else replace(result, outcome="Frenzy resisted")


def surge_dice(blood_potency: int) -> int:
    return (blood_potency + 1) // 2 + 1


def _win(*, critical: bool, messy: bool) -> tuple[str, Tone]:
    if not critical:
        return "Win", Tone.WIN
    return ("Messy critical", Tone.DIRE) if messy else ("Critical win", Tone.CRITICAL)


def _loss(*, total: bool, bestial: bool) -> tuple[str, Tone]:
    if bestial:
        return "Bestial failure", Tone.DIRE
    return "Total failure" if total else "Failure", Tone.FAILURE


def _possible(*endings: tuple[str, Tone]) -> tuple[str, Tone]:
    """With no difficulty the storyteller decides, so what could be remarkable is only named."""
    notable = [ending for ending in endings if ending[1] in (Tone.CRITICAL, Tone.DIRE)]
    if not notable:
        return "", Tone.PLAIN
    return _UNDECIDED + " or ".join(name.lower() for name, _ in notable), notable[-1][1]


def _worth(face: Face, *, paired: bool) -> Worth:
    if face.value >= SUCCESS:
        return Worth.CRITICAL if paired and face.value == 10 else Worth.SUCCESS
    return Worth.BANE if face.hunger and face.value == 1 else Worth.MISS


def _check(values: list[int], passed: str, failed: str) -> Result:
    successes = sum(value >= SUCCESS for value in values)
    return Result(
        faces=tuple(_plain_face(value) for value in values),
        total=sum(values),
        successes=successes,
        outcome=passed if successes else failed,
        tone=Tone.WIN if successes else Tone.DIRE,
    )


def _plain_face(value: int) -> Face:
    return Face(value, worth=Worth.SUCCESS if value >= SUCCESS else Worth.MISS)

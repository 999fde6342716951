import re

from chronicles.dice.results import Result
from chronicles.feed import actions as feed
from chronicles.feed.models import AUTHOR_LENGTH, MESSAGE_LENGTH
from chronicles.live.presses import Refusal
from chronicles.members.models import Member
from chronicles.rolls.actions import keeps_secret, refusing
from chronicles.rolls.rollers import Roller
from chronicles.rolls.rules import Intent
from fecht import dice
from fecht.fighters.models import Fighter
from fecht.manoeuvres.rules import split_flags

MOST_INLINE_ROLLS = 10

_INLINE = re.compile(r"!`([^`]+)`")


def say(member: Member, text: str, fighter: Fighter | None, whisper_with: Member | None) -> None:
    """Inline rolls are also posted as rolls, since anybody can type a number in brackets."""
    expressions = [split_flags(each)[0] for each in _INLINE.findall(text)]
    if len(expressions) > MOST_INLINE_ROLLS:
        raise Refusal(f"A message takes at most {MOST_INLINE_ROLLS} rolls.")
    roller = dice.roller(fighter) if fighter else Roller(member.chronicle_id, member.name)
    with refusing():
        results = [
            dice.roll(fighter, each) if fighter else roller.throw(Intent(each))
            for each in expressions
        ]
    secret = bool(results) and not whisper_with and keeps_secret(member)

    def figure(result: Result) -> str:
        return "[?]" if secret or roller.must_hide(result) else f"[{dice.figure(result.value)}]"

    figures = map(figure, results)
    text = _INLINE.sub(lambda _: next(figures), text)
    if not 0 < len(text) <= MESSAGE_LENGTH:
        raise Refusal(f"Say something, in at most {MESSAGE_LENGTH:,} characters.")
    line = feed.say(member, text, whisper_with=whisper_with)
    if fighter:
        line.author_name, line.by_storyteller = roller.name[:AUTHOR_LENGTH], False
        line.save(update_fields=["author_name", "by_storyteller"])
    for result in results:
        roller.post(result, secret=secret or bool(whisper_with), by=whisper_with or member)

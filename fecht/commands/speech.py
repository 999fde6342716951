"""The commands that write to the feed."""

import re

from chronicles.dice import chance, notation
from chronicles.feed import actions as feed
from chronicles.feed.models import AUTHOR_LENGTH, MESSAGE_LENGTH
from chronicles.live import tools
from chronicles.live.presses import Refusal
from chronicles.rolls.actions import refusing
from fecht import dice
from fecht.access import viewer_of
from fecht.commands.naming import Typed
from fecht.fighters.models import Fighter
from fecht.manoeuvres.rules import split_flags

MOST_INLINE_ROLLS = 10

_INLINE = re.compile(r"!`([^`]+)`")


def list_commands(typed: Typed) -> None:
    commands = dict.fromkeys(tools.commands().values())
    feed.note(typed.member, "Commands", [f"{each.usage} — {each.does}" for each in commands])


def say_in_character(typed: Typed) -> None:
    fighter, *others = typed.take_fighters(awaited=True)
    if others or not fighter.obeys(viewer_of(typed.member)):
        raise Refusal("Speak as one fighter, and one that you run.")
    _say(typed, fighter)


def say_out_of_character(typed: Typed) -> None:
    _say(typed, None)


def _say(typed: Typed, fighter: Fighter | None) -> None:
    """Inline rolls are also posted as rolls, since anybody can type a number in brackets."""
    expressions = [split_flags(text)[0] for text in _INLINE.findall(typed.text)]
    if len(expressions) > MOST_INLINE_ROLLS:
        raise Refusal(f"A message takes at most {MOST_INLINE_ROLLS} rolls.")
    with refusing():
        results = [
            dice.roll(fighter, text) if fighter else notation.roll(text, chance.die)
            for text in expressions
        ]
    figures = (dice.figure(result.value) for result in results)
    text = _INLINE.sub(lambda _: f"[{next(figures)}]", typed.text)
    if not 0 < len(text) <= MESSAGE_LENGTH:
        raise Refusal(f"Say something, in at most {MESSAGE_LENGTH:,} characters.")
    partner = typed.form.cleaned_data["whisper_with"]
    line = feed.say(typed.member, text, whisper_with=partner)
    if fighter:
        line.author_name, line.by_storyteller = str(fighter)[:AUTHOR_LENGTH], False
        line.save(update_fields=["author_name", "by_storyteller"])
    for result in results:
        veiled = bool(fighter and fighter.is_npc)
        feed.post_roll(
            line.table_id,
            line.author_name,
            result,
            secret=bool(partner),
            shared_with=partner,
            veiled=veiled,
        )

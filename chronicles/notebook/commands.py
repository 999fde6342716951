"""/as, with which a storyteller speaks for an NPC."""

from chronicles.feed import actions as feed
from chronicles.feed.forms import MessageForm
from chronicles.feed.models import MESSAGE_LENGTH
from chronicles.feed.searching import plain
from chronicles.live.commands import Command
from chronicles.live.presses import Refusal

USAGE = "/as Sheriff: Halt."


def speak_as(form: MessageForm, text: str) -> None:
    if not form.member.is_storyteller:
        raise Refusal("Only the storyteller can speak as an NPC.")
    names = form.table.characters.filter(is_npc=True).values_list("name", flat=True)
    # The longest name first, since a name may have a colon of its own.
    for name in sorted(names, key=len, reverse=True):
        if plain(text[: len(name) + 1]) == plain(f"{name}:") and (
            words := text[len(name) + 1 :].strip()
        ):
            if len(words) > MESSAGE_LENGTH:
                raise Refusal(f"A message takes at most {MESSAGE_LENGTH} characters.")
            feed.say(
                form.member, words, whisper_with=form.cleaned_data["whisper_with"], speaker=name
            )
            return
    raise Refusal(f"Give an NPC’s whole name, a colon and their words: {USAGE}")


COMMANDS = [Command(names=("/as",), usage=USAGE, does="Speak as an NPC", run=speak_as)]

"""The commands that write to the feed."""

from chronicles.feed import actions as feed
from chronicles.live import tools
from chronicles.live.presses import Refusal
from fecht.access import viewer_of
from fecht.commands.naming import Typed
from fecht.speech import actions


def list_commands(typed: Typed) -> None:
    commands = dict.fromkeys(tools.commands().values())
    feed.note(typed.member, "Commands", [f"{each.usage} — {each.does}" for each in commands])


def say_in_character(typed: Typed) -> None:
    fighter, *others = typed.take_fighters(awaited=True)
    if others or not fighter.obeys(viewer_of(typed.member)):
        raise Refusal("Speak as one fighter, and one that you run.")
    actions.say(typed.member, typed.text, fighter, typed.form.cleaned_data["whisper_with"])


def say_out_of_character(typed: Typed) -> None:
    actions.say(typed.member, typed.text, None, typed.form.cleaned_data["whisper_with"])

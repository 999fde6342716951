"""/roll, as it is typed into the message box."""

from functools import partial

from chronicles.feed.forms import MessageForm
from chronicles.live.commands import Command
from chronicles.live.presses import Refusal
from chronicles.rolls import actions, typed
from chronicles.sheets import names
from chronicles.sheets.forms import editable
from chronicles.sheets.models import Character


def roll(form: MessageForm, text: str, *, secret: bool = False) -> None:
    member = form.member
    # Typed into a box that is set to whisper, a roll must not be shouted.
    secret = secret or bool(form.cleaned_data["whisper_with"])
    character, text = _named(form, text)
    at_hand = character or _at_hand(form)
    traits = at_hand.sheet.trait_names if at_hand and not at_hand.fault else names.of_any_book()
    with actions.refusing():
        intent = typed.read(text, traits)
    # A storyteller's plain dice are their own, whichever NPC's sheet lies open.
    if not character and (not member.is_storyteller or intent.needs_a_sheet):
        character = at_hand
    if character:
        actions.roll(member, character, intent, secret=secret)
    elif intent.needs_a_sheet:
        raise Refusal(
            "Traits need a sheet. Open one, or name the character: /roll Mara: dex + wits."
        )
    else:
        actions.roll_in_person(member, intent, secret=secret)


def _named(form: MessageForm, text: str) -> tuple[Character | None, str]:
    roll, mark, comment = text.partition("#")
    name, colon, rest = roll.rpartition(":")
    if not colon:
        return None, text
    own, name = list(editable(form)), name.strip()[:100]
    wanted = names.key(name)
    found = (
        [each for each in own if each.name.casefold() == name.casefold()]
        or [each for each in own if wanted and names.key(each.name) == wanted]
        or [each for each in own if wanted and names.key(each.name).startswith(wanted)]
    )
    if len(found) == 1:
        return found[0], rest + mark + comment
    different = list({each.name.casefold(): each.name for each in found}.values())
    if len(different) == 1:
        raise Refusal(
            f"{len(found)} characters are called {found[0]}. Rename one, or roll from its sheet."
        )
    could_be = f" It could be {names.either(different[:6])}." if found else ""
    raise Refusal(f"“{name[:60]}” does not name one character of yours.{could_be}")


def _at_hand(form: MessageForm) -> Character | None:
    own = list(editable(form))
    if len(own) == 1 and not form.member.is_storyteller:
        return own[0]
    opened = form.table.open_sheets.filter(member=form.member).values_list("character", flat=True)
    usual = None if form.member.is_storyteller else next(iter(own), None)
    return next((character for character in own if character.pk in opened), usual)


COMMANDS = [
    Command(
        names=("/roll", "/r"),
        usage="/roll dex + wits + 2",
        does="Roll a pool from your sheet, or dice such as 8d10>=7.",
        run=roll,
    ),
    Command(
        names=("/gmroll", "/gr", "/sroll"),
        usage="/gmroll wits + awareness",
        does="Roll for the storyteller only.",
        run=partial(roll, secret=True),
    ),
]

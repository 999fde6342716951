"""/roll, as it is typed into the message box."""

import re
from dataclasses import replace
from functools import partial

from chronicles.dice.chance import BadRoll
from chronicles.feed.forms import MessageForm
from chronicles.live.commands import Command
from chronicles.live.presses import Refusal
from chronicles.rolls import actions, checks, rules, typed
from chronicles.sheets import names
from chronicles.sheets.forms import editable
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.models import Character
from chronicles.sheets.rules import Sheet


def roll(form: MessageForm, text: str, *, secret: bool = False) -> None:
    member = form.member
    # Typed into a box that is set to whisper, a roll must not be shouted.
    secret = secret or bool(form.cleaned_data["whisper_with"])
    character, text = _named(form, text)
    at_hand = character or _at_hand(form)
    traits = at_hand.sheet.trait_names if at_hand and not at_hand.fault else names.of_any_book()
    with actions.refusing():
        if at_hand and not at_hand.fault and (saved := _saved_roll(text, at_hand.sheet)):
            _use(form, at_hand, *saved, secret=secret)
            return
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


def _saved_roll(text: str, sheet: Sheet) -> tuple[SavedRoll, str] | None:
    """The one that the text names, and what follows the name. A trait of that name comes first."""
    words = text.split()[:40]
    if not sheet.saved_rolls or names.in_full(text.partition("#")[0], sheet.trait_names):
        return None
    for count in range(len(words), 0, -1):
        written = " ".join(words[:count])
        if names.candidates(written, sheet.trait_names) or checks.named(written):
            continue
        found = [each for each in sheet.saved_rolls if names.key(each.name) == names.key(written)]
        if not found and len(names.key(written)) > 3:
            found = [
                e for e in sheet.saved_rolls if names.key(e.name).startswith(names.key(written))
            ]
        if found[1:]:
            raise BadRoll(
                f"“{written}” could be {names.either([each.name for each in found[:6]])}."
            )
        if found and names.key(words[count - 1]):
            return found[0], " ".join(words[count:])
    return None


def _use(
    form: MessageForm, character: Character, saved: SavedRoll, rest: str, *, secret: bool
) -> None:
    if not saved.pool:
        actions.use(form.member, character, saved.name, secret=secret)
        return
    own = rules.intent_of(saved, character.sheet)
    added = typed.read(f"{own.text} {rest}", character.sheet.trait_names)
    intent = replace(
        added.choosing(*own.options),
        label=" · ".join(filter(None, [own.label, added.label])),
        difficulty=own.difficulty if added.difficulty is None else added.difficulty,
        saved=saved.name,
    )
    actions.roll(form.member, character, intent, secret=secret)


def _named(form: MessageForm, text: str) -> tuple[Character | None, str]:
    """The name ends at a colon. Both a name and a comment may hold colons of their own."""
    ends = [found.start() for found in re.finditer(":", text.partition("#")[0][:200])]
    if not ends:
        return None, text
    own = list(editable(form))
    end = next((end for end in reversed(ends) if _called(text[:end].strip(), own)), ends[0])
    name = text[:end].strip()
    if len(found := _called(name, own)) == 1:
        return found[0], text[end + 1 :]
    if not found and _begins_a_roll(name):
        return None, text
    different = list({each.name.casefold(): each.name for each in found}.values())
    if len(different) == 1:
        raise Refusal(
            f"{len(found)} characters are called {found[0]}. Rename one, or roll from its sheet."
        )
    could_be = f" It could be {names.either(different[:6])}." if found else ""
    raise Refusal(f"“{name[:60]}” does not name one character of yours.{could_be}")


def _called(name: str, characters: list[Character]) -> list[Character]:
    wanted = names.key(name)
    return (
        [each for each in characters if each.name.casefold() == name.casefold()]
        or [each for each in characters if wanted and names.key(each.name) == wanted]
        or [each for each in characters if wanted and names.key(each.name).startswith(wanted)]
    )


def _begins_a_roll(text: str) -> bool:
    first = re.split(r"[\s+]", text)[0]
    is_dice = re.match(r"[\d({]|d[\d%]", first, re.IGNORECASE)
    return bool(is_dice or checks.named(first) or names.in_full(first, names.of_any_book()))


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

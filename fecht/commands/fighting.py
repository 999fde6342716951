"""The commands for fighters and their manoeuvres."""

from chronicles.live.presses import Refusal
from chronicles.sheets.models import Character
from fecht.commands.naming import Typed, first_word, take_name
from fecht.fighters import actions as fighters
from fecht.fighters import initiative
from fecht.fighters.forms import able_to_join
from fecht.fighters.models import Fighter
from fecht.manoeuvres import actions as manoeuvres
from fecht.manoeuvres.models import Manoeuvre
from fecht.manoeuvres.rules import Declaration
from fecht.sorting import Slot
from fecht.turns import actions as turns


def join(typed: Typed) -> None:
    """A name that is new to the fecht makes a fighter: from the sheet of that name, if any."""
    typed.text, side = _split_side(typed)
    newcomers: list[Character | str] = []
    for who in _joining(typed):
        if isinstance(who, Fighter):
            fighters.change_side(who, typed.member, side)
        else:
            newcomers.append(who)
    fighters.add_all(typed.fecht, typed.member, newcomers, side)


def set_initiative(typed: Typed) -> str:
    typed.bring_names_forward()
    named, text = typed.take_fighters(), typed.text
    if not text:
        raise Refusal("Give the initiative, as in !init 1d10+3, or its sign: +, - or ~.")
    for fighter in named:
        if text in ("+", "-", "~"):
            negative = not fighter.is_negative if text == "~" else text == "-"
            initiative.mark_negative(fighter, typed.member, negative=negative)
        else:
            initiative.set_standing(fighter, typed.member, _initiative(typed))
    return "Set, from the next phase on." if typed.fecht.step else "Set."


def set_temporary_initiative(typed: Typed) -> None:
    typed.bring_names_forward()
    for fighter in typed.take_fighters():
        initiative.set_for_this_phase(fighter, typed.member, _initiative(typed))


def set_state(typed: Typed, *, state: str) -> None:
    named = typed.take_fighters()
    if typed.text:
        raise Refusal("Put @ or : before a fighter’s name.")
    for fighter in named:
        fighters.set_state(fighter, typed.member, state)


def declare(typed: Typed, *, replies: bool = False) -> None:
    if typed.form.cleaned_data["whisper_with"]:
        raise Refusal("A manoeuvre cannot be whispered. Send it to everyone.")
    named = _up(typed)
    reply_to = _take_slot(typed) if replies else None
    for fighter in named:
        manoeuvres.declare(fighter, typed.member, Declaration.read(typed.text), reply_to)


def pick(typed: Typed) -> None:
    named = _up(typed)
    wanted = typed.text.replace("\ufe0f", "").casefold()
    for fighter in named:
        if not (offer := turns.offer_to(fighter)):
            raise Refusal(f"{fighter} has nothing to pick.")
        found = [b for b in offer.buttons if wanted in (b.symbol.casefold(), b.caption.casefold())]
        if not (wanted and found):
            raise Refusal(f"Pick one of {', '.join(map(str, offer.buttons))}.")
        if found[1:]:
            raise Refusal(f"That could be {' or '.join(map(str, found))}. Pick by the symbol.")
        turns.pick(fighter, typed.member, found[0].index, private=offer.is_private)


def end_turn(typed: Typed) -> None:
    for fighter in _up(typed):
        turns.end_part(fighter, typed.member)


def resolve(typed: Typed) -> None:
    if typed.text.lower() not in ("", "all"):
        raise Refusal("Write !res for the next manoeuvre, or !res all.")
    manoeuvres.resolve(typed.fecht, typed.member, every=bool(typed.text), secret=typed.is_secret)


def edit(typed: Typed) -> None:
    manoeuvres.edit(_take_slot(typed), typed.member, Declaration.read(typed.text))


def cancel(typed: Typed) -> None:
    manoeuvres.cancel(_take_slot(typed), typed.member)


def _initiative(typed: Typed) -> str:
    """One that is whispered is hidden."""
    is_a_roll = typed.text not in ("", "+", "-", "~")
    return f"{typed.text}\\h" if typed.is_secret and is_a_roll else typed.text


def _up(typed: Typed) -> list[Fighter]:
    """Of several, such as @everyone, those whose turn it is."""
    named = typed.take_fighters(awaited=True)
    return [fighter for fighter in named if fighter.is_awaited] or named


def _take_slot(typed: Typed) -> Manoeuvre:
    word, typed.text = first_word(typed.text)
    if not (slot := Slot.read(word)):
        raise Refusal("Begin with a slot’s number, such as 2.")
    for manoeuvre in typed.fecht.manoeuvres.all():
        if manoeuvre.slot == slot:
            return manoeuvre
    raise Refusal(f"The board has no slot {slot}.")


def _split_side(typed: Typed) -> tuple[str, str]:
    """The side is at the end: its name, its last word (“A”) or its number."""
    sides, text = typed.fecht.sides, f" {typed.text}"
    spellings = [
        *((side, side) for side in sorted(sides, key=len, reverse=True)),
        *((side.split()[-1], side) for side in sides),
        *((str(number), side) for number, side in enumerate(sides, 1)),
    ]
    for spelling, side in spellings:
        before = text[: -len(spelling) - 1].strip()
        if text.lower().endswith(f" {spelling.lower()}") and before[:1] in ("", ":", "@"):
            return before, side
    raise Refusal(f"End the command with a side: {', '.join(sides)}.")


def _joining(typed: Typed) -> list[Fighter | Character | str]:
    characters = list(able_to_join(typed.form))
    if not typed.text:
        own = [each for each in characters if each.player_id == typed.member.pk]
        return [*typed.take_fighters()] if typed.own else [own[0] if own else typed.member.name]
    if typed.text.lower() == "@everyone":
        return [*typed.everybody, *(each for each in characters if not each.is_npc)]
    known: list[Fighter | Character] = [*typed.everybody, *characters]
    joining: list[Fighter | Character | str] = []
    for name in filter(None, map(str.strip, typed.text[1:].replace(" :", " @").split(" @"))):
        same = [each for each in known if str(each).casefold() == name.casefold()]
        # `@` names somebody who is there already, so it may be short. `:` may be a new name.
        if same or typed.text[0] == "@":
            joining += same[:1] or _mentioned(typed, name, known)
        else:
            joining.append(name)
    return joining


def _mentioned(
    typed: Typed, name: str, known: list[Fighter | Character]
) -> list[Fighter | Character]:
    """A fighter, a character or, as in Discord, a person: which stands for all of theirs."""
    members = list(typed.table.chronicle.members.all())
    person = next((each for each in members if each.name.casefold() == name.casefold()), None)
    if not person:
        near, rest = take_name(name, known)
        if near and not rest:
            return [near]
        person, rest = take_name(name, members)
        if not person or rest:
            raise Refusal(f"Nobody is called “{name[:60]}”. For a new fighter, write !join:Name.")
    theirs = [
        each
        for each in known
        if (each.run_by if isinstance(each, Fighter) else each.player_id) == person.pk
    ]
    if not theirs:
        raise Refusal(f"{person} has no character for you to bring in. They can !join themselves.")
    return theirs

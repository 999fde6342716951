from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from chronicles.dice import chance, v5, v6
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import MOST_DRAWN, Result
from chronicles.feed import actions as feed
from chronicles.feed.models import Line
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.rolls import rules
from chronicles.rolls.models import LAST_ROLLS, TITLE_LENGTH, DiceSettings, LastRoll
from chronicles.rolls.rules import Intent
from chronicles.sheets import actions as sheets
from chronicles.sheets.books import Dice
from chronicles.sheets.models import Character
from chronicles.sheets.rules import Sheet
from chronicles.tables.models import Table


@contextmanager
def refusing(prefix: str = "", *, field: str | None = None) -> Iterator[None]:
    """Make a press's refusal of what cannot be rolled."""
    try:
        yield
    except BadRoll as error:
        message = prefix + str(error)
        sentence = message[0].upper() + message[1:] + ("" if message[-1] in ".?" else ".")
        raise Refusal(sentence, field=field) from None


def throw(intent: Intent, character: Character | None) -> Result:
    """Roll without telling anybody or spending anything. Raises BadRoll."""
    if not character:
        return rules.roll(intent, None, chance.die)
    sheet = character.sheet
    success = v6_success(character.table_id) if sheet.book.dice == Dice.V6 else v6.USUAL_SUCCESS
    return rules.roll(intent, sheet, chance.die, success)


def post(
    character: Character,
    result: Result,
    title: str,
    *,
    secret: bool = False,
    by: Member | None = None,
) -> Line:
    """Put a character's roll in the feed. A player who rolls in secret sees it too."""
    return feed.post_roll(
        character.table_id,
        character.name,
        result,
        title=title,
        secret=secret or (character.is_npc and not character.in_cast),
        veiled=character.is_npc,
        shared_with=by if by and not by.is_storyteller else None,
    )


def roll(
    member: Member,
    character: Character | None,
    intent: Intent,
    *,
    secret: bool = False,
    final: bool = False,
) -> Result:
    """Roll, pay what it costs and post it. Willpower cannot reroll one that is `final`."""
    with refusing():
        result = throw(intent, character)
    if not character:
        player = None if member.is_storyteller else member
        feed.post_roll(
            member.chronicle_id,
            member.name,
            result,
            title=intent.label,
            secret=secret,
            shared_with=player,
        )
        return result
    sheet = character.sheet
    if intent.willpower:
        sheets.spend_willpower(character)
    if intent.surge:
        rousing = _rouse(character, with_reroll=False)
        post(character, rousing, "Rouse check for a Blood Surge", secret=secret, by=member)
        result = replace(result, working=f"{result.working} · {rousing.outcome}")
    rerolls = sheet.book.dice == Dice.V5 and not (final or intent.is_notation)
    title = rules.title(intent, sheet)
    _tell(member, character, result, title, secret, rerolls=rerolls, difficulty=intent.difficulty)
    return result


def reroll(member: Member, last: LastRoll, places: Set[int]) -> None:
    before = last.result
    with refusing(field="dice"):
        result = v5.reroll(before.faces, places, last.difficulty, chance.die)
    sheets.spend_willpower(last.character)
    result = replace(result, working=f"{before.working} · Willpower spent")
    title = ": ".join(filter(None, ["Willpower reroll", last.title]))
    _tell(member, last.character, result, title, last.secret)


def check(
    member: Member, character: Character, check: str, difficulty: int | None, *, secret: bool
) -> None:
    """One of V5's checks, with what it does to the sheet."""
    if check == "remorse":
        result, title = _remorse(character), "Remorse"
    elif check == "frenzy":
        result, title = _frenzy(character, difficulty), "Frenzy test"
    else:
        result, title = _rouse(character, with_reroll=check == "rouse-twice"), "Rouse check"
    _tell(member, character, result, title, secret)


def v6_success(table_id: UUID) -> int:
    settings = DiceSettings.objects.filter(table=table_id).first()
    return settings.v6_success if settings else v6.USUAL_SUCCESS


def set_v6_success(table: Table, v6_success: int) -> None:
    DiceSettings.objects.update_or_create(table=table, defaults={"v6_success": v6_success})


def _v5(character: Character, what: str) -> Sheet:
    if (sheet := character.sheet).book.dice != Dice.V5:
        raise Refusal(f"Only a V5 sheet has {what}.")
    return sheet


def _rouse(character: Character, *, with_reroll: bool) -> Result:
    sheet = _v5(character, "a Rouse check")
    if sheet.is_mortal:
        raise Refusal("A mortal has no Blood to rouse.")
    result = v5.rouse(chance.die, with_reroll=with_reroll)
    hunger = min(sheet.ratings["Hunger"] + (not result.successes), v5.MOST_HUNGER)
    if hunger != sheet.ratings["Hunger"]:
        sheets.set_dots(character, "Hunger", hunger)
    moved = "stays at" if hunger == sheet.ratings["Hunger"] else "is now"
    return replace(result, working=f"Hunger {moved} {hunger}")


def _remorse(character: Character) -> Result:
    sheet = _v5(character, "Remorse")
    humanity, stains = sheet.ratings["Humanity"], sheet.ratings["Stains"]
    result = v5.remorse(humanity, stains, chance.die)
    left = humanity if result.successes else max(humanity - 1, 0)
    sheets.write(character, traits={**sheet.traits, "Humanity": left, "Stains": 0})
    working = f"Humanity {humanity}, Stains {stains} · now Humanity {left}, no stains"
    return replace(result, working=working)


def _frenzy(character: Character, difficulty: int | None) -> Result:
    sheet = _v5(character, "a frenzy test")
    willpower, humanity = sheet.tracks["Willpower"].empty, sheet.ratings["Humanity"]
    result = v5.frenzy(willpower, humanity, difficulty, chance.die)
    working = f"Unspent Willpower {willpower} + a third of Humanity {humanity // 3}"
    working += "" if difficulty is None else f" · difficulty {difficulty}"
    return replace(result, working=working)


def _tell(
    member: Member,
    character: Character,
    result: Result,
    title: str,
    secret: bool,
    *,
    rerolls: bool = False,
    difficulty: int | None = None,
) -> None:
    post(character, result, title, secret=secret, by=member)
    # The new row has a new id, so a reroll that was aimed at the old one is refused.
    LastRoll.objects.filter(member=member).delete()
    LastRoll.objects.create(
        table_id=character.table_id,
        member=member,
        character=character,
        title=title[:TITLE_LENGTH],
        drawn=result.as_json(),
        difficulty=difficulty,
        secret=secret,
        can_reroll=rerolls
        and len(result.faces) <= MOST_DRAWN
        and not all(face.hunger for face in result.faces),
    )
    announce(character.table_id, LAST_ROLLS)

from collections.abc import Sequence

from chronicles.dice.results import Result
from chronicles.experience import actions as experience
from chronicles.feed import actions as feed
from chronicles.feed.models import Line
from chronicles.live import tools
from chronicles.live.presses import Refusal
from chronicles.members.models import Member
from chronicles.nights import rules
from chronicles.notebook.actions import SceneStaged
from chronicles.offers import deeds
from chronicles.rolls import actions as rolls
from chronicles.rolls.rules import Intent, best_of
from chronicles.sheets import actions as sheets
from chronicles.sheets.books.deeds import HUNT, WAKE
from chronicles.sheets.books.terms import CheckRule
from chronicles.sheets.conditions import actions as conditions
from chronicles.sheets.kit import SavedRoll
from chronicles.sheets.models import Character
from chronicles.tables import actions as tables
from chronicles.tables.models import Session, Table


def use_blood(member: Member, character: Character, deed: str, choice: str = "") -> str:
    sheet = character.sheet
    if not (use := next((each for each in sheet.book.uses_for(sheet) if each.key == deed), None)):
        raise Refusal(f"{character} cannot use blood for that.")
    return deeds.carry_out(member, character, use, choice=choice)


def hunt(
    member: Member, character: Character, pool: str, difficulty: int | None, *, keeps_pool: bool
) -> Result:
    """The book then offers what the hunt has found."""
    sheet = character.sheet
    if not sheet.book.hunting_pool(sheet):
        raise Refusal(f"{character}’s book has no hunt for them.")
    with rolls.refusing(field="pool"):
        intent = Intent(best_of(pool, sheet), HUNT, difficulty, saved=HUNT)
        rolls.rehearse(intent, character)
    if keeps_pool:
        sheets.save_roll(character, SavedRoll(HUNT, pool, difficulty), over=HUNT)
    return rolls.roll(member, character, intent)


def begin_night(member: Member, table: Table, characters: Sequence[Character]) -> None:
    tables.set_game_clock(table, rules.next_night(table.game_date, table.game_time), rules.DUSK)
    feed.report(table.pk, "A new night.", notable=Line.Notable.SCENE)
    conditions.end_with_scene(table.pk)
    for character in characters:
        rolls.forget_last_roll(character)
        use_blood(member, character, WAKE)


def end_scene(event: SceneStaged) -> None:
    conditions.end_with_scene(event.table_id)


def checks_owed(character: Character) -> list[CheckRule]:
    """As a session ends."""
    sheet = character.sheet
    checks = sheet.book.checks_for(sheet)
    return [each for each in checks if each.ends_a_session and each.ends_a_session(sheet)]


def wrap_up(
    member: Member,
    session: Session,
    *,
    tested: Sequence[Character],
    awarded: Sequence[Character],
    points: int,
    last_steps: Sequence[str] = (),
) -> None:
    for character in tested:
        for check in checks_owed(character):
            rolls.roll(member, character, Intent(check.key))
    # Read again, since a check has changed some of these sheets through other objects.
    earners = list(session.table.characters.filter(pk__in=[each.pk for each in awarded]))
    if points:
        experience.award(earners, points, str(session))
    tables.end_session(session)
    for key, step in tools.last_steps().items():
        if key in last_steps and step.is_offered(session.table_id):
            step.take(session.table_id)

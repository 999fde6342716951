"""Gives entries their numbers: by a rule, from a roll that comes in, or as typed."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from chronicles.dice.chance import BadRoll
from chronicles.feed import actions as feed
from chronicles.live.presses import Refusal
from chronicles.rolls import requests
from chronicles.rolls.requests import RequestWithdrawn, RollAnswered
from chronicles.rolls.rollers import Roller
from chronicles.rolls.rules import read_pool
from chronicles.sheets.models import BrokenSheet, Character
from chronicles.sheets.names import MissingTrait
from initiative import queries
from initiative.actions.arranging import PURPOSE, arrange
from initiative.actions.running import NOBODY
from initiative.models import Entry, Filling
from initiative.rules import scoring
from initiative.rules.ranking import Ranking
from initiative.rules.scoring import Basis, Rule, Score, Throw

TYPED = "typed in"
SCORED = ["number", "working", "basis", "ties", "awaited", "rolled_openly"]
_MOST_IN_A_LINE = 25  # So many of the longest names fit a line of the feed.


class _Rolled(NamedTuple):
    name: str
    number: int
    is_secret: bool


def fill(table_id: UUID, choices: Mapping[str, Any]) -> None:
    """`choices` are the fields of a Filling."""
    if not (entries := queries.entries_with_sheets(table_id)):
        raise Refusal(NOBODY)
    filling, _ = Filling.objects.update_or_create(
        table_id=table_id, defaults={**choices, "in_force": True}
    )
    if filling.rule.names_a_pool:
        _check_spelling(filling.pool, entries)
    requests.withdraw(table_id, PURPOSE)
    undecided = [entry for entry in entries if not _was_decided(entry, filling.rule)]
    _score_and_tell(undecided, filling)
    Entry.objects.bulk_update(entries, SCORED)
    arrange(table_id, _ranking(entries, filling).of_everyone())


def score_alone(entry: Entry) -> None:
    """By the rule that filled the order, for somebody who came late."""
    if not (filling := queries.filling_in_force(entry.table_id)):
        raise Refusal("Fill the order first.")
    _stop_waiting(entry)
    _score_and_tell([entry], filling)
    _take_place(entry)


def type_number(entry: Entry, number: int | None) -> None:
    filling = queries.filling_in_force(entry.table_id)
    if number is None:
        score = Score(None, "their number was cleared")
    elif not (filling and filling.rule.in_steps):
        score = Score(number, TYPED, basis=Basis.TYPED)
    elif number in filling.rule.steps:
        score = scoring.in_step(number, filling.rule.steps)
    else:
        raise Refusal(f"{filling.rule.title} has steps 1 to {max(filling.rule.steps)}.")
    _stop_waiting(entry)
    _write(entry, score)
    _take_place(entry)


def take_answer(event: RollAnswered) -> None:
    if entry := _awaited(event):
        _write(entry, scoring.thrown(entry.awaited, entry.score.ties, event.result))
        _take_place(entry)


def note_withdrawal(event: RequestWithdrawn) -> None:
    if entry := _awaited(event):
        _write(entry, Score(None, "the roll request was withdrawn"))
        _take_place(entry)


def _check_spelling(pool: str, entries: list[Entry]) -> None:
    """A trait that some sheets lack is their affair. A pool that none can read is a slip."""
    slips = []
    characters = [entry.character for entry in entries if entry.character]
    sheets = [character.sheet for character in characters if not character.fault]
    for sheet in sheets:
        try:
            read_pool(pool, sheet)
        except MissingTrait:
            return
        except BadRoll as slip:
            slips.append(str(slip))
    if slips and len(slips) == len(sheets):
        raise Refusal(slips[0], field="pool")


def _was_decided(entry: Entry, rule: Rule) -> bool:
    """A rule that leaves it to the storyteller keeps what they have already said."""
    if rule.in_steps:
        return entry.basis == Basis.STEP
    return not rule.reads_sheets and entry.basis == Basis.TYPED


def _score_and_tell(entries: list[Entry], filling: Filling) -> None:
    """The feed gets one line of open rolls and one of secret ones. The order has the working."""
    made = [rolled for entry in entries if (rolled := _score(entry, filling))]
    made.sort(key=lambda rolled: -rolled.number)
    for is_secret in (False, True):
        told = [f"{each.name} {each.number}" for each in made if each.is_secret == is_secret]
        for start in range(0, len(told), _MOST_IN_A_LINE):
            text = f"Initiative: {', '.join(told[start : start + _MOST_IN_A_LINE])}."
            feed.report(filling.table_id, text, storytellers_only=is_secret)


def _score(entry: Entry, filling: Filling) -> _Rolled | None:
    character = entry.character
    try:
        score = filling.rule.score(character.sheet if character else None, filling.options)
    except BrokenSheet:
        by_hand = not filling.rule.reads_sheets
        score = (
            filling.rule.score(None, filling.options)
            if by_hand
            else Score(None, "their sheet cannot be read")
        )
    if isinstance(score, Score):
        _write(entry, score)
    elif character:
        try:
            return _throw(entry, character, score, filling)
        except BadRoll as reason:
            _write(entry, Score(None, str(reason)))
    return None


def _throw(entry: Entry, character: Character, throw: Throw, filling: Filling) -> _Rolled | None:
    if filling.asks and character.player_id:
        requests.ask(character, throw.intent, purpose=PURPOSE, secret=entry.is_hidden)
        _write(entry, Score(None, "waiting for their roll", throw.ties))
        entry.awaited = throw.working
        return None
    roller = Roller.of(character)
    result = roller.throw(throw.intent)
    secret = entry.is_hidden or (character.is_npc and filling.hides_npc_rolls)
    _write(entry, scoring.thrown(throw.working, throw.ties, result))
    entry.rolled_openly = not filling.hides_npc_rolls
    return _Rolled(character.name, int(result.value), secret or roller.must_hide(result))


def _write(entry: Entry, score: Score) -> None:
    entry.number, entry.working, entry.ties = score.number, score.working, list(score.ties)
    entry.basis, entry.awaited, entry.rolled_openly = score.basis, "", False


def _take_place(entry: Entry) -> None:
    entry.save(update_fields=SCORED)
    entries, filling = queries.entries(entry.table_id), queries.filling_in_force(entry.table_id)
    arrange(entry.table_id, _ranking(entries, filling).of_one(entry))


def _ranking(entries: list[Entry], filling: Filling | None) -> Ranking[Entry]:
    npcs = {entry for entry in entries if not entry.is_player_character and entry.number is None}
    return Ranking(
        {entry: entry.score for entry in entries},
        lowest_first=bool(filling and filling.rule.in_steps),
        staying=npcs if filling and filling.rule.npcs_stay else set(),
    )


def _stop_waiting(entry: Entry) -> None:
    if entry.awaited and entry.character:
        requests.withdraw(entry.table_id, PURPOSE, entry.character)


def _awaited(event: RollAnswered | RequestWithdrawn) -> Entry | None:
    if event.purpose != PURPOSE:
        return None
    return Entry.objects.filter(character=event.character).first()

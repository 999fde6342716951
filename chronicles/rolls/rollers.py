"""The one way to rehearse, throw and post a roll, and the one rule of who sees it."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from chronicles.dice import chance, v6
from chronicles.dice.chance import Die
from chronicles.dice.results import Result
from chronicles.feed import actions as feed
from chronicles.feed.models import Line
from chronicles.members.models import Member
from chronicles.rolls import checks, rules
from chronicles.rolls.models import DiceSettings
from chronicles.rolls.rules import Intent
from chronicles.sheets.models import Character


@dataclass(frozen=True)
class Roller:
    """Whoever a roll is for: a character, or just a name, as a member or a sheetless fighter is."""

    table_id: UUID
    name: str
    character: Character | None = None

    @classmethod
    def of(cls, character: Character) -> "Roller":
        return cls(character.table_id, character.name, character)

    @property
    def is_npc(self) -> bool:
        return bool(self.character and self.character.is_npc)

    def throw(self, intent: Intent, die: Die | None = None) -> Result:
        """Roll without telling anybody or spending anything. Raises BadRoll."""
        die = die or chance.die
        if not self.character or (intent.is_notation and not intent.needs_a_sheet):
            return rules.roll(intent, None, die)
        sheet = self.character.sheet_in_play
        if intent.check:
            return checks.roll(intent.check, sheet, intent.difficulty, die).result
        success = success_number(self.table_id) if sheet.book.success_numbers else v6.USUAL_SUCCESS
        return rules.roll(intent, sheet, die, success)

    def rehearse(self, intent: Intent) -> Result:
        """Raise BadRoll now for what would fail later. No real die is thrown."""
        return self.throw(intent, chance.practice_die())

    def must_hide(self, result: Result) -> bool:
        """Whether no player may learn of this result, whatever its roller chose."""
        is_off_stage = bool(self.character and not self.character.in_cast)
        return self.is_npc and (is_off_stage or result.shows_dots)

    def post(
        self,
        result: Result,
        title: str = "",
        *,
        secret: bool = False,
        by: Member | None = None,
        source: dict[str, Any] | None = None,
    ) -> Line:
        """A secret roll is for the storytellers and the player `by` whom it was made.

        Of an NPC's open roll players get the outcome alone, since the dice would show the pool.
        """
        hidden = self.must_hide(result)
        return feed.post_roll(
            self.table_id,
            self.name,
            result,
            title=title,
            secret=secret or hidden,
            veiled=self.is_npc,
            source=source,
            shared_with=by if by and not (by.is_storyteller or hidden) else None,
        )


def success_number(table_id: UUID) -> int:
    """The chronicle's choice, for a book that leaves it open."""
    settings = DiceSettings.objects.filter(table=table_id).first()
    return settings.v6_success if settings else v6.USUAL_SUCCESS

"""The playtest of the sixth edition, of which little is settled."""

from dataclasses import replace
from typing import TYPE_CHECKING

from chronicles.dice import v6 as dice
from chronicles.dice.chance import Die
from chronicles.dice.results import Result
from chronicles.sheets.books import v5
from chronicles.sheets.books.base import Book, Dice, remarks
from chronicles.sheets.books.terms import MOST_DOTS, Attempt, Initiative, Track, listed

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet


class _V6(Book, lends=Dice.V6):
    success_numbers = (dice.USUAL_SUCCESS, 9)
    initiatives = (
        Initiative(
            key="wits",
            title="Wits",
            description="V6 player characters by Wits, highest first. "
            "NPCs stay where you put them.",
            traits=("Wits",),
            npcs_stay=True,
        ),
    )

    def throw(self, sheet: "Sheet", attempt: Attempt, die: Die) -> Result:
        success = attempt.success_number or dice.USUAL_SUCCESS
        result = dice.roll(attempt.dice, success, attempt.difficulty, die)
        return replace(result, working=remarks(attempt, f"{success} or more succeeds"))


BOOK = _V6(
    key="v6",
    title="V6",
    dice=Dice.V6,
    position=4,
    attributes=v5.BOOK.attributes,
    skills={
        "": listed(
            "Athletics, Awareness, Craft, Expression, Fighting, Investigation, Knowledge, "
            "Medicine, Persuasion, Sabotage, Shooting, Subterfuge, Survival"
        )
    },
    skill_pools={
        "Physical": listed("Athletics, Craft, Fighting, Sabotage, Shooting, Survival"),
        "Social": listed("Expression, Persuasion, Subterfuge"),
        "Mental": listed("Awareness, Investigation, Knowledge, Medicine"),
    },
    tracks=(
        Track("Health", ("damage",), plus=5),
        Track("Willpower", ("damage",), plus=5, stat_block_length=4, is_rolled=True),
    ),
    most_dots=MOST_DOTS,
)

"""A turn order, told from the rule that filled it. It names nobody who stands in the order."""

from collections.abc import Iterator

from initiative.rules import scoring
from initiative.rules.scoring import Counting, Options, Rule
from tabletwin.games.fights.telling import Telling
from tabletwin.games.reading import english as en
from tabletwin.games.reading.marks import Mark, Sign
from tabletwin.games.reading.parts import Outline, Part
from tabletwin.games.reading.rulebook import Item

COUNTINGS = {
    Counting.DOTS: "Each adds up their dots in {}",
    Counting.DIE: "Each adds one die to their dots in {}",
    Counting.SUCCESSES: "Each rolls {}, and counts successes",
}
V5_TIES = "player characters go first, then vampires, then the higher Composure"

ROUND = Part(
    Sign.LOOP,
    "Round",
    "Repeat, in the same order, until the storyteller ends it:",
    unit="round",
    parts=(
        Part(
            Sign.LOOP,
            "Turn",
            "For each in the order, from the top, unless they are out:",
            unit="turn",
            parts=(
                Part(
                    Sign.STEP,
                    "Act",
                    "Say what you do, and roll if it takes a roll.",
                    (Mark.CHOICE, Mark.CHANCE),
                ),
                Part(Sign.STEP, "Next turn", "The storyteller passes the turn on.", (Mark.CHOICE,)),
            ),
        ),
    ),
)
REACTIONS = (
    Part(
        Sign.STEP,
        "Stepping in",
        "The storyteller may add, move or take out anybody, or go back a turn.",
        (Mark.WINDOW,),
    ),
    Part(
        Sign.STEP, "As turns pass", "Conditions that last for rounds count down.", (Mark.AUTOMATIC,)
    ),
)
ON_THE_TABLE = (
    Item("Who goes when. The storyteller may hide an entry from the players.", "The order"),
    Item(
        "Everybody sees a player character’s, and an NPC’s only if it was rolled openly.", "Numbers"
    ),
)


def tell(rule: Rule | None, options: Options, *, asks: bool = False) -> Telling:
    entering = Part(
        Sign.OPTION, "Who takes part", "The storyteller puts them in the order.", (Mark.OPTION,)
    )
    outline = Outline(
        name="Turn order",
        setup=(entering, *_filling(rule, options, asks=asks)),
        flow=(ROUND,),
        ending="The storyteller ends the turn order. The story says who has won.",
        reactions=REACTIONS,
    )
    about = f"A turn order by the rule “{rule.title}”." if rule else "A turn order."
    return Telling(outline, about, ON_THE_TABLE)


def _filling(rule: Rule | None, options: Options, *, asks: bool) -> Iterator[Part]:
    if not rule:
        text = "The storyteller arranges them by hand, or fills the order by a rule."
        yield Part(Sign.STEP, "The order", text, (Mark.CHOICE,))
    elif rule.in_steps:
        ways = tuple(
            Part(None, step, f"They go in step {number}.", (Mark.CHOICE,))
            for number, step in scoring.STEPS.items()
        )
        text = "The storyteller chooses a step for each:"
        yield Part(Sign.STEP, rule.title, text, (Mark.CHOICE,), parts=ways)
        yield _sorting("Step 1 goes first. Within a step, they stay as they stood.")
    elif not rule.reads_sheets:
        yield Part(Sign.STEP, rule.title, "The storyteller gives each a number.", (Mark.CHOICE,))
        yield _sorting("The highest number goes first.")
    else:
        yield _numbering(rule, options, asks=asks)
        yield _sorting(en.sentences("The highest number goes first", *_ties(rule, options)))


def _rolls(rule: Rule, options: Options) -> bool:
    return options.counting != Counting.DOTS if rule.names_a_pool else rule.rolls


def _numbering(rule: Rule, options: Options, *, asks: bool) -> Part:
    rolls, counting = _rolls(rule, options), Counting(options.counting)
    adds_a_die = counting == Counting.DIE if rule.names_a_pool else rolls
    text = en.sentences(
        COUNTINGS[counting].format(options.pool) if rule.names_a_pool else rule.description,
        "Wound penalties are subtracted" if adds_a_die and options.subtracts_wounds else "",
        "Players are asked to roll for themselves" if rolls and asks else "",
    )
    return Part(Sign.STEP, rule.title, text, (Mark.CHANCE if rolls else Mark.AUTOMATIC,))


def _ties(rule: Rule, options: Options) -> Iterator[str]:
    if _rolls(rule, options):
        yield "A tie goes to whoever has more dots"
    if rule in (scoring.INITIATIVE_RATING, scoring.SOCIAL_CONFLICT):
        yield f"In a tie, {V5_TIES}"
    elif rule is scoring.OWN_BOOK or (rule.names_a_pool and not _rolls(rule, options)):
        yield f"In a tie between V5 sheets, {V5_TIES}"
    if not rule.npcs_stay:
        yield "Whoever has no number goes last"


def _sorting(text: str) -> Part:
    return Part(Sign.STEP, "The order", text, (Mark.AUTOMATIC,))

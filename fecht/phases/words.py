"""A phase in plain language, and the order that it would give an example cast."""

from dataclasses import dataclass

from fecht import rules
from fecht.phases.rules import Ending, Override, Phase, Phases, title
from fecht.sorting import Scheme, Slot

SCHEMES = {
    Scheme.LOWEST_FIRST: "Lowest first",
    Scheme.LOWEST_FIRST_FLIPPED: "Lowest first (negative tier flip)",
    Scheme.HIGHEST_FIRST: "Highest first",
    Scheme.HIGHEST_FIRST_FLIPPED: "Highest first (negative tier flip)",
}
ENDINGS = {
    Ending.END_TURN: "They press End turn",
    Ending.PICK: "They pick a button (no typing)",
    Ending.PICK_AND_END_TURN: "They pick, and press End turn",
}

# A name, their own roll, their side's number and their last reaction.
EXAMPLE_CAST = [
    ("Knight", 7, 1, 2),
    ("Archer", 4, 1, 1),
    ("Ogre", 4, 2, 2),
    ("Goblin", -2, 2, 3),
    ("Stray dog", 0, None, None),
]


def outline(phases: Phases) -> list[tuple[str, str]]:
    """Each phase's title and summary."""
    return [(title(phase, number), summary(phase)) for number, phase in enumerate(phases, 1)]


def summary(phase: Phase) -> str:
    order = SCHEMES[phase.turn_order].lower()
    if phase.by_reaction != Override.OFF:
        turns = f"Turns by the last pick, {order}"
    elif phase.by_side != Override.OFF:
        turns = f"Turns by side, {order}"
    elif not phase.fixed_initiative:
        turns = f"Turns by initiative, {order}"
    elif phase.splits_ties:
        turns = "Turns by own roll, lowest first"
    else:
        turns = "Turns in random order" if phase.single_turns else "Everybody at once"
    picks = [kind for kind, has in [("public", phase.public), ("secret", phase.private)] if has]
    return f"{turns} · a {', then a '.join(picks)} pick" if picks else turns


@dataclass(frozen=True)
class Preview:
    turns: list[list[tuple[str, float]]]
    slots: list[tuple[Slot, str]]
    left_out: list[str]


def preview(phase: Phase) -> Preview:
    """Each fighter declares once, and the last to do so also replies to the first."""
    places = {
        name: rules.place(phase, roll, side=side, reaction=reaction, lot=lot)
        for lot, (name, roll, side, reaction) in enumerate(EXAMPLE_CAST)
    }
    turns = rules.ladder(phase, places)
    names = [name for turn in turns for name in turn]
    slots: list[tuple[Slot, str]] = []
    for name in names:
        slots.append((rules.next_slot(phase, [s for s, _ in slots], places[name].value), name))
    if slots[1:] and phase.takes_declarations:
        slots.append((Slot(slots[0][0].number, 1), f"{names[-1]} replies"))
    return Preview(
        turns=[[(name, places[name].value) for name in turn] for turn in turns],
        slots=sorted(slots, key=lambda each: phase.resolve_order.rank_slot(each[0])),
        left_out=[name for name in places if name not in names],
    )

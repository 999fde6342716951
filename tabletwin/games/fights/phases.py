"""A fecht, told from its sides and its phase list alone."""

from collections.abc import Iterator, Sequence

from fecht.phases.rules import Button, Ending, Override, Phase, Phases, title
from fecht.sorting import Scheme
from tabletwin.games.fights.telling import Telling
from tabletwin.games.reading import english as en
from tabletwin.games.reading.marks import Mark, Sign
from tabletwin.games.reading.parts import Outline, Part
from tabletwin.games.reading.rulebook import Item

SCHEMES = {
    Scheme.LOWEST_FIRST: "lowest first",
    Scheme.LOWEST_FIRST_FLIPPED: "lowest first, and then the negative ones from -1 down",
    Scheme.HIGHEST_FIRST: "highest first",
    Scheme.HIGHEST_FIRST_FLIPPED: "highest first, and then the negative ones from the lowest up",
}
LACKING = {Override.OR_KEEP: "keeps what they had", Override.OR_ZERO: "has 0"}


def tell(phases: Phases, sides: Sequence[str]) -> Telling:
    course = tuple(
        Part(Sign.SEQUENCE, title(phase, number), parts=steps(phase), unit="phase")
        for number, phase in enumerate(phases, 1)
    )
    outline = Outline(
        name="Fecht",
        setup=tuple(_setup(phases, sides)),
        flow=(Part(Sign.LOOP, "Round", "Repeat until the fecht ends:", (), 0, course, "round"),),
        ending="The game master ends the fecht. The story says who has won.",
        reactions=tuple(_reactions(phases)),
    )
    count = "one phase" if len(phases) == 1 else f"{len(phases)} phases"
    return Telling(outline, f"A fecht with {count} in a round.", list(_table(phases)))


def steps(phase: Phase) -> tuple[Part, Part, Part]:
    """Every phase sets initiatives, plays turns and resolves."""
    return _initiative(phase), _turns(phase), _resolution(phase)


def _is_overridden(phase: Phase) -> bool:
    """For every fighter, whatever their side and their last pick."""
    return bool(phase.fixed_initiative) or Override.OR_ZERO in (phase.by_side, phase.by_reaction)


def _rolls_initiative(phase: Phase) -> bool:
    return phase.splits_ties or not _is_overridden(phase)


def _varies(phase: Phase) -> bool:
    return not phase.fixed_initiative or any([phase.by_side, phase.by_reaction])


def _initiative(phase: Phase) -> Part:
    said = []
    if _rolls_initiative(phase):
        said.append("Each fighter’s own initiative is rolled")
    if phase.fixed_initiative:
        said.append(f"Everybody’s initiative becomes {phase.fixed_initiative:.12g}")
    if phase.by_side:
        said.append("Initiative becomes the number of the fighter’s side")
        said.append(f"A fighter on no side {LACKING[phase.by_side]}")
    if phase.by_reaction:
        said.append("Initiative becomes the result of the fighter’s last resolved pick")
        said.append(f"A fighter with none {LACKING[phase.by_reaction]}")
    if phase.splits_ties and any([phase.fixed_initiative, phase.by_side, phase.by_reaction]):
        said.append("Among those made equal, the lower own roll goes first")
    mark = Mark.CHANCE if _rolls_initiative(phase) else Mark.AUTOMATIC
    return Part(Sign.STEP, "Initiative", en.sentences(*said), (mark,))


def _turns(phase: Phase) -> Part:
    if _varies(phase):
        lead = en.sentences(
            f"Turns go by initiative, {SCHEMES[phase.turn_order]}",
            "Equals go one by one, in random order"
            if phase.single_turns
            else "Equals share a turn",
            "An initiative of 0 gets " + ("a turn too" if phase.includes_zero else "no turn"),
        )
    elif phase.single_turns:
        lead = "Fighters go one by one, and equals in random order."
    else:
        lead = "Equals share a turn." if phase.splits_ties else "Everybody shares one turn."
    return Part(Sign.LOOP, "Turns", lead, parts=tuple(_turn(phase)), unit="turn")


def _turn(phase: Phase) -> Iterator[Part]:
    verb = "You may pick" if phase.ending == Ending.END_TURN else "Pick"
    if phase.public:
        ways = tuple(_public_way(phase, each) for each in phase.public.buttons)
        text = en.sentences(phase.public.prompt.rstrip(": "), f"{verb} one, for all to see:")
        yield Part(Sign.STEP, "Pick in public", text, (Mark.CHOICE,), parts=ways)
    if phase.private:
        pick = "Then pick one:" if phase.public else f"{verb} one:"
        if set(phase.public.symbols) & set(phase.private.symbols):
            pick = "Then pick one, but not your public symbol:"
        ways = tuple(map(_way, phase.private.buttons))
        text = en.sentences(phase.private.prompt.rstrip(": "), pick)
        yield Part(Sign.STEP, "Pick in secret", text, (Mark.CHOICE,), parts=ways)
    if phase.takes_declarations:
        text = "Declare manoeuvres, or reply to one that has a slot. Then press End turn."
        yield Part(Sign.STEP, "Declare", text, (Mark.CHOICE, Mark.WINDOW))
    text = en.sentences(
        "Secret picks are shown" if phase.private else "",
        "The turn’s manoeuvres get the next slots",
        "A negative initiative gets a negative slot" if phase.negative_slots else "",
    )
    yield Part(Sign.STEP, "When all have finished", text, (Mark.AUTOMATIC,))


def _is_rolled(button: Button) -> bool:
    roll = button.manoeuvre.roll if button.manoeuvre else ""
    return bool(roll) and not roll.lstrip("+-").replace(".", "", 1).isdecimal()


def _public_way(phase: Phase, button: Button) -> Part:
    """Only the private manoeuvre counts, unless the public pick leaves none to choose from."""
    if not (left := phase.private_buttons(button.index)):
        return _way(button)
    sworn_off = [each for each in phase.private.buttons if each not in left]
    text = f"It rules out “{sworn_off[0]}”." if sworn_off else "The secret pick follows."
    return Part(None, str(button), text, (Mark.CHOICE,))


def _way(button: Button) -> Part:
    if not (manoeuvre := button.manoeuvre):
        return Part(None, str(button), "It puts nothing on the board.", (Mark.CHOICE,))
    is_rolled = _is_rolled(button)
    text = en.sentences(
        f"Declare “{manoeuvre.label}”" if manoeuvre.label else "",
        manoeuvre.roll and f"It {'rolls' if is_rolled else 'is worth'} {manoeuvre.roll}",
        "Successes count" if manoeuvre.counts_successes else "",
    )
    return Part(
        None, str(button), text, (Mark.CHOICE, Mark.CHANCE) if is_rolled else (Mark.CHOICE,)
    )


def _resolution(phase: Phase) -> Part:
    buttons = (phase.private or phase.public).buttons
    mark = (
        Mark.CHANCE if phase.takes_declarations or any(map(_is_rolled, buttons)) else Mark.AUTOMATIC
    )
    text = f"The game master resolves the manoeuvres by slot, {SCHEMES[phase.resolve_order]}."
    return Part(Sign.STEP, "Resolve", text, (mark,))


def _setup(phases: Phases, sides: Sequence[str]) -> Iterator[Part]:
    numbered = any(phase.by_side for phase in phases)
    names = (f"“{side}” ({n})" if numbered else f"“{side}”" for n, side in enumerate(sides, 1))
    text = f"Each fighter joins {en.listed(names, 'or')}."
    yield Part(Sign.OPTION, "Side", text, (Mark.OPTION,))
    if any(map(_rolls_initiative, phases)):
        text = "Each fighter has their sheet’s, or 0, unless they set a number or a roll."
        yield Part(Sign.OPTION, "Own initiative", text, (Mark.OPTION,))


def _table(phases: Phases) -> Iterator[Item]:
    yield Item("The sides and their fighters. Everybody sees them.", "Fighters")
    yield Item(
        "The order of a phase’s turns, without the dead and those sitting out. Everybody sees the "
        "order, but not the initiative of an NPC or a hidden roll.",
        "Ladder",
    )
    yield Item("A phase’s manoeuvres, numbered. Everybody sees them.", "Slots")
    if any(phase.private for phase in phases):
        yield Item("Only whoever made one sees it, until the turn ends.", "Secret picks")


def _reactions(phases: Phases) -> Iterator[Part]:
    if any(phase.takes_declarations for phase in phases):
        text = "When you declare, you may answer an unresolved slot. Replies to 2 are 2.1, 2.2…"
        yield Part(Sign.STEP, "Reply", text, (Mark.WINDOW,))
    text = "The game master may give anybody a turn, and edit or cancel an unresolved manoeuvre."
    yield Part(Sign.STEP, "Stepping in", text, (Mark.WINDOW,))
    text = "Whatever is unresolved is dropped."
    yield Part(Sign.STEP, "When a phase is left", text, (Mark.AUTOMATIC,))
    text = "Conditions that last for rounds count down."
    yield Part(Sign.STEP, "As rounds pass", text, (Mark.AUTOMATIC,))

from collections.abc import Callable
from functools import partial

from chronicles.feed.forms import MessageForm
from chronicles.live.commands import Command
from chronicles.live.presses import Refusal
from fecht.commands import course, fighting, speech
from fecht.commands.naming import Typed
from fecht.fighters.models import Fighter


def command(names: str, takes: str, does: str, run: Callable[[Typed], str | None]) -> Command:
    def run_typed(form: MessageForm, text: str) -> str | None:
        try:
            return run(Typed(form, text))
        except Refusal as refusal:  # It may name a field of a dialog, which the box does not have.
            raise Refusal(refusal.message) from None

    usage = f"{', '.join(names.split())} {takes}".strip()
    return Command(names=tuple(names.split()), usage=usage, does=does, run=run_typed)


kill, skip, restore = (
    partial(fighting.set_state, state=state)
    for state in (Fighter.State.DEAD, Fighter.State.SKIPPED, Fighter.State.FIGHTING)
)

COMMANDS = [
    command(
        "!help",
        "",
        "This list. After a command, :name picks a fighter of yours and @name anyone’s.",
        speech.list_commands,
    ),
    command("!fechtstart", "", "Start a fecht.", course.start),
    command("!fechtend !fechtstop", "", "End it.", course.end),
    command("!gm", "@person", "Hand it to another game master.", course.hand_on),
    command("!phase !phases", "{…} or […]", "Set the phases.", course.set_phases),
    command("!sides", '["Players", "Monsters"]', "Set the sides.", course.set_sides),
    command("!join", "SIDE", "Join a side. A new :name makes a fighter.", fighting.join),
    command("!init", "ROLL or + - ~", "Set initiative, or its sign.", fighting.set_initiative),
    command("!init-t", "ROLL", "The same, for this phase.", fighting.set_temporary_initiative),
    command("!p", "> >> < N >N", "Next phase, next round, back, go to. Alone: list.", course.go),
    command("!t !turn", "@a @b", "The next turn, or one for those named.", course.turn),
    command("!turn-add", "@a", "Join the open turn.", partial(course.join_turn, instead=False)),
    command(
        "!turn-in", "@a", "Join it instead of a later one.", partial(course.join_turn, instead=True)
    ),
    command("!r", "Label: roll # comment", "Declare a manoeuvre.", fighting.declare),
    command("!rp", "SLOT MANOEUVRE", "Reply to one.", partial(fighting.declare, replies=True)),
    command("!pick", "BUTTON", "Pick a button by symbol or label.", fighting.pick),
    command("!endturn", "", "End your turn.", fighting.end_turn),
    command("!endturnall", "", "End everybody’s.", partial(course.force_end, keep=True)),
    command(
        "!skipturnall",
        "",
        "End it, dropping what was declared.",
        partial(course.force_end, keep=False),
    ),
    command("!res", "or !res all", "Resolve the next manoeuvre, or all.", fighting.resolve),
    command("!e", "SLOT MANOEUVRE", "Edit a manoeuvre.", fighting.edit),
    command("!cancel", "SLOT", "Cancel one.", fighting.cancel),
    command("!kill", "", "Take a fighter out.", kill),
    command("!skip", "", "Have one sit out.", skip),
    command("!restore", "", "Bring one back.", restore),
    command("!say", "TEXT", "Speak in character. !`1d6` rolls inline.", speech.say_in_character),
    command("!s", "TEXT", "Speak out of character.", speech.say_out_of_character),
]

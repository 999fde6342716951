from chronicles.live.tools import Tool, presses_in
from chronicles.rolls import commands, panels, presses
from chronicles.rolls.models import DiceSettings, RollRequest

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    commands=commands.COMMANDS,
    exported=[DiceSettings, RollRequest],
    scripts=["js/sheets/tray.js"],
)

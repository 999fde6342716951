from chronicles.live.tools import Tool, presses_in
from chronicles.rolls import actions, commands, panels, presses
from chronicles.rolls.models import DiceSettings, RollRequest
from chronicles.tables.actions import SessionEnded

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    commands=commands.COMMANDS,
    exported=[DiceSettings, RollRequest],
    handlers={SessionEnded: actions.forget_last_rolls},
    stylesheets=["css/rolls/asking.css", "css/rolls/saved.css"],
    scripts=["js/rolls/tray.js", "js/rolls/secrecy.js", "js/rolls/own.js"],
)

from chronicles.live.tools import Tool, presses_in
from chronicles.rolls import commands, panels, presses

TOOL = Tool(panels=panels.PANELS, presses=presses_in(presses), commands=commands.COMMANDS)

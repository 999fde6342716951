from chronicles.live.tools import Tool, presses_in
from chronicles.timers import panels, presses

TOOL = Tool(panels=panels.PANELS, presses=presses_in(presses))

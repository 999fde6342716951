from chronicles.live.tools import Tool, presses_in
from chronicles.sheets import panels, presses

TOOL = Tool(panels=panels.PANELS, presses=presses_in(presses))

from chronicles.counters import panels, presses
from chronicles.live.tools import Tool, presses_in

TOOL = Tool(panels=panels.PANELS, presses=presses_in(presses), scripts=["js/table/counter-form.js"])

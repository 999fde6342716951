from chronicles.live.tools import Tool, presses_in
from safety import panels, presses

TOOL = Tool(
    panels=panels.PANELS, presses=presses_in(presses), stylesheets=["css/safety/signal.css"]
)

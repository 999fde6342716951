from chronicles.experience import presses
from chronicles.live.tools import Tool, presses_in

TOOL = Tool(presses=presses_in(presses), stylesheets=["css/experience.css"])

from chronicles.live.tools import Tool
from tabletwin.games.fights.panels import PANELS

# Its templates link their own stylesheets, so that a table with no fight loads none.
TOOL = Tool(panels=PANELS)

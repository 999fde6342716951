from chronicles.live.tools import Tool, presses_in
from chronicles.sheets.actions import LeavingCast
from initiative import actions, panels, presses
from initiative.models import Entry, Run

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    stylesheets=["css/initiative/order.css"],
    exported=[Entry, Run],
    handlers={LeavingCast: actions.remove_leaver},
)

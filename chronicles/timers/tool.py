from chronicles.live.tools import Tool, presses_in
from chronicles.tables.actions import SessionEnded
from chronicles.timers import actions, panels, presses

TOOL = Tool(
    panels=panels.PANELS, presses=presses_in(presses), handlers={SessionEnded: actions.cancel_all}
)

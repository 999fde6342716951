from chronicles.live.locking import LocksWanted
from chronicles.live.tools import Tool, presses_in
from chronicles.tables import actions, panels, presses
from chronicles.tables.models import Session

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    exported=[Session],
    handlers={LocksWanted: actions.lock_each},
)

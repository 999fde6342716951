from chronicles.live.tools import Tool, presses_in
from chronicles.offers import actions, deeds, panels, presses
from chronicles.offers.models import Offer
from chronicles.rolls.actions import Rolled
from chronicles.sheets.actions import LeavingCast, SheetChanged
from chronicles.tables.actions import SessionEnded, SessionStarted

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    handlers={
        Rolled: deeds.follow_roll,
        SheetChanged: deeds.follow_change,
        SessionStarted: deeds.follow_session_start,
        SessionEnded: actions.end_with_session,
        LeavingCast: actions.drop_leavers,
    },
    exported=[Offer],
    stylesheets=["css/offers.css"],
)

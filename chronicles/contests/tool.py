from chronicles.contests import actions, panels, presses
from chronicles.contests.offers import actions as damage
from chronicles.contests.offers import presses as offers
from chronicles.live.tools import Tool, presses_in
from chronicles.offers.actions import DamageDecided
from chronicles.sheets.actions import LeavingCast
from chronicles.tables.actions import SessionEnded

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses, offers),
    handlers={
        LeavingCast: actions.drop_leavers,
        SessionEnded: actions.end_with_session,
        DamageDecided: damage.decide,
    },
    stylesheets=["css/contests/contest.css"],
    scripts=["js/contests/choosing.js", "js/contests/target.js"],
)

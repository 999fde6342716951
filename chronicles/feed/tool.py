from chronicles.feed import actions, panels, presses
from chronicles.feed.models import Line
from chronicles.live.tools import Tool, presses_in
from chronicles.members.events import StorytellersChanging
from chronicles.members.seats import SeatMoved
from chronicles.tables.actions import SessionEnded, SessionStarted

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    exported=[Line],
    handlers={
        SessionStarted: actions.report_start,
        SessionEnded: actions.report_end,
        StorytellersChanging: actions.seal_whispers,
        SeatMoved: actions.note_moved_seat,
    },
)

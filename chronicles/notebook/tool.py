from chronicles.live.tools import Tool, presses_in
from chronicles.members.events import MemberLeaving
from chronicles.notebook import actions, commands, panels, presses
from chronicles.notebook.models import Page, PagePicture
from chronicles.tables.actions import SessionEnded, SessionStarted

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    commands=commands.COMMANDS,
    handlers={
        SessionStarted: actions.open_with_last_time,
        SessionEnded: actions.clear_the_table,
        MemberLeaving: actions.drop_own_notes,
    },
    exported=[Page, PagePicture],
    stylesheets=["css/notebook.css"],
    scripts=["js/notebook/drafts.js", "js/notebook/marks.js"],
)

from chronicles.live.tools import Tool, presses_in
from chronicles.members.seats import SeatMoved
from chronicles.sheets.actions import LeavingCast, MarkedOut
from fecht.board.panels import PANELS
from fecht.commands.catalogue import COMMANDS
from fecht.course import presses as course
from fecht.course.models import FechtSettings
from fecht.fighters import actions
from fecht.fighters import presses as fighters
from fecht.manoeuvres import presses as manoeuvres
from fecht.phases.models import PhaseList
from fecht.turns import presses as turns

TOOL = Tool(
    panels=PANELS,
    presses=presses_in(course, fighters, turns, manoeuvres),
    commands=COMMANDS,
    handlers={
        LeavingCast: actions.follow_character_out,
        MarkedOut: actions.mark_character,
        SeatMoved: actions.hide_picks_from_new_holder,
    },
    exported=[FechtSettings, PhaseList],
    stylesheets=["css/fecht/board.css"],
)

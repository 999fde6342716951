from chronicles.live.tools import Tool, presses_in
from chronicles.sheets import panels, presses
from chronicles.sheets.conditions import actions as conditions
from chronicles.sheets.conditions import presses as condition_presses
from chronicles.sheets.conditions.models import Condition, RoundKeeper
from chronicles.sheets.groups import presses as group_presses
from chronicles.sheets.history import presses as history_presses
from chronicles.sheets.history.models import Change
from chronicles.sheets.models import Character
from chronicles.sheets.portraits.models import Portrait
from chronicles.tables.actions import SessionEnded

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses, condition_presses, history_presses, group_presses),
    exported=[Character, Portrait, Change, Condition, RoundKeeper],
    handlers={SessionEnded: conditions.end_with_session},
    stylesheets=["css/sheets/dialogs.css", "css/sheets/off-stage.css"],
    scripts=["js/sheets/sheet.js", "js/sheets/off-stage.js"],
)

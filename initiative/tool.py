from chronicles.live.tools import Tool, presses_in
from chronicles.rolls.requests import RequestWithdrawn, RollAnswered
from chronicles.sheets.actions import LeavingCast, MarkedOut
from initiative import panels, presses
from initiative.actions import arranging, numbering
from initiative.models import Entry, Filling, PastTurn, Run

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    stylesheets=["css/initiative/order.css", "css/initiative/beside.css"],
    scripts=[
        f"js/initiative/{name}.js"
        for name in ("turn", "rows", "dragging", "keys", "own-window", "beside")
    ],
    exported=[Entry, Filling, Run, PastTurn],
    handlers={
        LeavingCast: arranging.remove_leaver,
        MarkedOut: arranging.mark_character,
        RollAnswered: numbering.take_answer,
        RequestWithdrawn: numbering.note_withdrawal,
    },
)

from chronicles.counters import panels, presses
from chronicles.counters.models import ChangeRequest, Counter
from chronicles.live.tools import Tool, presses_in

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    exported=[Counter, ChangeRequest],
    scripts=["js/table/counter-form.js"],
)

from chronicles.live.tools import Tool, presses_in
from chronicles.nights import actions, panels, presses
from chronicles.notebook.actions import SceneStaged

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    handlers={SceneStaged: actions.end_scene},
    stylesheets=["css/nights.css"],
)

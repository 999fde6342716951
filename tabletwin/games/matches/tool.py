from chronicles.live.tools import Tool, presses_in
from chronicles.members.events import MemberJoined
from tabletwin.games.matches import actions, panels, presses

TOOL = Tool(
    panels=panels.PANELS,
    presses=presses_in(presses),
    handlers={MemberJoined: actions.seat_newcomer},
    stylesheets=[
        "css/games/reading.css",
        "css/games/matches/player.css",
        "css/games/matches/pieces.css",
        "css/games/matches/maps.css",
    ],
    scripts=["js/games/matches/player.js", "js/games/matches/picks.js"],
    leaves_out=panels.needless_for_a_game,
)

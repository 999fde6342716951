from chronicles.live.tools import LastStep, Tool, presses_in
from chronicles.members.events import AccountClosing, GuestMerging, MemberLeaving
from safety.answers import actions as answers
from safety.answers import presses as answer_presses
from safety.limits import panels as limit_panels
from safety.limits import presses as limit_presses
from safety.limits.models import Theme
from safety.policy import presses as policy_presses
from safety.policy.models import Policy
from safety.rounds import actions as rounds
from safety.rounds import panels as round_panels
from safety.rounds import presses as round_presses
from safety.rounds.models import Questionnaire
from safety.signals import panels as signal_panels
from safety.signals import presses as signal_presses

TOOL = Tool(
    panels=[*signal_panels.PANELS, *limit_panels.PANELS, *round_panels.PANELS],
    presses=presses_in(
        signal_presses, policy_presses, limit_presses, round_presses, answer_presses
    ),
    last_steps=[
        LastStep(
            key="stars-and-wishes",
            label="Ask for stars and wishes",
            is_offered=rounds.may_ask_for_stars,
            take=rounds.ask_for_stars,
        ),
        LastStep(
            key="stars-and-wishes-anew",
            label="Close the earlier stars and wishes, and ask for this session’s",
            is_offered=rounds.may_ask_for_stars_anew,
            take=rounds.ask_for_stars_anew,
        ),
    ],
    handlers={
        MemberLeaving: answers.see_member_off,
        AccountClosing: answers.erase_account,
        GuestMerging: answers.hand_to_account,
    },
    exported=[Policy, Theme, Questionnaire],
    stylesheets=["css/safety/controls.css", "css/safety/signal.css", "css/safety/answers.css"],
    scripts=["js/safety/alerts.js", "js/safety/questions.js", "js/safety/privacy.js"],
)

from chronicles.live.panels import Context, Group, Module, Panel, Place
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from chronicles.tables.models import SESSION, Session
from safety.policy.models import POLICY, SafetyTool, load_policy
from safety.rounds.models import ROUND_TOOLS, ROUNDS, Round


def load_rounds(snapshot: Snapshot, /) -> list[Round]:
    return list(Round.objects.filter(table=snapshot.table_id).defer("questions"))


def rounds(snapshot: Snapshot, viewer: Viewer) -> Context:
    """Reads no reply, so it cannot show who has answered, or how many."""
    sections = []
    for tool, title in ROUND_TOOLS:
        if snapshot.of(load_policy).uses(tool):
            held = [each for each in snapshot.of(load_rounds) if each.tool == tool]
            sections.append(
                {
                    "tool": tool,
                    "title": title,
                    "open": next((each for each in held if not each.closed_at), None),
                    "closed": [each for each in held if each.closed_at],
                }
            )
    return {"sections": sections}


def prompts(snapshot: Snapshot, viewer: Viewer) -> Context:
    """Players are asked to answer an open round, and a storyteller to open one after a session."""
    policy, held = snapshot.of(load_policy), snapshot.of(load_rounds)
    open_rounds = [each for each in held if not each.closed_at and policy.uses(each.tool)]
    if not viewer.is_storyteller:
        return {"rounds": open_rounds}
    latest = Session.objects.filter(table=snapshot.table_id).first()
    if not (policy.stars_and_wishes and latest and latest.ended_at):
        return {}
    stars = [each for each in held if each.tool == SafetyTool.STARS_AND_WISHES]
    is_asked = any(each.session_id == latest.pk or not each.closed_at for each in stars)
    return {} if is_asked else {"ended": latest}


PANELS = [
    Panel(
        name="safety-rounds",
        template="safety/rounds/rounds.html",
        place=Module(
            "Before and after play", "sparkles", "Session zero, stars and wishes", Group.SAFETY
        ),
        context=rounds,
        watches={ROUNDS, POLICY},
    ),
    Panel(
        name="safety-prompts",
        template="safety/rounds/prompts.html",
        place=Place.ALERTS,
        context=prompts,
        watches={ROUNDS, POLICY, SESSION},
    ),
]

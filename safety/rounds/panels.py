from chronicles.live.panels import Context, Group, Module, Panel
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer
from safety.policy.models import POLICY, load_policy
from safety.rounds.models import ROUND_TOOLS, ROUNDS, Round


def load_rounds(snapshot: Snapshot) -> list[Round]:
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


PANELS = [
    Panel(
        name="safety-rounds",
        template="safety/rounds/rounds.html",
        place=Module(
            "Before and after play", "sparkles", "Session zero, stars and wishes", Group.PEOPLE
        ),
        context=rounds,
        watches={ROUNDS, POLICY},
    )
]

from uuid import UUID

from django.db.models import QuerySet

from chronicles.live import tools
from chronicles.live.panels import Context, Group, Module, Panel, Place, draw_part
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot, loader
from chronicles.live.viewers import Viewer, Who, by_member
from chronicles.tables.models import PAUSE
from chronicles.tables.panels import load_members, load_table
from tabletwin.games.matches import positions
from tabletwin.games.matches.actions import PAUSED
from tabletwin.games.matches.drawing.scene import about_role, scene
from tabletwin.games.matches.models import MATCH, KeptMatch, Match
from tabletwin.games.matches.seating import Seat, holders, seating
from tabletwin.games.reading.marks import Mark

MOST_BUTTONS = 6
# By the names of their panels, what a table that Play made keeps of the dock, and drops elsewhere.
_MODULES_FOR_A_GAME = {"games", "timer", "people", "limits", "safety-rounds"}
_ONLY_FOR_A_STORY = {"session", "game-clock-chip", "initiative", "turn-strip", "cast", "presence"}


@loader
def _load_matches(table_id: UUID) -> QuerySet[Match]:
    return Match.objects.filter(table=table_id)


def load_match(snapshot: Snapshot) -> Match | None:
    return next(iter(snapshot.of(_load_matches)), None)


@loader
def _load_kept(table_id: UUID) -> QuerySet[KeptMatch]:
    return KeptMatch.objects.filter(table=table_id).only("title", "kept_at")


def needless_for_a_game(snapshot: Snapshot) -> list[Panel]:
    match = snapshot.of(load_match)
    if not (match and match.has_own_table):
        return []
    return [
        panel
        for name, panel in tools.panels().items()
        if name in _ONLY_FOR_A_STORY
        or (isinstance(panel.place, Module) and name not in _MODULES_FOR_A_GAME)
    ]


def module(snapshot: Snapshot, viewer: Viewer) -> Context:
    return {"match": snapshot.of(load_match), "kept": snapshot.of(_load_kept)}


def _module_values(snapshot: Snapshot, viewer: Viewer) -> Context:
    """Of the match only its name, so that a move does not draw the module again."""
    match = snapshot.of(load_match)
    return {**module(snapshot, viewer), "match": match and {"pk": match.pk, "title": str(match)}}


def player(snapshot: Snapshot, viewer: Viewer) -> Context:
    if not (match := snapshot.of(load_match)):
        return {}
    members, own = snapshot.of(load_members), match.seats_of(viewer.member_id)
    seats = seating(match.seats, members)
    context = {"match": match, "seats": seats, "own": own, "holders": holders(members)}
    if not match.record:
        return context | _setup(match, seats, own, viewer)
    closed = PAUSED if snapshot.of(load_table).is_paused else ""
    return {
        **context,
        "has_begun": True,
        **snapshot.of(_scene, match, own, closed),
        "to_take_back": [
            seat
            for seat in seats
            if match.handed_over.get(str(seat.index)) == str(viewer.member_id)
        ],
        "can_undo": not closed and positions.can_undo(match, own),
    }


def _scene(snapshot: Snapshot, match: Match, own: tuple[int, ...], closed: str) -> Context:
    """The storyteller shares it with the others who watch."""
    seats = seating(match.seats, snapshot.of(load_members))
    values = scene(positions.position_of(match), seats, own, closed=closed)
    return {**values, "felt": draw_part(snapshot, "games/matches/felt.html", values)}


def _only_watches(snapshot: Snapshot, viewer: Viewer) -> bool:
    """A match in play, in which they have no seat and could take none."""
    if not (match := snapshot.of(load_match)):
        return True
    if not match.record or match.seats_of(viewer.member_id):
        return False
    seats = seating(match.seats, snapshot.of(load_members))
    return not (match.handed_over or any(seat.is_vacant for seat in seats))


def _setup(
    match: Match, seats: list[Seat], own: tuple[int, ...], viewer: Viewer
) -> dict[str, object]:
    def asked(*, per_player: bool, seat: int = 0) -> list[Context]:
        return [
            {
                "option": option,
                "seat": seat,
                "answers": positions.setup_of(match).answers(name, seat),
                **about_role(positions.setup_of(match).chosen[name][seat], match.model),
                "is_long": len(option.values) > MOST_BUTTONS,
                "is_open": viewer.is_storyteller or (per_player and seat in own),
            }
            for name, option in match.model.options.items()
            if option.per_player == per_player
        ]

    return {
        "group_options": asked(per_player=False),
        "places": [(seat, asked(per_player=True, seat=seat.index)) for seat in seats],
        "option_mark": Mark.OPTION,
    }


PANELS = [
    Panel(
        name="games",
        template="games/matches/module.html",
        place=Module("Games", "spade", "Play a board or card game at this table", Group.PLAY),
        context=_module_values,
        watches={MATCH},
        who=Who.STORYTELLERS,
        from_values=True,
    ),
    Panel(
        name="match",
        template="games/matches/match.html",
        place=Place.STAGE,
        context=player,
        watches={MATCH, MEMBERS, PAUSE},
        shared=by_member,
        is_as_role=_only_watches,
    ),
]

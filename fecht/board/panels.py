from chronicles.live.panels import Context, Group, Module, Panel, Place
from chronicles.live.publishing import MEMBERS
from chronicles.live.snapshots import Snapshot
from chronicles.live.viewers import Viewer, by_member
from chronicles.sheets.conditions.models import CONDITIONS
from chronicles.sheets.models import ROSTER
from chronicles.tables.models import PAUSE
from fecht.board import loaders
from fecht.board.sections import sections
from fecht.board.view import Board
from fecht.course.models import FECHT, FECHT_SETTINGS, Fecht
from fecht.phases import words


def board(snapshot: Snapshot, viewer: Viewer) -> Context:
    fecht = snapshot.of(loaders.load_fecht)
    return {"fecht": fecht, "board": Board(fecht, snapshot, viewer)} if fecht else {}


def _sections(snapshot: Snapshot, viewer: Viewer) -> Context:
    fecht = snapshot.of(loaders.load_fecht)
    return sections(snapshot, Board(fecht, snapshot, viewer)) if fecht else {}


def _outline(snapshot: Snapshot, fecht: Fecht) -> object:
    return words.outline(fecht.phases)


def module(snapshot: Snapshot, viewer: Viewer) -> Context:
    fecht = snapshot.of(loaders.load_fecht)
    players_may_start = snapshot.of(loaders.load_players_may_start)
    return {
        "fecht": fecht,
        "phases": snapshot.of(_outline, fecht) if fecht else [],
        "directs": fecht and fecht.is_directed_by(viewer),
        "players_may_start": players_may_start,
        "may_start": viewer.is_storyteller or players_may_start,
    }


def _module_values(snapshot: Snapshot, viewer: Viewer) -> Context:
    """Of the fecht only what the module shows, so that a turn does not draw it again."""
    fecht = snapshot.of(loaders.load_fecht)
    shown = fecht and {
        "game_master": str(fecht.game_master or ""),
        "phase_number": fecht.phase_number if fecht.round else None,
    }
    return {**module(snapshot, viewer), "fecht": shown}


PANELS = [
    Panel(
        name="fechtboard",
        template="fecht/board/board.html",
        place=Place.STAGE,
        context=_sections,
        watches={FECHT, ROSTER, CONDITIONS, MEMBERS, PAUSE},
        shared=by_member,
        from_values=True,
    ),
    Panel(
        name="fecht",
        template="fecht/module.html",
        place=Module("Fecht", "shield-half", "Combat in phases", Group.PLAY),
        context=_module_values,
        watches={FECHT, FECHT_SETTINGS, MEMBERS},
        shared=by_member,
        from_values=True,
    ),
]

"""What an action would cost, for its button."""

from dataclasses import replace

from tabletwin.games.engine.match import Match
from tabletwin.games.engine.state import LOG, POINT, advance
from tabletwin.games.language import flow
from tabletwin.games.language.expressions import Local, Me, Place
from tabletwin.games.language.model import written_out
from tabletwin.games.language.problems import Fault
from tabletwin.games.matches.drawing.controls import Control
from tabletwin.games.reading.english import singular


def priced(control: Control, match: Match, seat: int | None) -> Control:
    """Says the cost of an action that begins by paying from the seat's own counter."""
    action = control.action
    if seat is None or control.kind != "button" or control.reason or not action.body:
        return control
    pay = action.body[0]
    if not (isinstance(pay, flow.Pay) and isinstance(pay.source.owner, Me)):
        return control
    if isinstance(action, flow.Outcome) or not _is_no_secret(pay, match, seat):
        return control
    if (amount := _paid(action, pay, match, seat)) is None:
        return control
    label = pay.source.component.label
    return replace(control, hint=f"{amount} {singular(label) if amount == 1 else label}")


def _is_no_secret(pay: flow.Pay, match: Match, seat: int) -> bool:
    """A price that depends on something hidden would give it away."""
    parts = list(written_out((pay.amount, pay.target)))
    places = (part for part in parts if isinstance(part, Place))
    if any(place.component.seen_by != "everyone" for place in places):
        return False
    read = {part.variable for part in parts if isinstance(part, Local)}
    known = {variable for variable, _ in match.view([seat]).named}
    unknown = read & set(match.state[POINT].scope.variables) - known
    return pay.source.component.seen_by in ("everyone", "owner") and not unknown


def _paid(action: flow.Action, pay: flow.Pay, match: Match, seat: int) -> int | None:
    """Tries the move on a copy. Anything that comes before the payment could change it unseen."""
    s = match.state.copy()
    s[POINT].turn_to(s, seat)
    move = next(each for each in s[POINT].moves(s) if each[0].action is action)
    s[LOG] = []
    try:
        advance(s, move)
    except Fault:
        return None
    events = [logged.event for logged in s[LOG][1:2]]
    return next((event.values[0] for event in events if event.node is pay), None)

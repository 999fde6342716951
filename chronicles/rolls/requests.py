"""The actions of asking for a roll."""

from dataclasses import asdict, dataclass
from uuid import UUID

from chronicles.dice.results import Result
from chronicles.live.publishing import announce
from chronicles.live.tools import emit
from chronicles.members.models import Member
from chronicles.rolls import actions, rules
from chronicles.rolls.models import ROLL_REQUESTS, TITLE_LENGTH, RollRequest
from chronicles.rolls.rules import Intent
from chronicles.sheets.models import Character


@dataclass(frozen=True)
class RollAnswered:
    character: Character
    purpose: str
    result: Result


@dataclass(frozen=True)
class RequestWithdrawn:
    """A storyteller withdrew it by hand, or its player dismissed it."""

    character: Character
    purpose: str


def ask(
    character: Character, intent: Intent, *, purpose: str = "", secret: bool = False
) -> RollRequest:
    """Raises BadRoll now, rather than in the player's hands, if they could not roll it."""
    actions.rehearse(intent, character)
    announce(character.table_id, ROLL_REQUESTS)
    return RollRequest.objects.create(
        table_id=character.table_id,
        character=character,
        title=(rules.title(intent, character.sheet) or intent.text)[:TITLE_LENGTH],
        asked=asdict(intent),
        secret=secret,
        purpose=purpose,
    )


def answer(request: RollRequest, by: Member, intent: Intent) -> Result:
    """`by` is the character's player, or a storyteller who rolls for them.

    `intent` is the request's, with whatever they added to it.
    """
    character, purpose = request.character, request.purpose
    request.delete()
    announce(request.table_id, ROLL_REQUESTS)
    # Whoever asked for a purpose acts on the result at once, so it cannot be rerolled.
    # A roll that is made for a player is theirs, to see and to reroll.
    owner = by if actions.keeps_secret(by) else character.player or by
    result = actions.roll(owner, character, intent, secret=request.secret, final=bool(purpose))
    emit(RollAnswered(character, purpose, result))
    return result


def withdraw(table_id: UUID, purpose: str, character: Character | None = None) -> None:
    requests = RollRequest.objects.filter(table=table_id, purpose=purpose)
    (requests.filter(character=character) if character else requests).delete()
    announce(table_id, ROLL_REQUESTS)


def withdraw_by_hand(request: RollRequest) -> None:
    request.delete()
    announce(request.table_id, ROLL_REQUESTS)
    emit(RequestWithdrawn(request.character, request.purpose))

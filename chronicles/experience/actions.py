from collections.abc import Sequence
from dataclasses import replace

from django.utils.text import get_text_list

from chronicles.feed import actions as feed
from chronicles.feed.models import MESSAGE_LENGTH
from chronicles.live.presses import Refusal
from chronicles.members.models import Member
from chronicles.offers import actions as offers
from chronicles.offers import deeds
from chronicles.offers.models import Offer
from chronicles.sheets import actions as sheets
from chronicles.sheets.books.deeds import Proposal
from chronicles.sheets.history.models import Change
from chronicles.sheets.models import Character

MOST_WAITING = 10


def ask(character: Character, purchase: Proposal) -> None:
    waiting = Offer.objects.filter(character=character, kind=purchase.key)
    if waiting.exclude(subject=purchase.subject).count() >= MOST_WAITING:
        raise Refusal(f"{character} has {MOST_WAITING} requests waiting. Withdraw one first.")
    deeds.propose(character, purchase)


def buy(storyteller: Member, character: Character, purchase: Proposal) -> str:
    """A request for the same thing is met by this, and goes."""
    offer = deeds.propose(character, purchase)
    return offers.apply(storyteller, offer)


def award(characters: Sequence[Character], points: int, note: str = "") -> None:
    """Fewer than none takes experience away."""
    for character in characters:
        sheet = character.sheet
        if (earned := sheet.experience.earned + points) < 0:
            raise Refusal(f"{character} has earned only {sheet.experience.earned}.", field="points")
        richer = replace(sheet, experience=replace(sheet.experience, earned=earned))
        sheets.rewrite(character, richer, Change.Reason.AWARD, note)
    if names := [each.name for each in characters if not each.is_npc]:
        verb = "earned" if points > 0 else "lost"
        text = f"{get_text_list([*names], 'and')} {verb} {abs(points)} experience."
        feed.report(characters[0].table_id, text[:MESSAGE_LENGTH])

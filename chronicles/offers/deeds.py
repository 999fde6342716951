"""The actions of carrying out a book's deed, and of offering what follows from play."""

from chronicles.dice import chance
from chronicles.feed import actions as feed
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.offers.models import OFFERS, Offer
from chronicles.rolls import actions as rolls
from chronicles.rolls.rollers import Roller
from chronicles.sheets import actions as sheets
from chronicles.sheets.books.deeds import Deed, Effect, Proposal, Terms
from chronicles.sheets.conditions import actions as conditions
from chronicles.sheets.history.actions import tell_player
from chronicles.sheets.history.models import Change
from chronicles.sheets.models import Character
from chronicles.tables.actions import SessionStarted


def carry_out(
    member: Member,
    character: Character,
    deed: Deed,
    terms: Terms | None = None,
    *,
    choice: str = "",
    secret: bool = False,
) -> str:
    """Returns what came of it, for a presser whose feed is out of sight."""
    sheet, secret = character.sheet, secret or rolls.keeps_secret(member)
    if obstacle := deed.obstacle(sheet):
        raise Refusal(obstacle)
    given = {**(terms or {}), "choice": choice, "by_storyteller": member.is_storyteller}
    with rolls.refusing():
        effect = deed.effect(sheet, given, chance.die)
    for title, result, is_cost in effect.rolls:
        # What an NPC pays for, and a die that is its own outcome, would tell players too much.
        is_hidden = secret or (character.is_npc and (is_cost or result.successes is None))
        source = {"is_brief": is_cost}
        Roller.of(character).post(result, title, secret=is_hidden, by=member, source=source)
    if deed.ends_last_roll:
        rolls.forget_last_roll(character)
    if effect.sheet:
        sheets.rewrite(character, effect.sheet, Change.Reason.RULE, deed.title)
    if effect.told and (secret or deed.is_request or character.is_npc):
        tell_player(character, effect.told)
    elif effect.told:
        feed.report(character.table_id, effect.told, storytellers_only=not character.in_cast)
    _follow(character, effect, is_kept_from_player=secret and member.is_storyteller)
    outcomes = dict.fromkeys(
        f"{each.result.outcome}." for each in effect.rolls if each.result.outcome
    )
    return " ".join(filter(None, [effect.told, *outcomes]))


def propose(
    character: Character, proposal: Proposal, *, is_kept_from_player: bool = False
) -> Offer:
    offer = Offer(table_id=character.table_id, character=character, kind=proposal.key)
    offer.subject, offer.terms = proposal.subject, dict(proposal.terms)
    offer.is_kept_from_player = is_kept_from_player
    # A secret one stands apart, so that a player's card does not change because of it.
    waiting = Offer.objects.filter(
        character=character,
        kind=offer.kind,
        subject=offer.subject,
        is_kept_from_player=is_kept_from_player,
    )
    if (deed := offer.deed) and deed.adds_up:
        offer.terms[deed.number] += sum(each.terms[deed.number] for each in waiting)
    waiting.delete()
    offer.save()
    announce(character.table_id, OFFERS)
    return offer


def follow_roll(event: rolls.Rolled) -> None:
    effect = event.sheet.book.after_roll(event.sheet, event.outcome, chance.die)
    _follow(event.character, effect, is_kept_from_player=event.is_kept_from_player)


def follow_change(event: sheets.SheetChanged) -> None:
    _follow(event.character, event.after.book.after_change(event.before, event.after))


def follow_session_start(event: SessionStarted) -> None:
    for character in event.session.table.characters.filter(is_npc=False, in_cast=True):
        if not character.fault:
            _follow(character, character.sheet.book.at_session_start(character.sheet))


def _follow(character: Character, effect: Effect, *, is_kept_from_player: bool = False) -> None:
    if effect.ends:
        conditions.end_by_rule(character, effect.ends)
    for borne in effect.gains:
        conditions.give(character, borne)
    if effect.lapses:
        Offer.objects.filter(character=character, kind__in=effect.lapses).delete()
        announce(character.table_id, OFFERS)
    for proposal in effect.proposals:
        propose(character, proposal, is_kept_from_player=is_kept_from_player)

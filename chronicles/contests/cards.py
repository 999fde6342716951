"""A contest as one viewer may see it. Templates draw only this, so secrets are decided once.

A card is plain JSON, because the feed keeps one for storytellers and one for players.
"""

from collections.abc import Sequence
from typing import Any

from chronicles.contests.models import Contest
from chronicles.contests.rules import Rolled
from chronicles.dice.results import Result
from chronicles.live.viewers import Viewer
from chronicles.offers.models import Offer
from chronicles.sheets.models import Character

Card = dict[str, Any]


def card(contest: Contest, offers: Sequence[Offer], viewer: Viewer) -> Card:
    sides = [_side(character, rolled, viewer) for character, rolled in contest.sides]
    is_all_shown = all(side["result"] for side in sides)
    defence = contest.defence
    winners = {True: contest.attacker.name, False: contest.defender.name, None: ""}
    return {
        "attacker": contest.attacker.name,
        "defender": contest.defender.name,
        "sides": sides,
        "is_settled": bool(contest.stored_defence),
        "is_miss": bool(defence and not defence.move.pool and not contest.attacker_wins),
        "winner": winners[contest.attacker_wins],
        "margin": abs(contest.margin) if is_all_shown else None,
        "blows": [_blow(contest, offer, viewer, is_all_shown=is_all_shown) for offer in offers],
    }


def _knows(viewer: Viewer, character: Character) -> bool:
    return viewer.is_storyteller or not character.is_npc


def _side(character: Character, rolled: Rolled | None, viewer: Viewer) -> Card:
    side = {"name": character.name, "title": "", "result": None, "has_rolled": bool(rolled)}
    if not rolled or (rolled.is_secret and not character.is_open_to(viewer)):
        return side
    if _knows(viewer, character):
        return side | {"title": rolled.move.name, "result": rolled.result.as_json()}
    # Without its outcome too: a possible bestial failure would tell of the NPC's Hunger.
    outcome = Result(faces=(), total=0, successes=rolled.result.successes)
    return side | {"title": " + ".join(rolled.traits), "result": outcome.as_json()}


def _blow(contest: Contest, offer: Offer, viewer: Viewer, *, is_all_shown: bool) -> Card:
    """Its working shows the striker's weapon and the victim's soak, and its marks their track."""
    victim = offer.character
    striker = contest.attacker if victim == contest.defender else contest.defender
    knows_victim, knows_striker = _knows(viewer, victim), _knows(viewer, striker)
    rolls = [(striker, "Damage", offer.damage_roll), (victim, "Soak", offer.soak_roll)]
    marks = sorted((offer.marks or {}).items(), reverse=True)
    return {
        "victim": victim.name,
        "is_known": knows_victim,
        "state": offer.state if knows_victim else "",
        "track": offer.track if knows_victim else "",
        "is_unset": knows_victim and offer.marks is None,
        "marks": marks if knows_victim else [],
        "working": offer.working if knows_victim and knows_striker and is_all_shown else "",
        "rolls": [
            {"name": who.name, "title": title, "result": result}
            for who, title, result in rolls
            if result and is_all_shown and _knows(viewer, who)
        ],
    }

"""A contest as one viewer may see it. Templates draw only this, so secrets are decided once.

A card is plain JSON, because the feed keeps one for storytellers and one for players.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from chronicles.contests.models import Contest
from chronicles.contests.rules import Rolled
from chronicles.dice import v5
from chronicles.dice.results import Result
from chronicles.live.viewers import Viewer
from chronicles.offers.models import Offer
from chronicles.sheets.books import BOOKS
from chronicles.sheets.models import Character

Card = dict[str, Any]


def card(contest: Contest, offers: Sequence[Offer], viewer: Viewer) -> Card:
    attack, defence = contest.attack, contest.defence
    sides = [_side(contest.attacker, attack, viewer), _side(contest.defender, defence, viewer)]
    has_no_secret_roll = all(side["result"] or side["is_veiled"] for side in sides)
    offers = offers_seen(offers, viewer)
    winners = {True: contest.attacker.name, False: contest.defender.name, None: ""}
    strikers = [_striker(contest, offer) for offer in offers]
    is_one_npc = len(strikers) == 1 and not _knows(viewer, strikers[0])
    hitter = strikers[0].name if is_one_npc else ""
    if contest.attacker_wins is not None and not hitter:
        sides = [
            _decided(sides[0], is_won=contest.attacker_wins),
            _decided(sides[1], is_won=not contest.attacker_wins),
        ]
    return {
        "attacker": contest.attacker.name,
        "defender": contest.defender.name,
        "conflict": _conflict(contest.attacker, attack),
        "sides": sides,
        "is_settled": bool(contest.stored_defence),
        "is_miss": bool(defence and not defence.move.pool and not contest.attacker_wins),
        # An NPC does damage by a win or by a tie, and players are not told which.
        "hitter": hitter,
        "winner": "" if hitter else winners[contest.attacker_wins],
        "margin": abs(contest.margin) if all(side["result"] for side in sides) else None,
        "blows": [_blow(contest, each, viewer, shows_dice=has_no_secret_roll) for each in offers],
    }


def offers_seen(offers: Sequence[Offer], viewer: Viewer) -> list[Offer]:
    """Both sides are hurt only by a tie, whose known margin would give an NPC's weapon away."""
    on_known = [offer for offer in offers if _knows(viewer, offer.character)]
    return on_known or list(offers)


def is_veiled(character: Character, rolled: Rolled) -> bool:
    """Whether players are kept from its successes. A wound less the margin is the weapon."""
    return character.is_npc and bool(rolled.move.damage_kind)


def _conflict(attacker: Character, attack: Rolled) -> str:
    book = BOOKS.get(attacker.book)
    if not (harm := book and book.harm(attack.move)):
        return ""
    return "physical" if harm.is_physical else "social"


def _striker(contest: Contest, offer: Offer) -> Character:
    return contest.attacker if offer.character == contest.defender else contest.defender


def _knows(viewer: Viewer, character: Character) -> bool:
    return viewer.is_storyteller or not character.is_npc


def _side(character: Character, rolled: Rolled | None, viewer: Viewer) -> Card:
    side = {"name": character.name, "title": "", "result": None, "has_rolled": bool(rolled)}
    side["is_veiled"] = False
    if not rolled or (rolled.is_secret and not character.is_open_to(viewer)):
        return side
    side["is_undefended"] = not rolled.move.pool
    if _knows(viewer, character) or side["is_undefended"]:
        # An NPC's working starts with the roll's name, which is the title here.
        working = rolled.result.working.removeprefix(f"{rolled.move.name} · ")
        result = replace(rolled.result, working=working)
        return side | {"title": rolled.move.name, "result": result.as_json()}
    side["title"] = " + ".join(rolled.traits)
    if is_veiled(character, rolled):
        return side | {"is_veiled": True}
    # Without its outcome too: a possible bestial failure would tell of the NPC's Hunger.
    outcome = Result(faces=(), total=0, successes=rolled.result.successes)
    return side | {"result": outcome.as_json()}


def _decided(side: Card, *, is_won: bool) -> Card:
    if not side["result"]:
        return side
    return side | {"result": v5.decided(Result.from_json(side["result"]), is_won=is_won).as_json()}


def _blow(contest: Contest, offer: Offer, viewer: Viewer, *, shows_dice: bool) -> Card:
    """Its working shows the striker's weapon and the victim's soak, and its marks their track."""
    victim, striker = offer.character, _striker(contest, offer)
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
        "working": offer.working if knows_victim and knows_striker and shows_dice else "",
        "rolls": [
            {"name": who.name, "title": title, "result": result}
            for who, title, result in rolls
            if result and shows_dice and _knows(viewer, who)
        ],
    }

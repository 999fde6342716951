from chronicles.contests.models import Contest
from chronicles.offers.models import Offer
from tests.dice import loaded
from tests.examples import EVERYONE, SECRET, Example


def _two(cast):
    return [cast.table.characters.get(name=name) for name in ("Sheriff", "Mara")]


def attacked(cast, move=f"{SECRET} blade"):
    sheriff, mara = _two(cast)
    with loaded(9):
        cast.storyteller.presses(
            "contest.start", character=sheriff, target=mara, move=move, modifier=-9
        )


def answered(cast, move=f"{SECRET} blade"):
    attacked(cast, move)
    with loaded(2, 2):
        cast.player.presses(
            "contest.answer", contest=Contest.objects.get(table=cast.table), pool="2"
        )


def damage(cast):
    return Offer.objects.filter(table=cast.table, kind="damage").first() or ""


def applied(cast):
    answered(cast)
    offer = damage(cast)
    cast.player.presses("offer.change", offer=offer, **{"Health-aggravated": 9})


def resisted(cast):
    sheriff, mara = _two(cast)
    cast.storyteller.presses("contest.start", character=sheriff, target=mara, pool="com + 2")
    cast.player.presses("contest.answer", contest=Contest.objects.get(table=cast.table))


def attacking(cast):
    sheriff, mara = _two(cast)
    cast.player.presses("contest.start", character=mara, target=sheriff)


EXAMPLES = {
    "contest.start": Example(EVERYONE, lambda cast: {"target": _two(cast)[0]}),
    "contest.answer": Example(EVERYONE, prepare=attacked),
    "contest.reroll": Example(EVERYONE, lambda cast: {"dice": [0]}, answered),
    "contest.close": Example(EVERYONE, prepare=resisted),
    "contest.withdraw": Example(EVERYONE, prepare=attacking),
    "contest.put-away": Example(EVERYONE, prepare=applied),
    **dict.fromkeys(
        ["offer.apply", "offer.change", "offer.wave-away"],
        Example(EVERYONE, lambda cast: {"offer": damage(cast)}, answered),
    ),
    "offer.undo": Example(EVERYONE, prepare=applied),
    "offer.mark-out": Example(prepare=applied),
}

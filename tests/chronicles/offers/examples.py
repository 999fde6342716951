from chronicles.offers import deeds
from chronicles.sheets.books.deeds import Proposal
from chronicles.sheets.books.v5_beast import stain
from tests.examples import EVERYONE, SECRET, Example


def furnish(cast):
    mara, hidden = (cast.table.characters.get(name=name) for name in ("Mara", SECRET))
    deeds.propose(mara, stain("kill"))
    deeds.propose(hidden, Proposal("frenzy"))


def _the_stain(cast):
    return {"offer": cast.table.offers.get(kind="stain")}


EXAMPLES = dict.fromkeys(
    ["offer.adjust", "offer.apply-all", "offer.wave-all-away"], Example(EVERYONE, _the_stain)
)

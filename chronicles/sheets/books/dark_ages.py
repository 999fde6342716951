"""V20 Dark Ages: V20's rules, with the abilities of another century."""

from dataclasses import replace

from chronicles.sheets.books import v20
from chronicles.sheets.books.terms import listed

_POOLS = v20.BOOK.skill_pools

BOOK = replace(
    v20.BOOK,
    key="dark-ages",
    title="Dark Ages",
    position=3,
    spellings=("V20 Dark Ages", "DA", "DA20"),
    skills={
        "Talents": listed(f"{v20.TALENTS}, Legerdemain, Subterfuge"),
        "Skills": listed(
            "Animal Ken, Archery, Commerce, Crafts, Etiquette, Melee, Performance, Ride, Stealth, "
            "Survival"
        ),
        "Knowledges": listed(
            "Academics, Enigmas, Hearth Wisdom, Investigation, Law, Medicine, Occult, Politics, "
            "Seneschal, Theology"
        ),
    },
    skill_pools={
        "Physical": (*_POOLS["Physical"], "Archery", "Legerdemain", "Ride"),
        "Social": (*_POOLS["Social"], "Commerce"),
        "Mental": (*_POOLS["Mental"], "Enigmas", "Hearth Wisdom", "Seneschal", "Theology"),
    },
    fighting_pools=listed(
        "Dexterity + Brawl, Dexterity + Melee, Dexterity + Archery, Dexterity + Athletics"
    ),
)

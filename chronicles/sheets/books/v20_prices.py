"""What experience buys in V20 and Dark Ages."""

from typing import TYPE_CHECKING

from chronicles.sheets.books.purchases import Price, discipline_rate

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet

_CLANS = {
    "Assamite": "Celerity, Obfuscate, Quietus",
    "Brujah": "Celerity, Potence, Presence",
    "Cappadocian": "Auspex, Fortitude, Necromancy",
    "Followers of Set": "Obfuscate, Presence, Serpentis",
    "Gangrel": "Animalism, Fortitude, Protean",
    "Giovanni": "Dominate, Necromancy, Potence",
    "Lasombra": "Dominate, Obtenebration, Potence",
    "Malkavian": "Auspex, Dementation, Obfuscate",
    "Nosferatu": "Animalism, Obfuscate, Potence",
    "Ravnos": "Animalism, Chimerstry, Fortitude",
    "Setite": "Obfuscate, Presence, Serpentis",
    "Toreador": "Auspex, Celerity, Presence",
    "Tremere": "Auspex, Dominate, Thaumaturgy",
    "Tzimisce": "Animalism, Auspex, Vicissitude",
    "Ventrue": "Dominate, Fortitude, Presence",
}


def of_dot(sheet: "Sheet", trait: str, dots: int) -> Price | None:
    book, first = sheet.book, 0
    if trait in book.attribute_names:
        rate, kind = 4, "an attribute"
    elif trait in book.skill_names:
        rate, kind, first = 2, "an ability", 3
    elif sheet.is_discipline(trait):
        (rate, kind), first = discipline_rate(sheet, trait, _CLANS), 10
    elif sheet.is_inward([trait]):
        rate, kind = 1 if trait == "Willpower" else 2, trait
    else:
        return None
    if dots == 1:
        return Price(first, "the first dot") if first else None
    return Price(rate * (dots - 1), f"{kind}, {rate} × the current rating")

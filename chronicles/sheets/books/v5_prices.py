"""What experience buys in V5."""

from typing import TYPE_CHECKING

from chronicles.sheets.books.purchases import Price, discipline_rate

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet

_CLANS = {
    "Banu Haqim": "Blood Sorcery, Celerity, Obfuscate",
    "Brujah": "Celerity, Potence, Presence",
    "Gangrel": "Animalism, Fortitude, Protean",
    "Hecata": "Auspex, Fortitude, Oblivion",
    "Lasombra": "Dominate, Oblivion, Potence",
    "Malkavian": "Auspex, Dominate, Obfuscate",
    "Ministry": "Obfuscate, Presence, Protean",
    "Nosferatu": "Animalism, Obfuscate, Potence",
    "Ravnos": "Animalism, Obfuscate, Presence",
    "Salubri": "Auspex, Dominate, Fortitude",
    "Thin blood": "Thin-Blood Alchemy",
    "Toreador": "Auspex, Celerity, Presence",
    "Tremere": "Auspex, Blood Sorcery, Dominate",
    "Tzimisce": "Animalism, Dominate, Protean",
    "Ventrue": "Dominate, Fortitude, Presence",
}


def of_dot(sheet: "Sheet", trait: str, dots: int) -> Price | None:
    book = sheet.book
    if trait in book.attribute_names:
        rate, kind = 5, "an attribute"
    elif trait in book.skill_names:
        rate, kind = 3, "a skill"
    elif sheet.is_discipline(trait):
        rate, kind = discipline_rate(sheet, trait, _CLANS)
    elif trait == "Blood Potency":
        rate, kind = 10, trait
    else:
        return None if trait in book.blank else Price(3, "an advantage, 3 a dot")
    return Price(rate * dots, f"{kind}, {rate} × the new rating")


def of_name(sheet: "Sheet", trait: str, level: int) -> Price:
    if sheet.is_discipline(trait):
        return Price(3 * level, "a ritual, 3 × its level")
    return Price(3, "a specialty")

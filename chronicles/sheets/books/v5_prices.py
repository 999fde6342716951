"""What experience buys in V5."""

from typing import TYPE_CHECKING

from chronicles.sheets.books.purchases import discipline_rate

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


def of_dot(sheet: "Sheet", trait: str, dots: int) -> int | None:
    """A rate times the new rating, but for an advantage, whose dots all cost the same."""
    book = sheet.book
    if trait in book.attribute_names:
        return 5 * dots
    if trait in book.skill_names:
        return 3 * dots
    if sheet.is_discipline(trait):
        return discipline_rate(sheet, trait, _CLANS) * dots
    if trait == "Blood Potency":
        return 10 * dots
    return None if trait in book.blank else 3


def of_name(sheet: "Sheet", trait: str, level: int) -> int:
    """A ritual, or a specialty."""
    return 3 * level if sheet.is_discipline(trait) else 3

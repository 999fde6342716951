"""What experience buys in V20 and Dark Ages."""

from typing import TYPE_CHECKING

from chronicles.sheets.books.purchases import discipline_rate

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
    "Salubri": "Auspex, Fortitude, Valeren",
    "Setite": "Obfuscate, Presence, Serpentis",
    "Toreador": "Auspex, Celerity, Presence",
    "Tremere": "Auspex, Dominate, Thaumaturgy",
    "Tzimisce": "Animalism, Auspex, Vicissitude",
    "Ventrue": "Dominate, Fortitude, Presence",
}


def of_dot(sheet: "Sheet", trait: str, dots: int) -> int | None:
    """A rate times the current rating. A first dot has a price of its own, or none."""
    book, current = sheet.book, dots - 1
    if trait in book.skill_names:
        return 2 * current if current else 3
    if sheet.is_discipline(trait):
        return discipline_rate(sheet, trait, _CLANS) * current if current else 10
    if not current:
        return None
    if trait in book.attribute_names:
        return 4 * current
    if trait == "Willpower":
        return current
    return 2 * current if sheet.is_inward([trait]) else None  # A Virtue, Humanity or a Path.
